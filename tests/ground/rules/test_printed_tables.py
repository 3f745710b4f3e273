"""Every row of the rules page's tables, played: the referee does what the page says."""

from math import floor

import pytest

from tests.support.battle_files import figures_in, play, rulebook_table

PAGE = "ground/battle/rulebooks/ground.md"
UNITS = rulebook_table(PAGE, "Unit")
UNIT_OF_KIND = {kind: name for name, *_, kind in UNITS}
RATINGS = rulebook_table(PAGE, "Kind")
MOVES = [
    (kind, move, terrain, speed)
    for terrain, *speeds in rulebook_table(PAGE, "Terrain")
    for (kind, move), speed in zip(RATINGS, speeds, strict=True)
]
STRUCTURES = rulebook_table(PAGE, "Structure")
GUN_TARGETS = {"Anti-infantry gun": "Droid Infantry", "Anti-vehicle gun": "Tank Droid", "Anti-air gun": "Fighter"}


def group(name, side, unit, at, count=12):
    return {"name": name, "side": side, "type": unit, "count": count, "at": at}


def battle(groups, posts, **more):
    reserves = [group("Reserve", "Sith", "Sith Warrior", "T20"), group("Staff", "Union", "Droid Infantry", "A20")]
    posts = [{"by": side, "orders": orders} for side, orders in posts]
    setup = {"rules": "ground", "attacker": "Union", "defender": "Sith", "group": [*groups, *reserves]}
    return play(setup | more | {"post": posts})


@pytest.mark.parametrize(("unit", "attack", "reach", "hp", "kind"), UNITS)
def test_g5_a_unit_deals_its_attack_as_far_as_its_range_and_no_farther(unit, attack, reach, hp, kind):
    groups = [
        group("Alpha", "Union", unit, "A1"),
        group("Near", "Sith", "Republic Walker", f"A{int(reach) + 1}"),
        group("Far", "Sith", "Republic Walker", f"A{int(reach) + 2}"),
    ]
    start, too_far, in_range = battle(groups, [("Union", "fire Alpha at Far"), ("Union", "fire Alpha at Near")])
    assert too_far.refusal.rule in ("G5", "G6")
    assert start.facts["Near.hp"] - in_range.facts["Near.hp"] == 12 * float(attack)
    assert start.facts["Alpha.hp"] == 12 * int(hp)


@pytest.mark.parametrize(("kind", "move", "terrain", "speed"), MOVES)
def test_g4_a_group_crosses_each_terrain_at_its_speed(kind, move, terrain, speed):
    groups = [group("Alpha", "Union", UNIT_OF_KIND[kind], "A1")]
    corridor = {"B1:S20": terrain}
    _, moved = battle(groups, [("Union", "move Alpha toward S1")], terrain=corridor)
    squares = floor(int(move) * sum(figures_in(speed)) / 100)
    assert moved.facts["Alpha.at"] == f"{'ABCDEF'[squares]}1"


@pytest.mark.parametrize(("name", "hp", "crew", "note"), STRUCTURES)
def test_g8_a_structure_stands_with_its_crew_until_its_hit_points_are_gone(name, hp, crew, note):
    (hit_points,) = figures_in(hp)
    groups = [
        group("Alpha", "Union", "Standard Infantry", "A1", count=int(hit_points) - 1),
        group("Bravo", "Union", "Standard Infantry", "A1", count=1),
    ]
    structure = {"name": "Works", "type": name.lower().replace(" ", "-"), "at": "A2"}
    posts = [("Union", "fire Alpha at Works"), ("Union", "fire Bravo at Works")]
    _, damaged, destroyed = battle(groups, posts, structure=[structure])
    assert (damaged.facts["Works.hp"], damaged.facts.get("Works crew.count", 0)) == (1, int(crew))
    assert (destroyed.facts["Works.hp"], destroyed.facts.get("Works crew.count", 0)) == (0, 0)


@pytest.mark.parametrize(("name", "note"), [(name, note) for name, *_, note in STRUCTURES if name in GUN_TARGETS])
def test_g10_a_gun_deals_its_attack_as_far_as_its_range_and_no_farther(name, note):
    attack, reach = map(int, figures_in(note))
    count = 12 if name == "Anti-air gun" else 100
    groups = [
        group("Near", "Union", GUN_TARGETS[name], f"A{reach + 1}", count),
        group("Far", "Union", GUN_TARGETS[name], f"A{reach + 2}", count),
    ]
    gun = {"name": "Battery", "type": name.lower().replace(" ", "-"), "at": "A1"}
    posts = [("Union", "done"), ("Sith", "fire Battery at Far"), ("Sith", "fire Battery at Near")]
    start, _, too_far, in_range = battle(groups, posts, structure=[gun])
    assert too_far.refusal.rule in ("G5", "G10")
    assert start.facts["Near.hp"] - in_range.facts["Near.hp"] == attack
