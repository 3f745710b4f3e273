"""Every row of the tile rules' tables, played: the referee does what the page says."""

import textwrap

import pytest

from tests.support.battle_files import figures_in, play, rulebook_table
from tests.support.contracts.tiles import GUNBOAT

PAGE = "ships/tiles/rulebook.md"
HULK = "HHHHHHH\nHHHHHHH\nHHHBHHH\nHHNRMHH\nHHHEHHH"


def duel(design, posts=()):
    ships = [GUNBOAT, {"name": "Hulk", "side": "Klingon", "design": design}]
    return play({"rules": "tiles", "dice": {"gunnery": [1], "skill": [5]}, "ship": ships, "post": list(posts)})


def class_with(tiles):
    bow = "\n".join(reversed(textwrap.wrap("H" * (tiles - 9), 20)))
    (mustered,) = duel(f"{bow}\nHBH\nNRM\nHEH")
    assert mustered.refusal is None
    return mustered.facts["Hulk.class"]


@pytest.mark.parametrize(("name", "tiles", "stock"), rulebook_table(PAGE, "Class")[2:])
def test_t1_a_ship_musters_in_a_class_from_its_first_count_of_tiles(name, tiles, stock):
    (least,) = figures_in(tiles)
    assert class_with(int(least) - 1) != class_with(int(least)) == name


@pytest.mark.parametrize(("roll", "column"), list(enumerate([0, 1, 2, 3, 3, 3, 3, 4, 5, 6], 1)))
def test_t8_a_shot_drifts_as_the_table_says(roll, column):
    ((_, *drifts),) = rulebook_table(PAGE, "d10")
    lanes = int(sum(figures_in(drifts[column])))
    lane = "ABCDEFG"[3 + lanes if "left" in drifts[column] else 3 - lanes]
    shot = {"by": "Vigil", "orders": "fire C1 at Hulk lane D", "dice": {"drift": [roll]}}
    *_, resolved = duel(HULK, [{"by": "Hulk", "orders": "hold"}, shot])
    assert resolved.facts["Hulk.lost"] == [f"{lane}1"]
