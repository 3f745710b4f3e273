"""A returning player is told first of what has befallen them and their side."""

import pytest

from battles.notices.kinds import NoticeKind
from battles.referee import muster
from tests.support import fights
from tests.support.cast import ENTERPRISE, RAPTOR, post, told, viewer
from tests.support.pages import read

pytestmark = pytest.mark.django_db


@pytest.fixture
def thread(cast):
    thread = cast.muster(accuracy="always")
    ships = [(cast.amy, ENTERPRISE | {"name": "Columbia"}), (cast.ada, ENTERPRISE | {"crew": 100})]
    for user, ship in [*ships, (cast.kor, RAPTOR | {"hull": 900})]:
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    return thread


def test_my_own_losses_lead_however_much_my_allies_have_done(cast, thread):
    post(cast.ada, thread, "raise shields")
    post(cast.kor, thread, "fire beam 1 at Columbia\nfire photon at Enterprise\nfire beam 4 at Enterprise")
    for _ in range(3):
        post(cast.amy, thread, "fire beam 4 at Raptor")
    assert "Enterprise: shields 40 → 7; news of 1 more." in read(cast.ada, thread.get_absolute_url()).text
    assert (
        "4 posts since yours: Enterprise: shields 40 → 7; Columbia: hull 100 → 98" in read(cast.ada, "/battles/").text
    )
    assert len(read(cast.ada, f"/threads/{thread.pk}/previously/").find("template")) == 4

    post(cast.ada, thread, text="Report.")
    assert "Previously" not in read(cast.ada, thread.get_absolute_url()).text


def test_a_player_whose_ship_is_captured_is_told_and_goes_on_being_shown(cast, thread):
    post(cast.kor, thread, "board Enterprise")
    assert told(cast.ada, NoticeKind.RESULT) == ["Your ship Enterprise: taken by Klingon."]
    assert told(cast.amy, NoticeKind.RESULT) == []
    post(cast.ada, thread, text="Avenge us.")
    assert "Enterprise: taken by Klingon." in read(cast.ada, thread.get_absolute_url()).text


def test_a_spectator_gets_no_recap_and_no_picture_of_a_post_that_they_cannot_see(cast):
    thread = fights.begin(cast, "tiles")
    post(cast.ada, thread, "lock on")
    sealed = post(cast.ada, thread, "brace", "A secret plan.", to="gm")
    for query in ("", f"?post={sealed.key}"):
        page = read(cast.sam, f"/threads/{thread.pk}/previously/{query}")
        assert (page.find("template"), page.find("a")) == ([], [])
