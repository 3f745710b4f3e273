"""What worked cases cannot show of the ground games: routes, previews, outcomes, limits and the computer commander."""

import random

import pytest

from battles.engine import limits
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Knowledge
from battles.engine.simulation import Fight
from ground.rules import captain
from ground.rules.grid import NEIGHBOURS, SQUARES
from ground.rules.rule_set import DECK, GROUND
from ground.rules.tables import CLEAR, MOVEMENT, TERRAINS, UNITS
from tests.bench.balance import SCENARIOS
from tests.support.contracts import CONTRACTS
from tests.support.contracts.ground import group
from tests.support.full_maps import crowded
from tests.support.players import RandomPlayer, Table

UNION, SITH = ["side-1"], ["side-2"]
OBJECTIVES = [
    {"name": "Command", "type": "command-center", "at": "J9"},
    {"name": "Generator", "type": "power-generator", "at": "K9"},
]


def begin(union, sith, **setup):
    forces = [{"side": "Union", "group": union}, {"side": "Sith", "group": sith}]
    return GROUND.start({"attacker": "Union", "defender": "Sith", "force": forces} | setup, Dice(b"", 0)).state


def play(battle, seats, orders):
    return GROUND.play(battle, seats, orders, Dice(b"", 0), 0).state


def offered(preview, label):
    return {aim.value: aim.note for offer in preview.offers if offer.label == label for aim in offer.aims}


