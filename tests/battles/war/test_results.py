"""W4, W8, W11, W12, W17: what a space battle leaves on the rosters."""

import pytest

from battles.engine.errors import Refusal
from battles.models import AuditEntry
from battles.referee import muster
from battles.referee import sweep as referee
from battles.war import results
from battles.war.models import Entry, Unit
from ships.officers.models import Officer
from tests.support.cast import VIGIL, battle, facts, post, viewer
from tests.support.concurrency import at_once
from tests.support.pages import all_rows
from tests.support.war import fresh, named, tile_ships


def duel(war, **options):
    ours = war.ship("Enterprise", war.earth)
    theirs = war.ship("Raptor", war.klingon, ship_class="Raptor")
    options = {"accuracy": "always", "pacing": "clock", "transporter_hull": 100} | options
    return ours, theirs, lambda: war.fight("power", [ours], [theirs], **options)


def take_raptor(war, thread, *then):
    """Fifty go over against forty: 25 guards and 20 prisoners."""
    war.correct(thread, {"Raptor.raised": False})
    post(war.cast.ada, thread, "board Raptor")
    post(war.cast.ada, thread, "\n".join([*then, "done"]))


def test_a_ship_comes_back_scarred_only_at_the_archive_and_goes_to_its_next_battle_so(war):
    ours, theirs, fight = duel(war)
    thread = fight()
    war.correct(thread, {"Enterprise.hull": 85, "Enterprise.crew": 400, "Enterprise.system.engines": 0})
    war.correct(thread, {"Enterprise.battery": 0, "Enterprise.shields": 1, "Raptor.status": "escaped"})
    war.wait(hours=71)
    assert (fresh(ours).scars, fresh(ours).is_free) == ({}, False)
    war.wait(hours=1)
    assert (fresh(ours).scars["hull"], fresh(ours).is_free, fresh(theirs).scars) == (85, True, {})

    war.amend(ours, heads=200)
    now = facts(fight())
    wanted = {"hull": 85, "crew": 200, "system.engines": 0, "battery": 15, "shields": ours.figures["shields"]}
    assert {fact: now[f"Enterprise.{fact}"] for fact in wanted} == wanted


def test_a_result_that_comes_twice_is_applied_once(war):
    _, _, fight = duel(war)
    take_raptor(war, thread := fight(), "tow Raptor")
    war.close(thread)
    before, stored = all_rows(), battle(thread)
    results.settle(stored, stored.rules.outcomes(stored.load_state()))
    assert all_rows() == before


@pytest.mark.django_db(transaction=True)
def test_a_gm_and_two_ticks_that_race_to_archive_apply_one_result(war):
    _, _, fight = duel(war)
    take_raptor(war, thread := fight(), "tow Raptor")
    war.clock.wait(hours=72, tick=False)
    at_once(referee.run, referee.run, lambda: war.close(thread))
    assert [(unit.name, unit.heads) for unit in named("Raptor").cargo.all()] == [
        ("Spare hands", 25),
        ("Klingon prisoners", 20),
    ]
    assert Entry.objects.filter(text="Earth wins at Altair").count() == 1


def test_a_towed_hull_joins_its_captors_roster_with_guards_prisoners_and_cargo(war):
    ours, theirs, fight = duel(war)
    tanks = war.troops("Tanks", war.klingon, 4, aboard=theirs, type_name="Battle Tank")
    take_raptor(war, thread := fight(), "tow Raptor")
    war.close(thread)
    assert (fresh(ours).heads, fresh(theirs).heads, fresh(theirs).faction) == (350, 0, war.earth)
    assert (fresh(tanks).faction, fresh(tanks).loyalty, fresh(tanks).carrier) == (war.earth, war.klingon, theirs)
    assert fresh(war.altair).holder == war.earth


def test_a_prize_that_is_left_behind_is_a_derelict_and_its_people_are_taken_off(war):
    ours, theirs, fight = duel(war)
    take_raptor(war, thread := fight())
    war.close(thread)
    assert (fresh(theirs).faction, fresh(theirs).place) == (None, war.altair)
    assert [(unit.loyalty, unit.heads) for unit in ours.cargo.all()] == [(None, 25), (war.klingon, 20)]


