"""What makes a map a full garrison (G8)."""

import pytest

from ground.rules.armoury import STOCK_ARMOURY
from ground.rules.garrison import garrison_faults

FULL = {"A1": "command-center", "B1": "power-generator", "C1": "bunker", "D1": "bunker", "E1": "bunker"}


def faults(change=None, sdf=2, terrain=None, more=()):
    sites = [*(FULL | (change or {})).items(), *more]
    structures = [{"name": f"No {n}", "type": kind, "at": at} for n, (at, kind) in enumerate(sites, 1) if kind]
    found = garrison_faults(terrain or {}, "A20:B20", structures, sdf, STOCK_ARMOURY)
    return [(fault.square, fault.reason) for fault in found]


def test_a_garrison_needs_a_shield_from_sdf_3_and_gun_control_only_for_guns():
    assert faults() == []
    assert faults({"F1": "shield-generator", "G1": "gun-control"}, sdf=3) == []
    assert faults(sdf=3) == [("", "At SDF 3 a garrison has one shield generator, and this has none")]
    assert faults({"F1": "anti-air-gun"}) == [("", "A garrison with guns has one gun control, and this has none")]


def test_a_garrison_has_three_bunkers():
    assert faults({"E1": ""}) == [("", "A garrison has three bunkers, and this has 2")]


@pytest.mark.parametrize("kind", ["command-center", "power-generator", "bunker", "shield-generator", "gun-control"])
def test_one_too_many_is_found_on_its_square(kind):
    ((square, reason),) = faults({"F1": "gun-control", "G1": kind})
    assert square == "G1"
    assert reason.endswith("so No 7 at G1 is one too many")


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        ({"change": {"E1": ""}, "more": [("A1", "bunker")]}, ("A1", "No 6 at A1 shares its square with No 1")),
        ({"change": {"E1": "", "A20": "bunker"}}, ("A20", "No 6 at A20 is in the landing zone")),
        ({"terrain": {"A1": "water"}}, ("A1", "No 1 at A1 stands in water, where infantry cannot go")),
        ({"terrain": {"A20:B20": "water"}}, ("A20", "Infantry cannot stand anywhere in the landing zone at A20")),
        (
            {"change": {"E1": "", "T1": "bunker"}, "terrain": {"S1:S20": "water"}},
            ("T1", "Infantry cannot walk from the landing zone to No 6 at T1"),
        ),
    ],
)
def test_each_structure_stands_alone_where_infantry_can_walk_to_it(fault, found):
    assert faults(**fault) == [found]