def walks(here, left, terrain, kind, enemies):
    """Every square that some walk can end on, by trying them all."""
    for square in NEIGHBOURS[here]:
        percent = TERRAINS[terrain[square]].percent(kind)
        if percent and 300 * 100 // percent <= left:
            yield square
            if square not in enemies:
                yield from walks(square, left - 300 * 100 // percent, terrain, kind, enemies)


@pytest.mark.parametrize("unit", ["Droid Infantry", "AT-PT", "Battle Tank"])
@pytest.mark.parametrize("seed", range(3))
def test_a_move_is_offered_and_accepted_exactly_where_some_walk_could_end(unit, seed):
    chance, kind = random.Random(seed), UNITS[unit].kind
    enemies = chance.sample(NEIGHBOURS["J10"], 3)
    terrain = {square: chance.choice([*TERRAINS, CLEAR]) for square in SQUARES}
    terrain |= dict.fromkeys(["J10", *enemies], CLEAR)
    pickets = [{"type": "Standard Infantry", "count": 1, "at": square} for square in enemies]
    battle = begin([group("Alpha", unit, 1, at="J10")], pickets, terrain=terrain)
    reach = set(walks("J10", 300 * MOVEMENT[kind].move, terrain, kind, enemies)) - {"J10"}
    assert set(offered(GROUND.preview(battle, UNION, "", 0), "Move to")) == reach
    for square in {near for inside in reach for near in NEIGHBOURS[inside]} | reach:
        if square in reach:
            assert play(battle, UNION, f"move Alpha to {square}").groups["Alpha"].at == square
        else:
            with pytest.raises(Refusal, match=square):
                play(battle, UNION, f"move Alpha to {square}")


def test_a_preview_gives_exact_kills_friendly_losses_and_who_has_not_acted():
    battle = begin(
        [group("Alpha", "Droid Infantry", 33, at="J10"), group("Bravo", "AT-PT", 2, at="A1")],
        [group("Tanks", "Tank Droid", 20, at="K10")],
        ship=[{"name": "Avenger", "side": "Union", "turbolasers": 3}],
    )
    assert offered(GROUND.preview(battle, UNION, "", 0), "Fire at") == {
        "Tanks": "kills 1 of 20, leaving a wound of 19.5"
    }
    strikes = offered(GROUND.preview(battle, UNION, "", 0, battle.ships["Avenger"].id), "Bombard")
    assert strikes["L10"] == "kills 1 of the enemy; friendly fire hits Alpha, killing 15"
    assert strikes["M10"] == "kills 1 of the enemy"
    plan = GROUND.preview(battle, UNION, "move Alpha to J9\ndone", 0)
    assert plan.lines[1].note.startswith("Bravo has not acted; Alpha and Avenger could still fire")
    assert plan.battle == play(battle, UNION, "move Alpha to J9\ndone")


@pytest.mark.parametrize(
    "name", ["Men at Arms", "7", "D7", "as", "<b>&", "{n}", "$&", "Élan", "a: b", "x2", 'the "Few"']
)
def test_the_controls_can_write_any_name(name):
    battle = begin([group(name, "Droid Infantry", 9, at="J10")], [group(f"{name} at", "AT-PT", 1, at="J9")])
    for offer in GROUND.preview(battle, UNION, "", 0).offers:
        assert play(battle, UNION, offer.line()) != battle


def test_outcomes_give_losses_prisoners_the_owner_and_the_ruins():
    battle = begin(
        [group("Alpha", "Droid Infantry", 3000, at="J10"), group("Picket", "AT-PT", 2, at="A1")],
        [group("Tanks", "Tank Droid", 2, at="A2")],
        structure=OBJECTIVES,
    )
    battle = play(battle, UNION, "fire Alpha at Generator\ndone")
    assert GROUND.outcomes(battle)[1].facts["owner"] == "Sith"
    union, sith = GROUND.outcomes(play(battle, SITH, "fire Tanks at Picket\nsurrender"))
    assert (union.status, union.holder, sith.status, sith.holder) == ("fighting", "Union", "surrendered", "Union")
    survivors = {"survivors.Droid Infantry": 3000, "survivors.AT-PT": 1}
    assert union.facts == {"side": "Union", "won": True, "crews": 0, "lost.AT-PT": 1} | survivors
    prisoners = {"prisoners.Standard Infantry": 25, "prisoners.Tank Droid": 2}
    garrison = {"owner": "Union", "ruined": ["Generator"]}
    assert (
        sith.facts == {"side": "Sith", "won": False, "crews": 25, "lost.Standard Infantry": 25} | prisoners | garrison
    )


def test_a_side_has_200_groups_and_a_full_turn_of_them_fits_in_one_post():
    setup, orders = crowded(0)
    battle = GROUND.start(setup, Dice(b"", 0)).state
    assert play(battle, UNION, orders).turn == "Sith"
    with pytest.raises(Refusal, match=f"{limits.UNITS} groups"):
        play(battle, UNION, "split Union 1 1 as Extra")


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"terrain": {"B2": "lava"}}, Refusal, "B2 has the terrain “lava”"),
        ({"terrain": {"J10": "water"}}, Refusal, "J10 is water"),
        ({"structure": [{"name": "Alpha", "type": "bunker", "at": "A1"}]}, Refusal, "“Alpha” is taken"),
        ({"structure": [{"name": "Fort", "type": "bunker", "at": "A21"}]}, Refusal, "A21"),
        ({"group": [{"side": "Hutts", "type": "AT-PT", "count": 1}]}, Refusal, "no side called “Hutts”"),
        ({"group": [{"side": "Sith", "type": "ATPT", "count": 1}]}, Refusal, "nearest is AT-PT"),
        ({"group": [{"side": "Sith", "type": "AT-PT", "count": 0}]}, FormatError, "group 1, count"),
        ({"movement": {"hover": {}}}, FormatError, "`hover`"),
        ({"defender": "union"}, Refusal, "different sides"),
        ({"rooms": {}}, FormatError, "`rooms`"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(change, error, words):
    with pytest.raises(error, match=words):
        begin([group("Alpha", "Droid Infantry", 5, at="J10")], [group("Guards", "AT-PT", 1, at="A1")], **change)


@pytest.mark.parametrize("rules", [GROUND, DECK], ids=lambda rules: rules.id)
def test_the_captain_can_take_over_from_a_random_player_at_any_point(rules):
    taken = 0
    for seed, setup in enumerate([*CONTRACTS[rules.id].setups.values()] * 3):
        table = Table(rules, seed)
        table.start(setup)
        player = RandomPlayer(table)
        for _ in range(12):
            for seat in rules.seats(table.state):
                orders = captain.orders(rules.view(table.state, Knowledge(frozenset([seat.side]))), [seat.key], seed)
                assert bool(orders) == seat.awaited
                taken += bool(orders and rules.play(table.state, [seat.key], orders, table.dice(), 0).events)
            player.move()
    assert taken > 20


def test_a_ship_with_no_strikes_left_is_neither_offered_nor_used():
    forces = [group("Alpha", "Droid Infantry", 33, at="A1")], [group("Tanks", "Tank Droid", 20, at="K10")]
    ship = {"name": "Avenger", "side": "Union", "turbolasers": 3}
    battle = begin(*forces, ship=[ship], options={"strikes_a_ship": 1})
    focus = battle.ships["Avenger"].id
    assert GROUND.preview(battle, UNION, "", 0, focus).offers[0].note.endswith("1 strike left")
    assert "bombard" in captain.orders(battle, UNION)
    battle = play(play(battle, UNION, "bombard K10 with Avenger\ndone"), SITH, "done")
    assert not offered(GROUND.preview(battle, UNION, "", 0, focus), "Bombard")
    assert "Avenger" not in GROUND.preview(battle, UNION, "done", 0).lines[0].note
    assert "bombard" not in captain.orders(battle, UNION)


def test_a_captain_keeps_its_ships_fire_off_its_own_troops():
    told = []

    class Heard(Fight):
        def _keep(self, step):
            told.extend(event.text for event in step.events)
            super()._keep(step)

    Heard.begin(GROUND, SCENARIOS["kestrel-pass"].setup, 0).finish()
    assert [text for text in told if "bombard" in text]
    assert not [text for text in told if "friendly fire" in text]
