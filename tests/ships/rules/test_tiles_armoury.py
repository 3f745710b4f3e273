"""What the worked cases cannot say of a tile battle's armoury: its words, its controls, and older states."""

import json

import pytest

from battles.engine.dice import Dice
from battles.engine.errors import FormatError
from battles.engine.events import Knowledge
from battles.engine.storage import dump_state, load_state
from ships.rules.tiles.rule_set import TILES
from ships.tiles.controls import shortcuts
from tests.support.contracts.tiles import ARMOURY, TILE_DUEL

FIXED = {"skill": [5], "gunnery": [1], "drift": [5], "intercept": [10]}


def begun(armoury):
    state = TILES.start({"armoury": armoury, "ship": TILE_DUEL}, Dice(b"", 0, FIXED)).state
    return state, [seat.key for seat in TILES.seats(state) if seat.side == "Blue"]


def test_controls_and_reports_use_the_battles_words_and_figures():
    state, seats = begun(ARMOURY)
    preview = TILES.preview(state, seats, "", 0)
    assert {offer.label: offer.note for offer in preview.offers}["Turbolaser C1"] == "2 damage"
    (fire_all,) = shortcuts(preview)
    orders = fire_all.line("5")
    assert (orders.count("fire C1"), orders.count("fire D1")) == (2, 1)

    sealed = TILES.play(state, seats, orders, Dice(b"", 1), 0).state
    report = " ".join(event.text for event in TILES.expire(sealed, Dice(b"", 2, FIXED), 0).events)
    for words in ("Vigil’s turbolaser C1, aimed at", "flak battery stops 0", "hypermatter core B5 explodes"):
        assert words in report


def test_the_computer_fires_every_shot_that_the_armoury_gives():
    state, seats = begun(ARMOURY)
    orders = TILES.captain(TILES.view(state, Knowledge(frozenset({"Blue"}))), seats, 0, 0).splitlines()
    assert {line.split()[1]: line.endswith("x2") for line in orders if line.startswith("fire")} == {
        "A1": False,
        "C1": True,
        "D1": False,
        "E1": False,
    }


@pytest.mark.parametrize(
    ("armoury", "says"),
    [
        ({"weapons": {"B": {}}}, "no such weapon"),
        ({"weapons": {"L": {"damage": 0}}}, "armoury, weapons, l, damage: expected"),
        ({"components": {"R": {"attempts": 9}}}, "unknown field `attempts`"),
    ],
)
def test_a_bad_armoury_is_refused_by_its_key(armoury, says):
    with pytest.raises(FormatError, match=says):
        begun(armoury)


def test_a_state_of_format_1_has_the_stock_armoury():
    state, seats = begun({})
    state = TILES.play(state, seats, "fire C1 at Red Rover lane 3", Dice(b"", 1), 0).state
    old = json.loads(dump_state(TILES, state))["state"]
    assert old.pop("armoury") == {}
    assert load_state(TILES, json.dumps({"format": 1, "state": old}).encode()) == state


@pytest.mark.parametrize(
    ("table", "key", "field", "most"),
    [
        ("weapons", "L", "damage", 10),
        ("weapons", "L", "shots", 6),
        ("weapons", "L", "splash", 2),
        ("systems", "P", "attempts", 10),
    ],
)
def test_a_figure_may_go_up_to_its_limit(table, key, field, most):
    assert begun({table: {key: {field: most}}})
    with pytest.raises(FormatError, match=field):
        begun({table: {key: {field: most + 1}}})
