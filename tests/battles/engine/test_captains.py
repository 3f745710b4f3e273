"""What the power and tile captains choose to do, and what a fork leaves out."""

import pytest

from battles.engine.captaincy import ALL_GUNS
from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from battles.engine.storage import dump_state
from ships.rules.initiative.rule_set import INITIATIVE
from ships.rules.power import POWER
from ships.rules.tiles.rule_set import TILES
from ships.rules.tiles.state import Job
from tests.support.players import Table, fought

NX = {"name": "Columbia", "side": "Earth", "class": "NX"}
RAPTOR = {"name": "Somraw", "side": "Klingon", "class": "Raptor", "enter_raised": True}
VIGIL = {"name": "Vigil", "side": "Blue", "stock": "Vigil"}
MARAUDER = VIGIL | {"name": "Marauder", "side": "Red"}
ODD_NAMES = ["2", "Harrier x2", "Harrier", "at: lane “C”"]


def begun(rules, *ships, seed=0, **options):
    table = Table(rules, seed)
    table.start({"options": options, "ship": list(ships)})
    return table


def correct(table, facts):
    table.keep(table.rules.correct(table.state, facts, table.dice(), table.now))


def advice(table, *keys):
    side = next(seat.side for seat in table.rules.seats(table.state) if seat.key in keys)
    view = table.rules.view(table.state, Knowledge(frozenset({side})))
    return table.rules.captain(view, keys, table.now, 0).splitlines()


def crew(ship="1"):
    return [f"{ship}/{job}" for job in Job]


def test_a_captain_raises_shields_fires_everything_and_repairs_with_the_rest():
    table = begun(POWER, NX, RAPTOR)
    correct(table, {"Columbia.shields": 57})
    assert advice(table, "1/1") == [
        "raise shields",
        "fire spatial at Somraw x2",
        "fire beam 3 at Somraw x3",
        "repair shields 3",
    ]


def test_captains_of_a_side_fire_at_the_enemy_that_is_nearest_to_falling():
    table = begun(POWER, NX, NX | {"name": "Challenger"}, RAPTOR, RAPTOR | {"name": "Wreck", "shields": 10})
    shots = [line for key in ("1/1", "2/1") for line in advice(table, key) if line.startswith("fire")]
    assert shots
    assert all(" at Wreck" in line for line in shots)


def test_a_captain_restarts_its_weapons_and_draws_only_the_battery_power_that_it_needs():
    table = begun(POWER, NX | {"enter_raised": True}, RAPTOR)
    correct(table, {"Columbia.system.tubes": 0, "Columbia.power": 18})
    orders = POWER.captains[ALL_GUNS].orders(table.state, ["1/1"], 0, 0).splitlines()
    assert orders[:3] == ["use batteries 2", "restart tubes", "fire spatial at Somraw x2"]


def test_a_captain_boards_an_open_ship_and_then_tows_it_and_is_done():
    table = begun(POWER, NX, RAPTOR | {"enter_raised": False}, pacing="rounds")
    assert advice(table, "1/1") == ["board Somraw"]
    table.post("1/1", "board Somraw")
    table.post("1/1", "\n".join(advice(table, "1/1")))
    assert table.standing.finished
    assert [outcome.holder for outcome in POWER.outcomes(table.state)] == ["Earth", "Earth"]


def test_a_captain_has_nothing_to_post_after_its_turn_or_with_no_power_on_the_clock():
    rounds, clock = begun(POWER, NX, RAPTOR, pacing="rounds"), begun(POWER, NX, RAPTOR)
    rounds.post("1/1", "hold")
    correct(clock, {"Columbia.power": 0, "Columbia.battery": 0})
    assert advice(rounds, "1/1") == advice(clock, "1/1") == []


@pytest.mark.parametrize("pacing", ["rounds", "clock"])
def test_unarmed_ships_run(pacing):
    haulers = [{"name": side, "side": side, "hull": 9, "power": 9, "crew": 9} for side in ("Red", "Blue")]
    battle = fought(POWER, {"options": {"pacing": pacing}, "ship": haulers})
    assert "escaped" in [ship.status for ship in battle.ships.values()]


@pytest.mark.parametrize(
    ("rules", "ship", "options"),
    [
        (POWER, {"class": "Klingon Battlecruiser"}, {"shot_limit": 3, "repairs": "prose", "pacing": "rounds"}),
        (POWER, {"class": "Daedalus", "crew": 30}, {"repair_cap": 0}),
        (TILES, {"stock": "Harrier"}, {"rebuilds": "once", "skill_floor": 8}),
    ],
)
def test_no_order_is_refused_whatever_the_names_and_house_rules(rules, ship, options):
    ships = [ship | {"name": name, "side": "AB"[place % 2]} for place, name in enumerate(ODD_NAMES)]
    assert fought(rules, {"options": options, "ship": ships}).winner


