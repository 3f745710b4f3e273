"""Fire, bombardment and structures (G5 to G13), and how they are reported."""

import pytest

from battles.engine.events import Weight
from tests.support.contracts.ground import group
from tests.support.scenes import Scene


def union(name, count, unit="Droid Infantry", at="J10"):
    return group(name, unit, count, side="Union", at=at)


def sith(name, count, unit="Standard Infantry", **place):
    return group(name, unit, count, side="Sith", **(place or {"at": "J9"}))


@pytest.mark.parametrize(
    ("firers", "result", "weight"),
    [
        (1, "kills 0 of 3, leaving a wound of 1", Weight.ROUTINE),
        (3, "kills 1 of 3, leaving a wound of 1", Weight.NOTABLE),
        (6, "kills 3 of 3", Weight.NOTABLE),
        (7, "kills 3 of 3, leaving a wound of 1", Weight.NOTABLE),
        (10, "kills 3 of 3, and 2 of Second", Weight.NOTABLE),
    ],
)
def test_a_shot_is_reported_with_what_passes_to_other_groups(firers, result, weight):
    scene = Scene("ground", group=[union("Alpha", firers, "Standard Infantry"), sith("First", 3), sith("Second", 9)])
    scene.post("Union", "fire Alpha at First")
    assert (scene.told[0], scene.line("fires").weight) == (f"Alpha fires {firers} at First and {result}", weight)
    assert scene.says("First is eliminated") == (firers >= 6)
    assert scene["First.hp"] + scene["Second.hp"] == 24 - firers


def test_a_shot_that_kills_exactly_leaves_no_wound_to_tell_of():
    scene = Scene("ground", group=[union("Alpha", 3, "Standard Infantry"), sith("First", 9)]).correct({"First.hp": 17})
    assert scene.post("Union", "fire Alpha at First").told == ["Alpha fires 3 at First and kills 2 of 9"]


def test_a_group_that_is_gone_or_has_not_landed_is_no_target():
    scene = Scene("ground").join(**group("Late", "AT-PT", 1, side="Sith")).correct({"Reserve.count": 0})
    assert scene.refusal("Union", "fire Alpha at Reserve").reason == "Reserve is not on the map any more"
    assert scene.refusal("Union", "fire Alpha at Late").reason == "Late is not on the map"


def test_a_structure_is_battered_and_then_falls_on_those_inside():
    scene = Scene("ground_garrison").correct({"Control.hp": 100})
    assert scene.preview("Union", "fire Alpha at Command").lines[0].note == "fires 750 at Command (HP 5,000 → 4,250)"
    assert scene.post("Union", "fire Alpha at Control").told == [
        "Alpha fires 750 at Control (HP 100 → 0)",
        "Control at I10 is destroyed, with the 30 inside",
        "Control crew is eliminated",
        "Control’s loss disables every gun",
    ]


def test_a_strike_is_reported_with_its_area_its_friendly_fire_and_what_the_shield_spares():
    scene = Scene("ground_garrison").post("Union", "bombard J10 with Avenger")
    assert scene.told[:2] == [
        "Avenger bombards H8 to L12 for 100, and kills 0 of the enemy and hits 3 enemy structures; "
        "friendly fire hits Alpha, killing 50",
        "Sith’s shield spares I9, J9 and K9",
    ]


@pytest.mark.parametrize(("centre", "area"), [("A1", "A1 to C3"), ("T20", "R18 to T20")])
def test_a_strike_in_a_corner_stops_at_the_edge(centre, area):
    scene = Scene("ground_garrison").post("Union", f"bombard {centre} with Aven")
    assert scene.told == [f"Avenger bombards {area} for 100, and kills 0 of the enemy"]


@pytest.mark.parametrize(("hp", "kills"), [(100, 20), (101, 0)])
def test_a_strike_counts_those_inside_only_if_the_structure_falls(hp, kills):
    scene = Scene("ground_garrison").correct({"Redoubt.hp": hp}).post("Union", "bombard J13 with Avenger")
    assert scene.says(f"kills {kills} of the enemy and hits 1 enemy structure")
    assert scene["Guards.count"] == 20 - kills


def test_a_bunker_holds_20_of_a_side_in_all_its_groups():
    scene = Scene("ground_garrison").post("Union", "split Alpha 19 as Bravo\nmove Bravo into Redoubt")
    assert "room for 1," in scene.refusal("Union", "split Alpha 2 as Two\nmove Two into Redoubt").reason
    scene.post("Union", "split Alpha 1 as One\nmove One into Redoubt")
    assert "room for 0," in scene.refusal("Union", "split Alpha 1 as Two\nmove Two into Redoubt").reason


def test_gun_control_hands_over_the_guns_and_nothing_else():
    scene = Scene("ground_garrison").correct({"Control.holder": "Union"})
    assert [scene[f"{name}.holder"] for name in ("Battery", "Redoubt", "Command")] == ["Union", "Sith", "Sith"]
    assert scene.says("Union gains every gun")
    assert not Scene("ground_garrison").correct({"Battery.hp": 0, "Control.holder": "Union"}).says("gains every gun")


def test_a_guns_old_crew_retakes_it_only_when_the_last_intruder_is_gone():
    scene = Scene("ground_garrison").correct({"Control.holder": "Union"})
    scene.post("Union", "split Alpha 1 as One\nsplit Alpha 1 as Two\nmove One into Battery\nmove Two into Battery")
    assert scene.correct({"One.count": 0})["Battery.holder"] == "Union"
    assert scene.correct({"Two.count": 0})["Battery.holder"] == "Sith"


def test_a_gun_fires_in_the_first_turn_of_a_battle():
    scene = Scene("ground_garrison").post("Union", "done").post("Sith", "fire Battery at Alpha")
    assert scene["Alpha.count"] == 475
