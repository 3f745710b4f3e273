"""Terrain, movement and structures as a setup's data."""

import msgspec
import pytest

from battles.engine.errors import FormatError
from battles.engine.storage import dump_state, load_state
from ground.rules.armoury import read_armoury
from ground.rules.rule_set import GROUND
from ground.rules.tables import Kind
from tests.ground.rules.test_ground import OBJECTIVES, UNION, begin, play
from tests.support.contracts.ground import group

FORMAT_1_MOVEMENT = {
    kind: dict(zip(["move", "clear", "light-forest", "heavy-forest", "hills", "water"], row, strict=True))
    for kind, row in {
        "infantry": (2, 100, 100, 50, 50, 0),
        "walker": (1.5, 100, 75, 50, 75, 70),
        "wheeled": (4, 100, 50, 0, 50, 0),
        "repulsor": (5, 100, 50, 0, 75, 100),
        "air": (2, 100, 100, 100, 100, 100),
    }.items()
}


def walkers(**setup):
    return begin([group("Alpha", "AT-PT", 1, at="A1")], [group("Staff", "Sith Warrior", 1, at="T20")], **setup)


def stored(battle):
    return msgspec.json.decode(dump_state(GROUND, battle))


def test_a_state_of_format_1_upgrades_with_its_table_and_its_progress():
    start = walkers(movement={"walker": {"move": 1.5, "water": 70}}, terrain={"B1:T19": "water"})
    battle = play(start, UNION, "move Alpha along B1 C1")
    old = stored(battle)["state"] | {"movement": FORMAT_1_MOVEMENT}
    del old["armoury"]
    assert (old["groups"]["Alpha"]["spent"], old["groups"]["Alpha"]["progress"]) == (63, 3)  # in format 1's ticks
    assert load_state(GROUND, msgspec.json.encode(stored(battle) | {"format": 1, "state": old})) == battle


def test_a_state_stores_only_what_is_changed():
    assert stored(walkers(armoury={"terrain": {"hills": {"walker": 75}}}))["state"]["armoury"] == {}


def test_a_state_keeps_exact_costs_among_many_awkward_percentages():
    primes = [101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157]
    kinds = {f"ice {percent}": {"walker": percent} for percent in primes}
    battle = play(walkers(armoury={"terrain": kinds}, terrain={"B1": "Ice 157"}), UNION, "move Alpha toward T1")
    assert load_state(GROUND, dump_state(GROUND, battle)) == battle


def test_the_computer_goes_round_what_it_cannot_cross_at_its_own_speed():
    strider = {"name": "Strider", "attack": 5, "range": 0, "hp": 25, "kind": "walker", "move": 9}
    setup = {"unit": [strider], "structure": OBJECTIVES, "terrain": {"B15:T15": "lava"}}
    battle = begin([group("Alpha", "Strider", 9, at="F16")], [], armoury={"terrain": {"lava": {"walker": 0}}}, **setup)
    moved = play(battle, UNION, GROUND.captain(battle, UNION, 0, 0))
    assert int(moved.groups["Alpha"].at[1:]) < 15


def test_a_terrain_with_no_letter_takes_a_free_one():
    terrains = read_armoury({"terrain": {"sand": {}, "snow": {"mark": "s"}, "雪": {}}}).terrain
    assert {key: terrain.mark for key, terrain in terrains.items()} == {"sand": "A", "snow": "S", "雪": "B"}


@pytest.mark.parametrize(
    ("armoury", "words"),
    [
        ({"weather": {}}, "unknown field `weather`"),
        ({"terrain": {"snow": {"look": "plaid"}}}, "snow, look: unknown value"),
        ({"terrain": {"snow": {"walker": 1001}}}, "snow, walker"),
        ({"terrain": {"lava": {"mark": "L"}}}, "“L” already stands for light-forest; A is free"),
        ({"terrain": {"snow": {"mark": "Z"}}}, "one letter, from A to Y"),
        ({"terrain": {"hills": {"mark": "M"}}}, "keeps its mark"),
        ({"terrain": {f"ice {number}": {} for number in range(22)}}, "every letter is taken"),
        ({"movement": {"walker": {"name": "strider"}}}, "walker, name"),
        ({"structure": {"castle": {}}}, "no such structure"),
        ({"structure": {"bunker": {"attack": 5}}}, "only a gun"),
        ({"structure": {"bunker": {"crew": 5}}}, "no crew"),
        ({"structure": {"anti-air-gun": {"crew": 6}}}, "a crew of 5"),
    ],
)
def test_a_bad_armoury_is_refused_by_its_key(armoury, words):
    with pytest.raises(FormatError, match=words):
        walkers(armoury=armoury)


def test_a_new_terrain_is_100_percent_for_all_and_a_gun_may_keep_its_full_crew():
    armoury = read_armoury({"terrain": {"moor": {}}, "structure": {"anti-air-gun": {"hp": 1}}})
    assert {armoury.terrains["moor"].percent(kind) for kind in Kind} == {100}
    assert armoury.structures["anti-air-gun"].crew == 5
