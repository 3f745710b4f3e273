"""W5 to W7, W9 to W11, W13: life between battles."""

import pytest

from battles.engine.errors import Refusal
from battles.models import Campaign, Heartbeat
from battles.war import commands, rulings, sweep
from battles.war.models import Entry, Errand
from battles.war.orders.journeys import SQUARE_MINUTES, journey_minutes
from battles.war.roster_editor import edit_rosters
from battles.war.settings import settings_of, shares
from tests.support.concurrency import at_once
from tests.support.war import fresh, named


@pytest.mark.parametrize(
    ("fleet", "hours"),
    [([1], 6), ([2], 4), ([5], 2), ([9], 2), ([5, 1], 6), ([2, 0], 8), ([5, 2, 0], 4), ([5, 2, 0, 0], 8)],
)
def test_more_engines_make_a_shorter_journey_and_the_fastest_tow(db, fleet, hours):
    assert journey_minutes(1, fleet, settings_of(0)) == 60 * hours


def test_survivors_are_shared_in_proportion_and_none_is_made():
    assert shares(10, {"a": 10, "b": 10, "c": 1}) == {"a": 5, "b": 5, "c": 0}
    assert shares(2, {"a": 1, "b": 1, "c": 1}) == {"a": 1, "b": 1, "c": 0}
    assert shares(99, {"a": 3}) == {"a": 3}


def test_beat_lands_a_fleet_and_its_cargo_on_site_time(war):
    ship = war.ship("Enterprise", war.earth, war.sol)
    marines = war.troops("Marines", war.earth, 50, aboard=ship)
    assert war.sail(war.altair, ship).minutes == 3 * 4 * 60
    with pytest.raises(Refusal, match="cannot turn back"):
        commands.call_off(war.role(war.cast.ada), ship)
    war.wait(hours=11)
    war.clock.outage(days=1)
    sweep.run()
    assert (fresh(ship).place, fresh(marines).place) == (None, None)
    war.wait(hours=5)
    assert (fresh(ship).place, fresh(marines).place, fresh(ship).is_free) == (war.altair, war.altair, True)
    left, came = (Entry.objects.get(unit=None, text__contains=verb).at for verb in ("left", "arrived"))
    assert (came - left).total_seconds() - Heartbeat.objects.get().lost == 12 * 3600


@pytest.mark.django_db(transaction=True)
def test_ticks_that_race_land_a_fleet_once_and_orders_that_race_send_it_once(war):
    ship = war.ship("Enterprise", war.earth, war.sol)
    done = at_once(*(lambda place=place: war.sail(place, ship) for place in (war.altair, war.kronos)))
    assert sum(isinstance(item, Refusal) for item in done) == 1
    war.clock.wait(days=3)
    at_once(sweep.run, sweep.run, sweep.run)
    assert ship.record.filter(text__startswith="Arrived").count() == 1


def test_a_ship_with_no_engines_needs_a_tow_and_the_gm_sets_the_times(war):
    hulk, tug = war.amend(war.ship("Hulk", war.earth), engines=0), war.amend(war.ship("Tug", war.earth), engines=14)
    with pytest.raises(Refusal, match="needs a tow"):
        war.sail(war.sol, hulk)
    rulings.set_figures(war.cast.gwen.pk, war.campaign, {SQUARE_MINUTES: 10})
    assert war.sail(war.sol, hulk, tug).minutes == 3 * 10 * 2
    war.approve(hulk, minutes=0)
    assert (fresh(hulk).place, fresh(tug).place) == (war.sol, war.sol)


def test_only_its_faction_commands_a_unit(war):
    ship = war.ship("Enterprise", war.earth)
    for user in (war.cast.kor, war.cast.sam):
        with pytest.raises(Refusal, match="not yours to command"):
            war.order(ship, "travel", by=user, destination=war.sol.pk)
    war.order(ship, "travel", by=war.cast.amy, destination=war.sol.pk)


