"""What holds in every tile battle: the tiles add up, explosions end, and sealed orders stay sealed."""

import random

import pytest

from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from battles.engine.simulation import Fight
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import WEAPONS
from ships.rules.tiles.damage import collision, shot
from ships.rules.tiles.design import Design, read_design
from ships.rules.tiles.grid import Side, neighbours
from ships.rules.tiles.parts import CLASSES, SOURCES
from ships.rules.tiles.rule_set import TILES
from ships.rules.tiles.seats import seat_key
from ships.rules.tiles.state import Job, Ship
from ships.rules.tiles.stock import STOCK
from ships.rules.tiles.survey import USUAL_ARMOR_DEPTH, faults
from tests.bench.balance import SCENARIOS
from tests.support.contracts import CONTRACTS
from tests.support.contracts.tiles import TILE_DUEL
from tests.support.players import RandomPlayer, Table

SETUPS = CONTRACTS["tiles"].setups
OUTSIDERS = (Knowledge(), Knowledge(frozenset({"Red"})))


def every_seat(ship):
    return [seat_key(ship, job) for job in Job]


def post(table, ship, text):
    return table.keep(TILES.play(table.state, every_seat(ship), text, table.dice(), 0))


def started(setup, seed=0):
    table = Table(TILES, seed)
    table.start(setup)
    return table


def assert_tiles_add_up(battle):
    facts = TILES.facts(battle)
    for ship in battle.ships.values():
        design = ship.design
        surviving = design.tiles.keys() - ship.lost
        assert facts[f"{ship.name}.tiles"] == len(surviving) == len(design.tiles) - len(facts[f"{ship.name}.lost"])
        assert ship.dented <= surviving & set(design.of(parts.ARMOR))
        assert ship.powered <= surviving
        assert len(ship.powered) <= 6 * len(surviving & set(design.of(parts.REACTOR)))
        sources = {cell for cell in surviving if design.tiles[cell] in SOURCES}
        assert all(sources.intersection(neighbours(cell)) for cell in ship.powered)
        assert 0 <= ship.drones <= 2 * len(design.of(parts.DRONE_BAY))
        assert not ship.fighting or 10 * len(ship.lost) < 7 * len(design.tiles)
        assert not ship.shut_down


@pytest.mark.parametrize("title", SETUPS)
@pytest.mark.parametrize("seed", range(100, 103))
def test_the_tiles_add_up_in_random_play(title, seed):
    table = started(SETUPS[title], seed)
    player = RandomPlayer(table)
    for _ in range(60):
        player.move()
        assert_tiles_add_up(table.state)


@pytest.mark.parametrize("name", [name for name, file in SCENARIOS.items() if file.rules is TILES])
@pytest.mark.parametrize("seed", range(3))
def test_the_tiles_add_up_in_a_hard_fight(name, seed):
    fight = Fight.begin(TILES, SCENARIOS[name].setup, seed)
    while not fight.is_over:
        fight.move()
        assert_tiles_add_up(fight.state)


@pytest.mark.parametrize("seed", range(20))
def test_a_hit_takes_each_tile_once_and_its_explosions_end(seed):
    chance = random.Random(seed)
    text = "\n".join("".join(chance.choices("ROAAHH.", k=9)) for _ in range(9))
    ship = Ship(id="1", name="Hulk", side="Red", text=text, facing=Side.BOW)
    tiles = ship.design.tiles
    for _ in range(25):
        ship.facing, lane, force = chance.choice(list(Side)), chance.randint(-1, 9), chance.randint(1, 10)
        kind, before = chance.choice(["laser", "rail", "missile", "torpedo", "drone", "ram"]), ship.lost
        arm = chance.choice(list(WEAPONS.stock.values()))
        blow = collision(force, ship, lane, 3) if kind == "ram" else shot(kind, arm, force, ship, ship.facing, lane)
        blow.land()
        taken = [*blow.destroyed, *(cell for _, cells in blow.explosions for cell in cells)]
        assert sorted(taken) == sorted(ship.lost - before)
        exploded = [source for source, _ in blow.explosions]
        assert sorted(exploded) == sorted(cell for cell in taken if tiles[cell] in SOURCES)
        assert {near for source in exploded for near in neighbours(source) if near in tiles} <= ship.lost


def test_the_longest_chain_of_explosions_ends():
    design = Design({(row, column): parts.POWER_CELL for row in range(40) for column in range(40)})
    assert len(design.blast([(0, 0)])) == 1600


def seen_by_outsiders(battle, events):
    red = battle.named("Red Rover")
    drafts = ["", "lock on", "ram Vigil lane A", "fire B3 at Vigil lane C", "fire B3 at Vigil lane 1", "repair A1"]

    def answer(text):
        try:
            return [
                event.text for event in TILES.play(battle, every_seat(red)[:1], text, Table(TILES, 0).dice(), 0).events
            ]
        except Refusal as refusal:
            return str(refusal)

    return (
        [repr(TILES.view(battle, knowledge)) for knowledge in OUTSIDERS],
        [[event for event in events if knowledge.admits(event.audience)] for knowledge in OUTSIDERS],
        [repr(TILES.preview(battle, every_seat(red), text, 0)) for text in drafts],
        [answer(text) for text in drafts[1:]],
        TILES.standing(battle),
    )


