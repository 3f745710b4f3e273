"""W1, W4: what a GM amends is held to the same checks as what they commission."""

import pytest

from battles.engine.errors import Refusal
from battles.models import Membership
from battles.war import roster_editor
from battles.war.hooks import KINDS
from tests.support.war import fresh

COMMISSIONED = [key for key in KINDS if key != "hands"]


def enlist(war, kind, name, place):
    return war.commission(kind, name, war.earth, place, heads=12)


@pytest.mark.parametrize("kind", COMMISSIONED)
def test_a_name_in_service_cannot_be_commissioned_taken_or_restored(war, kind):
    first, second = enlist(war, kind, "Pride", war.sol), enlist(war, kind, "Fall", war.altair)
    with pytest.raises(Refusal, match="already in service"):
        enlist(war, kind, "pride", war.kronos)
    with pytest.raises(Refusal, match="already in service"):
        war.amend(second, name="“PRIDE”")
    with pytest.raises(Refusal, match="needs a name"):
        enlist(war, kind, "...", war.kronos)
    war.amend(first, name="PRIDE")
    war.amend(first, fate="lost")
    if kind == "officer":
        with pytest.raises(Refusal, match="already a character"):
            war.amend(second, name="Pride")
        return
    war.amend(second, name="Pride")
    with pytest.raises(Refusal, match="already in service"):
        war.amend(first, fate="serving")


def test_a_gm_who_competes_is_not_told_of_a_secret_namesake(war):
    war.ship("Ghost", war.klingon, secret=True)
    Membership.objects.filter(user=war.cast.gwen).update(faction=war.earth)
    assert war.amend(war.ship("Enterprise", war.earth), name="Ghost").name == "Ghost"


@pytest.mark.parametrize("kind", COMMISSIONED)
def test_a_restored_unit_has_the_numbers_that_it_last_had(war, kind):
    unit = enlist(war, kind, "Pride", war.sol)
    war.amend(unit, fate="lost")
    assert war.amend(unit, fate="serving").heads == unit.heads


def test_a_ship_destroyed_in_battle_is_restored_with_its_crew(war):
    raptor = war.amend(war.ship("Raptor", war.klingon, ship_class="Raptor"), heads=31)
    thread = war.fight("power", [war.ship("Enterprise", war.earth)], [raptor])
    war.correct(thread, {"Raptor.hull": 0})
    war.close(thread)
    with pytest.raises(Refusal, match="out of service"):
        war.amend(raptor, hull=5)
    assert war.amend(raptor, fate="serving").heads == 31


def test_a_ship_holds_no_more_than_its_crew_and_its_berths(war):
    ship = war.ship("Raptor", war.earth, ship_class="Raptor")
    marines = war.troops("Marines", war.earth, 62, aboard=ship)
    with pytest.raises(Refusal, match="room for a crew of 40, not 5,000"):
        war.amend(ship, heads=5000)
    with pytest.raises(Refusal, match="room for 80 of them, not 81"):
        war.amend(marines, heads=81)
    assert war.amend(marines, heads=80).carrier == ship
    assert war.amend(marines, heads=81, place=war.sol).heads == 81


def test_a_prize_that_a_battle_overmanned_can_still_be_amended(war):
    ship = war.ship("Raptor", war.earth, ship_class="Raptor")
    with roster_editor.edit_rosters(war.campaign.pk) as opened:
        opened.record(ship, "W8", "Crewed", heads=60)
    assert war.amend(ship, hull=5).heads == 100


def test_a_derelict_has_no_crew(war):
    ship = war.ship("Enterprise", war.earth)
    assert war.amend(ship, faction=None).heads == 0
    with pytest.raises(Refusal, match="A derelict has no crew"):
        war.amend(ship, heads=1)


def test_a_full_roster_takes_no_gift_and_no_restored_unit(war, monkeypatch):
    lost = war.amend(war.ship("Lost", war.earth), fate="lost")
    gift = war.ship("Gift", war.klingon)
    ship = war.ship("Enterprise", war.earth)
    monkeypatch.setattr(roster_editor, "MOST_UNITS", 1)
    for unit, change in ((lost, {"fate": "serving"}), (gift, {"faction": war.earth})):
        with pytest.raises(Refusal, match="1 units in service"):
            war.amend(unit, **change)
    war.amend(ship, hull=5)
    assert fresh(ship).scars["hull"] == 5


def test_a_ship_that_its_game_would_refuse_is_not_commissioned(war):
    fighter = KINDS["tiles"].form(war.campaign, None).fields["fighter"].choices[0][1][0][0]
    with pytest.raises(Refusal, match="carrier must be a larger ship"):
        war.commission("tiles", "Gnat", war.earth, war.sol, design=fighter, fighters=2)
