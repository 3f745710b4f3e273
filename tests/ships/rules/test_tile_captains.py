"""What the tile game's levels and styles choose to do."""

import random

import pytest

from battles.engine.captaincy import AIM_AT_WEAPONS, ALL_GUNS, BOARD_EARLY, CADET, TURTLE, VETERAN
from battles.engine.events import Knowledge
from battles.engine.simulation import Fight, Tactics
from ships.rules.tiles.posting import overridden
from ships.rules.tiles.rule_set import TILES
from ships.rules.tiles.state import Job
from tests.support.contracts.tiles import TILE_FLEETS
from tests.support.players import RandomPlayer, Table

SKILLS = dict.fromkeys(("engineer", "logistics", "medical", "gunnery", "pilot"), 6)
# One component of five works, and a quarter of its 24 tiles are armed crew.
CRIPPLE = {
    "name": "Raptor",
    "side": "Red",
    "design": ["HHHHHHHH", "HHHBCHHH", "HHNROMHH", "HHHEHHHH"],
    "scars": {"lost": ["D2", "E2", "F3", "D4"]},
}
TENDER = {"name": "Tender", "side": "Blue", "design": ".N.\nBRE"}


def ship(name, side, stock="Vigil", **more):
    return {"name": name, "side": side, "stock": stock, "skills": SKILLS} | more


def begun(*ships, seed=0):
    table = Table(TILES, seed)
    table.start({"options": {"rebuilds": "once"}, "ship": list(ships)})
    return table


def crew(unit="1"):
    return [f"{unit}/{job}" for job in Job]


def advice(table, key, seats=None):
    seats = seats or crew()
    side = table.state.ships[seats[0].split("/")[0]].side
    return TILES.captains[key].orders(TILES.view(table.state, Knowledge(frozenset({side}))), seats, 0, 0).splitlines()


def post(table, seats, lines):
    table.keep(TILES.play(table.state, seats, "\n".join(lines), table.dice(), 0))


def shots(lines):
    return [line for line in lines if line.startswith("fire")]


def targets(lines):
    return {line.split()[3] for line in shots(lines)}


def test_the_games_own_captain_is_the_veteran_which_fires_lasers_before_missiles():
    table = begun(ship("Vigil", "Blue"), ship("Marauder", "Red"))
    own = TILES.captain(TILES.view(table.state, Knowledge(frozenset({"Blue"}))), crew(), 0, 0).splitlines()
    assert own == advice(table, VETERAN)
    assert [line.split()[1] for line in shots(own)] == ["B3", "D3", "C2"]
    assert [line.split()[1] for line in shots(advice(table, ALL_GUNS))] == ["C2", "B3", "D3"]


def test_a_veteran_leaves_a_ship_to_an_ally_who_has_aimed_enough_at_it():
    pickets = [ship(name, "Red", "Picket") for name in ("Ash", "Elm")]
    table = begun(ship("Vigil", "Blue"), ship("Bastion", "Blue", "Bastion"), *pickets)
    (first,) = targets(advice(table, VETERAN))
    post(table, crew("2"), [f"fire {cell} at {first} lane B" for cell in ("E4", "G4", "B6", "D6", "H6", "J6")])
    assert targets(advice(table, VETERAN)) == {"Ash", "Elm"} - {first}


def test_a_veteran_aims_deeper_when_its_allies_will_fire_with_it():
    table = begun(*(ship(name, "Blue", "Harrier") for name in ("Ash", "Elm", "Oak")), ship("Hulk", "Red", "Harrier"))
    assert {line.split()[5] for line in shots(advice(table, VETERAN))} <= {"C", "D", "E"}
    post(table, crew("2"), ["hold"])
    post(table, crew("3"), ["hold"])
    assert {line.split()[5] for line in shots(advice(table, VETERAN))} <= {"B", "F"}


def test_a_veteran_fires_at_the_ship_that_can_fire_back():
    table = begun(ship("Vigil", "Blue"), CRIPPLE, ship("Marauder", "Red"))
    assert targets(advice(table, VETERAN)) == {"Marauder"}


@pytest.mark.parametrize(
    ("key", "troops", "boards"),
    [(VETERAN, 20, True), (VETERAN, 3, False), (BOARD_EARLY, 3, True), (ALL_GUNS, 20, False)],
)
def test_boarders_go_if_the_odds_suit_the_style_and_their_prize_is_spared(key, troops, boards):
    lines = advice(begun(ship("Hunter", "Blue", troops={"Marine": troops}), CRIPPLE), key)
    assert ("send boarders to Raptor" in lines) == boards
    assert bool(shots(lines)) != boards