@pytest.mark.parametrize(
    "orders",
    [
        "brace",
        "evasive action\npresent port",
        "lock on\nfire E1 at Red Rover lane 3\nfire D1 at Red Rover lane 2 x2",
        "all power to engines\nescape",
        "ram Red Rover lane 2",
        "shut down C3 C1\nlaunch drones\nrepair auto\ntreat captain first",
        "fighters hold\nWasp: present port",
        "fighters attack Red Rover\nWasp: fire B1 at Red Rover lane 1",
    ],
)
def test_outsiders_cannot_tell_sealed_orders_from_holding(orders):
    def after(text):
        table = started({"ship": [TILE_DUEL[0] | {"fighters": [{"name": "Wasp", "stock": "Wasp"}]}, TILE_DUEL[1]]})
        step = post(table, table.state.named("Vigil"), text)
        assert step.sealed
        return step

    held, ordered = after("hold"), after(orders)
    assert seen_by_outsiders(ordered.state, ordered.events) == seen_by_outsiders(held.state, held.events)
    crew = Knowledge(frozenset({"Blue"}))
    assert TILES.view(ordered.state, crew) != TILES.view(held.state, crew)


def test_outsiders_cannot_tell_that_the_captain_has_overridden_an_officer():
    def after(command):
        table = started({"ship": TILE_DUEL})
        table.post("1/gunnery", "fire C1 at Red Rover lane 3")
        step = table.post("1/captain", command)
        return seen_by_outsiders(step.state, step.events)

    assert after("brace") == after("lock on")


def test_talk_from_a_ship_that_is_out_of_the_fight_is_not_refused():
    table = started({"ship": TILE_DUEL})
    table.post("1/captain", "surrender")
    assert TILES.preview(table.state, ["1/captain"], "", 0).refusal is None
    assert TILES.preview(table.state, ["1/captain"], "hold", 0).refusal.rule == "C6"


def test_no_dismissal_is_offered_that_would_spoil_an_earlier_line():
    battle = started({"ship": TILE_DUEL}).state
    offers = TILES.preview(battle, every_seat(battle.named("Vigil")), "treat gunnery first", 0).offers
    (dismissal,) = (offer for offer in offers if offer.order.startswith("dismiss"))
    assert [aim.value for aim in dismissal.aims] == ["engineer", "logistics", "medical", "pilot"]


def test_the_odds_of_a_lane_count_skill_drift_and_lock_on():
    table = started({"ship": [TILE_DUEL[0] | {"skills": {"gunnery": 5}}, TILE_DUEL[1] | {"facing": "bow"}]})

    def odds(draft):
        offers = TILES.preview(table.state, every_seat(table.state.named("Vigil")), draft, 0).offers
        return [aim.odds for offer in offers if offer.kind == "laser" for aim in offer.aims]

    assert odds("") == ["35%", "40%", "40%", "40%", "35%"]
    assert odds("lock on")[2] == "60%"


def test_there_is_a_legal_stock_design_for_each_class_and_they_use_every_component():
    designs = [read_design(stock.text) for stock in STOCK]
    assert [design.class_name for design in designs] == list(CLASSES)
    assert [str(fault) for design in designs for fault in faults(design)] == []
    assert {part for design in designs for part in design.tiles.values()} == set(parts.LETTERS)


@pytest.mark.parametrize("stock", STOCK, ids=lambda stock: stock.name)
def test_a_stock_design_has_a_symmetrical_outline(stock):
    design = read_design(stock.text)
    assert {(row, design.width - 1 - column) for row, column in design.tiles} == design.tiles.keys()


def test_the_usual_armor_depth_is_the_least_under_which_every_stock_design_musters():
    ships = [{"name": stock.name, "side": "Blue", "stock": stock.name} for stock in STOCK]
    assert TILES.muster({"options": {"armor_depth": USUAL_ARMOR_DEPTH}, "ship": ships})
    with pytest.raises(Refusal) as caught:
        TILES.muster({"options": {"armor_depth": USUAL_ARMOR_DEPTH - 1}, "ship": ships})
    assert caught.value.rule == "T2"


def test_a_turn_is_marked_with_the_side_shown_while_the_round_was_fought():
    table = started({"ship": TILE_DUEL})
    first, second = table.state.crewed()
    post(table, first, "present port")
    step = TILES.play(table.state, every_seat(second), "hold", table.dice(), 0)
    assert [(mark.source, mark.target) for event in step.events for mark in event.marks] == [("bow", first.id)]
