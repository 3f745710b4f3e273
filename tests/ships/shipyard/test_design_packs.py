"""A campaign's tile designs, into a pack and out of one."""

import pytest

from battles.engine.errors import FormatError
from battles.packs.sections import SECTIONS
from ships.shipyard.catalogue import designs_in
from ships.shipyard.models import Submission
from tests.support.cast import signed_in

DART, LONG_DART = ".L.\nBRE", ".L.\nBRE\n.H."


def judged(cast, *entries):
    return SECTIONS["design"].judge(cast.campaign, cast.gwen.pk, entries)


@pytest.mark.parametrize("vets", [True, False])
def test_any_player_can_muster_an_imported_design_until_a_gm_removes_it(cast, vets):
    cast.campaign.vets_designs = vets
    (new,) = judged(cast, {"name": "Dart", "design": [" l ", "bre"]})
    assert new.is_new
    assert not cast.campaign.designs.exists()
    new.save()
    (changed,) = judged(cast, {"name": "DART", "design": LONG_DART})
    assert not changed.is_new
    changed.save()
    listed = designs_in(cast.campaign, cast.ada.pk)[0]
    assert (listed.name, listed.design.text) == ("DART", LONG_DART)

    page = f"{cast.campaign.get_absolute_url()}designs/"
    signed_in(cast.ada).post(page, {"remove": listed.value})
    assert "DART" in signed_in(cast.ada).get(page).text
    signed_in(cast.gwen).post(page, {"remove": listed.value})
    assert not cast.campaign.designs.exists()


def test_a_pack_holds_approved_designs_and_changes_nothing_in_its_own_campaign(cast):
    sent = cast.campaign.design_submissions
    sent.create(owner=cast.ada, name="Dart", text=DART, status=Submission.Status.APPROVED)
    sent.create(owner=cast.kor, name="Dart", text=LONG_DART, status=Submission.Status.APPROVED)
    sent.create(owner=cast.kor, name="Waiting", text=DART)
    entries = SECTIONS["design"].entries(cast.campaign)
    assert entries == [{"name": "Dart", "design": DART}, {"name": "Dart (2)", "design": LONG_DART}]
    assert [change.save for change in judged(cast, *entries)] == [None, None]


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        ({"name": "Hulk", "design": "HHHH"}, "design 2: Hulk is not a legal design: it has no bridge"),
        ({"name": "Odd", "design": "BRX"}, "design 2: C1 holds “X”"),
        ({"name": "dart", "design": DART}, "design 2: “dart” is given twice"),
        ({"name": "Bare"}, "design 2: missing field `design`"),
    ],
)
def test_a_bad_design_is_refused_by_its_number(cast, entry, says):
    with pytest.raises(FormatError, match=says):
        judged(cast, {"name": "Dart", "design": DART}, entry)
