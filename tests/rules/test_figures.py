"""The tables of the rules pages are the tables that the referee uses."""

import re
from pathlib import Path

import pytest

from ground.rules.tables import MOVEMENT, STRUCTURES, UNITS, Terrain
from ships.rules.tiles.gunnery import DRIFT
from ships.rules.tiles.parts import class_of
from spacewars.commands.referee import RULE_SETS

ROOT = Path(__file__).parents[2]
GROUND, TILES = "ground/battle/rulebooks/ground.md", "ships/tiles/rulebook.md"


def table(page, heading):
    """The rows under the row that starts so."""
    lines = (ROOT / page).read_text(encoding="utf-8").partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:] if "|" in line]


def figures(*cells):
    return [
        float(found.replace(",", "")) for found in re.findall(r"\d[\d,.]*(?<!,)", " ".join(cells).replace("–", "0"))
    ]


def test_g5_the_units():
    listed = {name: [*figures(*cells), kind] for name, *cells, kind in table(GROUND, "Unit")}
    assert listed == {unit.name: [unit.attack, unit.range, unit.hp, unit.kind] for unit in UNITS.values()}


def test_g4_the_movement_table():
    listed = {kind: figures(*cells) for kind, *cells in table(GROUND, "Kind")}
    assert listed == {kind: [row.move, *map(row.percent, Terrain)] for kind, row in MOVEMENT.items()}


def test_g8_and_g10_the_structures():
    rows = table(GROUND, "Structure")
    listed = {name.lower(): figures(hp, crew, note * ("attack" in note)) for name, hp, crew, note in rows}
    assert listed == {
        item.label: [item.hp, item.crew] + [item.attack, item.range] * item.is_gun for item in STRUCTURES.values()
    }


def test_t1_each_class_starts_at_its_count():
    rows = table(TILES, "Class")
    assert len(rows) == 9
    for name, tiles, _ in rows:
        (least,) = figures(tiles)
        assert class_of(least - 1) != class_of(least) == name


def test_t8_the_drift_table():
    ((_, *moves),) = table(TILES, "d10")
    left = [0 if move == "none" else int(move[0]) * (1 if "left" in move else -1) for move in moves]
    assert dict(enumerate([*left[:3], *[left[3]] * 4, *left[4:]], 1)) == DRIFT


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        ("power", {"hit": 20, "escape": 20, "survival": 20}),
        ("tiles", {"skill": 10, "gunnery": 10, "drift": 10, "ram": 10}),
        ("initiative", {"perception": 100, "gunnery": 100, "initiative": 10, "damage": 10, "burn": 6}),
    ],
)
def test_the_dice(rules, dice):
    """The contract holds each roll to these."""
    assert dice.items() <= RULE_SETS[rules].dice.items()