def test_a_veteran_neither_boards_nor_shoots_an_allys_prize():
    hunters = [ship(name, "Blue", troops={"Marine": 20}) for name in ("Hunter", "Hound")]
    table = begun(*hunters, CRIPPLE)
    post(table, crew("2"), ["send boarders to Raptor"])
    assert not any("Raptor" in line for line in advice(table, VETERAN))


def test_a_veteran_withdraws_a_doomed_ship_from_a_fleet_but_not_for_a_human_crewmate():
    table = begun(TENDER, ship("Vigil", "Blue"), ship("Marauder", "Red"))
    assert advice(table, VETERAN)[:2] == ["all power to engines", "escape"]
    assert "escape" not in advice(table, VETERAN, ["1/captain", "1/engineer"])
    assert "escape" not in advice(table, VETERAN, crew("2"))


def test_a_beaten_veteran_escapes_where_a_plain_crew_surrenders():
    table = begun(TENDER, ship("Marauder", "Red"))
    assert "escape" in advice(table, VETERAN)
    assert advice(table, ALL_GUNS) == ["surrender"]


def test_a_veteran_that_can_still_fire_does_not_run_when_its_last_ally_is_leaving():
    battered = {"name": "Gnat", "side": "Blue", "design": ["HHHHHHLH", "HHHHHBRE", "HHHHHHNH"]}
    battered["scars"] = {"lost": [f"{column}{row}" for column in "ABCDE" for row in (1, 2, 3)]}
    table = begun(battered, ship("Vigil", "Blue"), ship("Marauder", "Red"))
    assert "escape" in advice(table, VETERAN)
    post(table, crew("2"), ["all power to engines", "escape"])
    assert "escape" not in advice(table, VETERAN)


def test_a_cadet_fires_one_shot_and_tries_one_repair():
    table = begun(ship("Vigil", "Blue", scars={"lost": ["C1", "B6"]}), ship("Marauder", "Red"))
    shot, repair = advice(table, CADET)
    assert shot.startswith("fire D3 at Marauder")
    assert repair == "repair B6"


@pytest.mark.parametrize(("lost", "order"), [("C1", "lock on"), ("B3", "brace")])
def test_a_turtle_braces_while_a_component_is_down(lost, order):
    table = begun(ship("Vigil", "Blue", scars={"lost": [lost]}), ship("Marauder", "Red"))
    assert advice(table, TURTLE)[0] == order


def test_aim_at_weapons_passes_over_the_reactor():
    hulk = {"name": "Hulk", "side": "Red", "design": ["LHHHHHHNRB", "OLHHHHHHEH"]}
    table = begun(ship("Vigil", "Blue"), hulk)
    assert " lane A" in shots(advice(table, AIM_AT_WEAPONS))[0]
    assert " lane I" in shots(advice(table, ALL_GUNS))[0]


@pytest.mark.parametrize("key", TILES.captains)
def test_no_part_of_a_crew_is_refused_or_overrides_a_crewmate(key):
    table = begun(*TILE_FLEETS, ship("Consort", "Blue", troops={"Marine": 9}))
    player, chance = RandomPlayer(table), random.Random(key)
    for _ in range(15):
        awaited = [seat for seat in TILES.seats(table.state) if seat.awaited]
        if not awaited:
            break
        unit = chance.choice(awaited).unit
        seats = [seat.key for seat in TILES.seats(table.state) if seat.unit == unit and seat.active]
        human, *others = chance.sample(seats, len(seats))
        post(table, [human], [player.draft(human) or "hold"])
        before = table.state
        if not others or before.winner or not before.ships[unit].fighting:
            continue
        if held := [seat for seat in others if chance.random() < 0.8 and seat in active_seats(before)]:
            post(table, held, advice(table, key, held))
            assert skipped(table.state, unit) <= skipped(before, unit)


def active_seats(battle):
    return {seat.key for seat in TILES.seats(battle) if seat.active}


def skipped(battle, unit):
    return {order.text for order, _ in overridden(battle, battle.ships[unit])}


@pytest.mark.parametrize("key", TILES.captains)
def test_every_captain_finishes_a_fight(key):
    setup = {"options": {"rebuilds": "once"}, "ship": [ship("Vigil", "Blue"), ship("Marauder", "Red")]}
    fight = Fight.begin(TILES, setup, 0, tactics=Tactics(captains={"Blue": key, "Red": key}))
    fight.finish()
    assert fight.state.winner
    assert not fight.progress.refused
