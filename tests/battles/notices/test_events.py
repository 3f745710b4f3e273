"""What happens outside a thread, and who hears of it."""

from battles.forum import members
from battles.models import Campaign, Membership
from battles.referee import muster
from ships.shipyard.models import ShipDesign, Submission
from tests.support.cast import ENTERPRISE, RAPTOR, VIGIL, signed_in, viewer
from tests.support.notices import listed
from tests.support.pages import fill, read
from tests.support.war import War


def waits(user):
    return [wait.what for wait in signed_in(user).get("/").context["waits"]]


def test_defenders_are_called_until_one_musters_and_then_the_opener_is(cast):
    thread = cast.muster()
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE)
    assert (listed(cast.kor), listed(cast.amy)) == (["Klingon is called to the muster."], [])
    assert (waits(cast.kor), waits(cast.ada)) == (["Klingon is called to the muster"], [])
    muster.enlist(viewer(cast.kor, thread), RAPTOR)
    assert (waits(cast.kor), waits(cast.ada)) == ([], ["Ready for you to start"])


def test_a_design_is_told_of_as_it_is_sent_in_and_as_it_is_judged(cast):
    Campaign.objects.update(vets_designs=True)
    design, url = (
        ShipDesign.objects.create(owner=cast.ada, name="Wasp", text=VIGIL["design"]),
        f"/campaigns/{cast.campaign.pk}/designs/",
    )
    for _ in range(2):
        fill(signed_in(cast.ada), url, design=design.key)
    assert (listed(cast.gwen), waits(cast.gwen)) == (
        ["The design “Wasp” is sent in, to be approved."],
        ["Design by ada, to approve"],
    )
    signed_in(cast.gwen).post(f"{url}{Submission.objects.get().pk}/", read(cast.gwen, url).form() | {"approve": ""})
    assert (listed(cast.ada), waits(cast.gwen)) == (["Your design “Wasp” is approved."], [])


def test_a_fleets_arrival_is_told_to_its_faction_and_to_nobody_who_has_left_it(cast, clock):
    war = War(cast, clock)
    war.sail(war.sol, war.ship("Enterprise", war.earth))
    war.wait(days=30)
    members.assign(Membership.objects.get(user=cast.amy), war.klingon, is_gm=False)
    assert [listed(user) for user in (cast.ada, cast.amy, cast.kor)] == [["Enterprise arrived at Sol."], [], []]