def test_a_crew_digs_for_the_reactor():
    lopsided = {"name": "Hulk", "side": "Red", "design": "HHHHHH.L.\nHHHHHHNRB\nHHHHHH.E."}
    shots = [line for line in advice(begun(TILES, VIGIL, lopsided), *crew()) if line.startswith("fire")]
    assert len(shots) == 3
    assert all(" at Hulk lane H" in line for line in shots)


def test_each_officer_gives_only_their_own_orders_and_can_be_asked_again_after_posting():
    table = begun(TILES, VIGIL, MARAUDER)
    gunnery = advice(table, "1/gunnery")
    assert {line.split()[0] for line in gunnery} == {"fire"}
    assert (advice(table, "1/captain"), advice(table, "1/engineer")) == (["lock on"], ["repair auto"])
    table.post("1/gunnery", "\n".join(gunnery))
    assert advice(table, "1/gunnery") == gunnery


@pytest.mark.parametrize(
    ("sealed", "order"),
    [("present port", "hold"), ("escape", "all power to engines"), ("present stern", "all power to engines")],
)
def test_a_computer_captain_backs_a_human_engineer(sealed, order):
    table = begun(TILES, VIGIL, MARAUDER)
    table.post("1/engineer", sealed)
    assert advice(table, "1/captain") == [order]


def test_a_computer_gunner_obeys_a_human_captain():
    table = begun(TILES, VIGIL, MARAUDER)
    table.post("1/captain", "brace")
    assert advice(table, "1/gunnery") == ["hold"]


def test_a_crew_turns_to_bring_its_guns_to_bear():
    assert "present" in advice(begun(TILES, VIGIL | {"stock": "Lancer", "facing": "stern"}, MARAUDER), *crew())[-2]


def test_only_a_crew_that_is_all_the_computers_gives_up_a_toothless_ship():
    table = begun(TILES, {"name": "Tender", "side": "Blue", "design": ".N.\nBRE"}, MARAUDER)
    assert advice(table, *crew())[:2] == ["all power to engines", "escape"]
    assert advice(table, "1/captain") == ["brace"]
    becalmed = {"name": "Tender", "side": "Blue", "design": ".N.\nBRE", "scars": {"lost": ["C2"]}}
    assert advice(begun(TILES, becalmed, MARAUDER), *crew()) == ["surrender"]


HARRIER = {"id": "h", "name": "Harrier", "side": "Mars", "class": "Frigate", "at": "B2"}
TINKER = {"id": "t", "name": "Tinker", "side": "Belt", "class": "Frigate", "at": "K2"}
GHOST = {"id": "g", "name": "Ghost", "side": "Belt", "hull": 30, "stealth": 500, "at": "S19"}
MARS = Knowledge(frozenset({"Mars"}))


def test_an_undetected_ship_leaves_no_trace_in_a_fork_or_in_a_captains_post():
    worlds = [[], [GHOST], [GHOST | {"at": "H9", "hull": 5}], [GHOST | {"side": "Earth"}]]
    tables = [begun(INITIATIVE, HARRIER, TINKER, *hidden, seed=1) for hidden in worlds]
    compared = 0
    for _ in range(3):
        assert all("g" not in INITIATIVE.view(table.state, MARS).ships for table in tables)
        if len({table.standing for table in tables}) == 1:
            assert len({dump_state(INITIATIVE, INITIATIVE.fork(table.state, MARS)) for table in tables}) == 1
            assert len({tuple(advice(table, "h")) for table in tables}) == 1
            compared += 1
        for table in tables:
            if "g" in [seat.key for seat in INITIATIVE.seats(table.state) if seat.awaited]:
                table.post("g", "close on Harrier 1" if INITIATIVE.facts(table.state)["Ghost.contacts"] else "scan")
            table.number += 100 - table.number % 100
            table.keep(INITIATIVE.expire(table.state, table.dice(), 0))
    assert compared == 3
    assert "g" in INITIATIVE.fork(tables[1].state, Knowledge(everything=True)).ships


def test_there_is_no_fork_for_one_who_has_found_no_enemy():
    with pytest.raises(Refusal, match="no two sides"):
        INITIATIVE.fork(begun(INITIATIVE, HARRIER, GHOST, seed=1).state, MARS)


@pytest.mark.parametrize(
    ("rules", "ships"),
    [(POWER, [NX, RAPTOR]), (TILES, [VIGIL, MARAUDER]), (INITIATIVE, [HARRIER, TINKER])],
    ids=["power", "tiles", "initiative"],
)
def test_a_ship_that_is_away_in_another_battle_is_gone_from_a_fork(rules, ships):
    third = {key: value for key, value in ships[1].items() if key != "at"} | {"id": "away", "name": "Away"}
    table = begun(rules, *ships, third)
    table.keep(rules.leave(table.state, "away", table.dice(), 0))
    assert rules.fork(table.state, Knowledge(everything=True)).ships["away"].status in ("escaped", "withdrawn")
