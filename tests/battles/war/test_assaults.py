"""W14 to W16: from space to the ground."""

import pytest

from battles.engine.errors import Refusal
from battles.referee import gm, handover, muster
from battles.war.models import Unit
from battles.war.settings import settings_of
from ground.war.conversions import turbolasers
from tests.support.cast import battle, facts, post, viewer
from tests.support.war import fresh, named


@pytest.fixture
def siege(war):
    war.fort = war.garrison(war.klingon, war.altair)
    war.transport = war.ship("Enterprise", war.earth)
    war.marines = war.troops("Marines", war.earth, 90, aboard=war.transport)
    war.guards = war.troops("Guards", war.klingon, 30, type_name="Standard Infantry")
    return war


def test_all_that_a_faction_lands_comes_under_one_commander_who_can_hand_over(siege):
    thread, cast = siege.engage("ground"), siege.cast
    siege.send(thread, siege.marines)
    namesakes = siege.troops("Namesakes", siege.earth, 5)
    Unit.objects.filter(pk=namesakes.pk).update(name="Guards")  # as a GM who knew of no others could
    siege.send(thread, siege.transport, namesakes, by=cast.amy)
    siege.send(thread, siege.guards)
    muster.take_seat(viewer(cast.kor, thread), "side/Klingon")
    muster.start(siege.gm(thread))
    (seat,) = battle(thread).seats.filter(side="Earth")
    assert seat.player == cast.ada
    assert [facts(thread)[fact] for fact in ("Marines.count", "Guards.count", "Enterprise.turbolasers")] == [90, 5, 4]
    handover.hand_over(viewer(cast.ada, thread), seat.key, cast.amy.pk)
    assert fresh(seat).player == cast.amy


def test_victory_takes_the_garrison_its_ruins_the_place_and_prisoners(siege):
    second = siege.troops("Rangers", siege.earth, 30, aboard=siege.transport)
    thread = siege.fight("ground", [siege.marines, second], [siege.guards], siege.altair)
    with pytest.raises(Refusal, match="cannot leave while Marines is in a battle"):
        siege.sail(siege.sol, siege.transport)
    siege.correct(thread, {"Marines.count": 50, "Guards.count": 12, "Gun Control.hp": 0, "West Bunker.hp": 5})
    siege.close(thread, "Earth")

    assert [(fresh(item).heads, fresh(item).carrier) for item in (siege.marines, second)] == [(60, None), (20, None)]
    assert (named("Guards").heads, named("Guards").faction, named("Guards").loyalty) == (12, siege.earth, siege.klingon)
    fort = fresh(siege.fort)
    assert (fort.faction, fort.place.holder, fort.scars) == (siege.earth, siege.earth, {"ruined": ["Gun Control"]})

    siege.order(fort, "rebuild", structures=["Gun Control"])
    siege.wait(hours=83)
    assert fresh(fort).scars
    siege.wait(hours=1)
    assert not fresh(fort).scars


def test_the_beaten_go_back_to_their_ships_and_ruins_enter_the_next_assault(siege):
    siege.amend(siege.fort, ruined=["Gun Control"])
    siege.order(siege.fort, "rebuild", structures=["Gun Control"])
    wing = siege.troops("Wing", siege.earth, 30, aboard=siege.transport, type_name="Fighter")
    thread = siege.fight("ground", [siege.marines, wing], [], siege.altair)
    siege.troops("More", siege.earth, 1)
    with pytest.raises(Refusal, match="already under assault"):
        siege.engage("ground")
    assert (facts(thread)["Gun Control.status"], facts(thread)["Anti-Air Gun.status"]) == ("destroyed", "disabled")
    siege.correct(thread, {"Wing.count": 2})
    siege.close(thread, "Klingon")
    assert (fresh(siege.marines).carrier, fresh(wing).heads) == (siege.transport, 20)
    assert (fresh(siege.fort).faction, fresh(siege.fort).errand) == (siege.klingon, None)


def test_a_garrison_with_both_objectives_in_ruins_must_still_be_fought_for(siege):
    ruined = ["Command Center", "Power Generator"]
    siege.amend(siege.fort, ruined=ruined)
    thread = siege.fight("ground", [siege.marines], [], siege.altair)
    post(siege.cast.ada, thread, "deploy Marines at A20\ndone")
    assert facts(thread)["winner"] == ""
    siege.close(thread)
    assert sorted(fresh(siege.fort).scars["ruined"]) == ruined


def test_troops_land_late_from_a_ship_that_bombards_and_a_rewind_puts_them_back_aboard(siege):
    late = siege.troops("Reserve", siege.earth, 20, aboard=siege.transport)
    thread = siege.fight("ground", [siege.marines, siege.transport], [], siege.altair)
    before = post(siege.cast.ada, thread, "deploy Marines at A20\ndone")
    siege.send(thread, late, by=siege.cast.amy)
    assert (facts(thread)["Reserve.count"], fresh(late).is_free) == (20, False)
    gm.rewind(siege.gm(thread), before.key, "Too soon.")
    assert fresh(late).is_free
    siege.close(thread, "Earth")
    assert (fresh(late).heads, fresh(late).carrier, fresh(siege.marines).heads) == (20, siege.transport, 90)


def test_troops_who_have_landed_outlive_their_ship(siege):
    assault = siege.fight("ground", [siege.marines], [], siege.altair)
    in_orbit = siege.fight("power", [siege.transport], [siege.ship("Raptor", siege.klingon)])
    assert "Enterprise.troops" not in facts(in_orbit)
    siege.correct(in_orbit, {"Enterprise.hull": 0})
    for thread in (in_orbit, assault):
        siege.close(thread)
    assert (fresh(siege.marines).heads, fresh(siege.marines).carrier, fresh(siege.marines).is_free) == (90, None, True)


def test_what_each_games_ships_bombard_with(war):
    beams, bolts = war.ship("A", war.earth), war.ship("B", war.earth, ship_class="Klingon Battlecruiser")
    figures = settings_of(war.campaign.pk)
    assert (turbolasers(beams, figures), turbolasers(bolts, figures)) == (4, 0)
    assert turbolasers(war.amend(beams, emitters=0), figures) == 0
    tiles = war.commission("tiles", "C", war.earth, war.altair)
    tiles.figures["design"] = "LRL\nBRN\n.E."
    assert turbolasers(tiles, figures) == 2
    tiles.scars = {"lost": ["A1"]}
    assert turbolasers(tiles, figures) == 1
    rails = war.commission("initiative", "D", war.earth, war.altair)
    rails.figures["rail"] = True
    assert turbolasers(rails, figures) == 4
    rails.scars = {"disabled": ["rail"]}
    assert turbolasers(rails, figures) == 0