def test_repairs_take_time_by_the_damage_and_need_a_ruling_away_from_home(war):
    home, away = (war.amend(war.ship(str(place), war.earth, place), hull=25) for place in (war.sol, war.altair))
    for ship in (home, away):
        war.order(ship, "repair")
    assert [approval.name for approval in rulings.awaiting(Campaign.objects.all())] == ["Earth: Repair"]
    with pytest.raises(Refusal, match="busy"):
        war.sail(war.altair, home)
    war.wait(hours=59)  # 165 of 330 points
    assert fresh(home).scars
    war.wait(hours=1)
    assert (fresh(home).scars, fresh(away).scars["hull"]) == ({}, 25)
    war.approve(away, minutes=None)
    assert (fresh(away).is_free, fresh(away).scars["hull"], Errand.objects.count()) == (True, 25, 0)


def test_a_derelict_is_docked_with_crewed_and_brought_up_to_strength(war):
    ship, hulk = war.ship("Enterprise", war.earth, war.sol), war.ship("Hulk", None, war.sol, "Raptor")
    war.order(ship, "dock", derelict=hulk.key)
    war.wait(days=2)
    assert fresh(hulk).faction is None
    war.approve(ship, minutes=60)
    war.wait(hours=1)
    with pytest.raises(Refusal, match="at least 8, not 7"):
        war.order(hulk, "crew", source=ship.key, heads=7)
    war.order(hulk, "crew", source=ship.key, heads=10)
    war.order(hulk, "recruit")
    war.wait(hours=72)
    assert (fresh(hulk).faction, fresh(hulk).heads, fresh(ship).heads) == (war.earth, 40, 390)


def test_of_two_who_dock_with_one_derelict_the_first_has_it(war):
    hulk, ships = war.ship("Hulk", None), [war.ship(str(side), side) for side in (war.earth, war.klingon)]
    for ship, minutes in zip(ships, (120, 60), strict=True):
        war.order(ship, "dock", derelict=hulk.key)
        war.approve(ship, minutes)
    war.wait(days=1)
    assert fresh(hulk).faction == war.klingon


def test_prisoners_are_transferred_converted_and_released(war):
    ship = war.ship("Enterprise", war.earth, war.sol)
    with edit_rosters(war.campaign.pk) as editor:
        editor.add_hands(100, war.earth, war.klingon, ship, "W7", "Taken")
    for _ in range(2):
        war.order(named("Klingon prisoners", carrier=ship), "transfer", to="ashore", heads=40)
    camp = named("Klingon prisoners", carrier=None)
    war.order(camp, "convert")
    assert (camp.heads, fresh(camp).errand.heads) == (80, 20)
    war.approve(camp, heads=30)
    war.order(camp, "release", heads=45)
    left = war.campaign.units.filter(kind_key="hands", fate="serving")
    assert {(item.name, item.faction, item.place, item.heads) for item in left} == {
        ("Klingon prisoners", war.earth, war.sol, 20),
        ("Klingon prisoners", war.earth, war.sol, 5),
        ("Spare hands", war.earth, war.sol, 30),
        ("Spare hands", war.klingon, war.kronos, 45),
    }


def test_prisoners_ashore_are_freed_when_their_own_side_takes_the_place(war):
    with edit_rosters(war.campaign.pk) as editor:
        editor.add_hands(9, war.klingon, war.earth, war.kronos, "W7", "Taken")
    ship = war.ship("Enterprise", war.earth, war.kronos)
    war.order(ship, "claim")
    war.approve(ship)
    assert (fresh(war.kronos).holder, named("Spare hands").faction) == (war.earth, war.earth)


def test_a_ship_carries_no_more_than_its_berths_and_lands_nobody_on_an_enemy(war):
    ship = war.ship("Raptor", war.earth, war.kronos, "Raptor")
    marines = war.troops("Marines", war.earth, 62, aboard=ship)
    tanks = war.troops("Tanks", war.earth, 4, place=war.kronos, type_name="Battle Tank")
    with pytest.raises(Refusal, match="room for 3 of them, not 4"):
        war.order(tanks, "transfer", to=ship.key, heads=4)
    war.order(tanks, "transfer", to=ship.key, heads=3)
    assert (fresh(tanks).heads, named("Tanks 2").heads, named("Tanks 2").carrier) == (1, 3, ship)
    with pytest.raises(Refusal, match="cannot do that now"):
        war.order(marines, "transfer", to="ashore", heads=1)