def test_all_aboard_a_destroyed_ship_are_lost(war):
    _, theirs, fight = duel(war)
    war.troops("Tanks", war.klingon, 4, aboard=theirs, type_name="Battle Tank")
    war.troops("Warriors", war.klingon, 30, aboard=theirs)
    war.correct(thread := fight(), {"Raptor.hull": 0})
    war.close(thread)
    assert set(Unit.objects.filter(faction=war.klingon).values_list("fate", "heads")) == {("lost", 0)}


def test_a_gm_can_amend_a_result_and_it_is_logged(war):
    _, theirs, fight = duel(war)
    war.correct(thread := fight(), {"Raptor.hull": 0})
    with pytest.raises(Refusal, match="Raptor is in a battle"):
        war.amend(theirs, heads=1)
    war.close(thread)
    war.amend(theirs, fate="serving", hull=5, heads=6)
    assert (fresh(theirs).is_free, fresh(theirs).scars["hull"], fresh(theirs).heads) == (True, 5, 6)
    assert [entry.heads for entry in theirs.record.order_by("pk")] == [40, -40, 6]
    assert AuditEntry.objects.filter(deed="amended “Raptor” (power ship)", reason="So ruled").exists()


def test_officers_serve_learn_die_and_are_captured(war):
    ours, theirs = tile_ships(war)
    gunner = war.commission("officer", "Lt. Reyes", war.earth, war.altair, job="gunnery", skill=7)
    war.order(gunner, "transfer", to=ours.key, heads=1)
    thread = war.fight("tiles", [ours], [theirs])
    assert facts(thread)["Vigil.skill.gunnery"] == 7
    cell = min(battle(thread).load_state().named("Vigil").design.cells)
    war.correct(thread, {"Vigil.officer.medical": "dead", "Vigil.lost": [cell], "Vigil wing 1.status": "destroyed"})
    post(war.cast.kor, thread, "surrender")
    war.close(thread)

    assert fresh(gunner).figures["skill"] == 8
    assert [unit.figures["job"] for unit in Unit.objects.filter(fate="lost")] == ["medical"]
    assert (fresh(ours).scars["lost"], fresh(ours).scars["wing"], ours.cargo.count()) == ([cell], 1, 5)
    assert fresh(theirs).faction == war.earth
    assert [(passenger.faction, passenger.loyalty) for passenger in theirs.cargo.all()] == [
        (war.earth, war.klingon)
    ] * 6

    # Another player has the same officers, and a new one only for the empty post.
    thread = war.engage("tiles")
    war.send(thread, ours, by=war.cast.amy)
    war.send(thread, war.commission("tiles", "Wasp", war.klingon, war.altair))
    muster.start(war.gm(thread))
    assert (facts(thread)["Vigil.skill.gunnery"], facts(thread)["Vigil.lost"], ours.cargo.count()) == (8, [cell], 6)
    assert "Vigil wing 2.status" not in facts(thread)


def test_a_rostered_officer_is_rolled_once_and_fights_no_friendly_battle(war):
    ours, _ = tile_ships(war)
    thread = war.engage("tiles")
    war.send(thread, ours)
    muster.withdraw(war.gm(thread), battle(thread).setup["ship"][0]["id"])
    war.send(thread, ours)
    assert Officer.objects.count() == 6
    muster.enlist(viewer(war.cast.ada, war.cast.muster("tiles")), VIGIL)
    assert (Officer.objects.count(), Unit.objects.filter(kind_key="officer").count()) == (12, 6)


def test_an_initiative_ship_keeps_its_damage_and_its_empty_racks(war):
    ours, theirs = (
        war.commission("initiative", name, side, war.altair) for name, side in (("A", war.earth), ("B", war.klingon))
    )
    thread = war.fight("initiative", [ours], [theirs])
    scars = {"hull": 3, "missiles": 1, "disabled": ["drive"]}
    war.correct(thread, {f"A.{fact}": value for fact, value in scars.items()})
    war.close(thread)
    again = facts(war.fight("initiative", [ours], [theirs]))
    assert {fact: again[f"A.{fact}"] for fact in scars} == scars


def test_the_gm_cannot_amend_a_ship_into_one_that_its_game_would_refuse(war):
    ours, _ = tile_ships(war)
    with pytest.raises(Refusal, match="has no tile at Z99"):
        war.amend(ours, lost="z99")
