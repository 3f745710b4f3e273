"""Routes, progress and merging (G3, G4, D3), and how a move is reported."""

import pytest

from battles.engine.events import Weight
from tests.support.contracts.ground import group
from tests.support.scenes import Scene, marks

BUNKER = [{"name": "Redoubt", "type": "bunker", "at": "J9"}]
WOODS = {"A1:T7": "heavy-forest"}


def field(unit="AT-PT", count=2, enemy="T20", **setup):
    groups = [
        group("Alpha", unit, count, side="Union", at="J10"),
        group("Picket", "Standard Infantry", 9, side="Sith", at=enemy),
    ]
    return Scene("ground", group=groups, **setup)


def next_turn(scene):
    return scene.post("Union", "done").post("Sith", "done")


@pytest.mark.parametrize(
    ("order", "enemy", "text"),
    [
        ("to J9", "T20", "from J10 to J9 (move 1 of 3)"),
        ("to J8", "T20", "from J10 to J8 by J9 (move 2 of 3)"),
        ("to M10", "T20", "from J10 to M10 by K10 and L10 (move 3 of 3)"),
        ("toward J1", "T20", "from J10 to J8 by J9, 0.5 of the way into J7 (move 3 of 3)"),
        ("to J9", "J9", "from J10 to J9 (move 1 of 3), and halts among the enemy"),
        ("along J9 J8 K8", "J8", "from J10 to J8 by J9 (move 2 of 3), and halts among the enemy"),
        ("along J10 J9", "J10", "from J10 to J9 (move 1 of 3)"),
        ("along J9 J10", "T20", "from J10 to J10 by J9 (move 2 of 3)"),
    ],
)
def test_a_move_is_reported_with_its_way_and_its_cost(order, enemy, text):
    scene = field(enemy=enemy, terrain=WOODS).post("Union", f"move Alpha {order}")
    assert scene.told == [f"Alpha moves {text}"]
    assert (scene.line("moves").rule, scene.line("moves").weight) == ("G4", Weight.ROUTINE)


def test_entering_and_leaving_cost_nothing_more_and_no_enemy_outside_halts_them():
    scene = field("Droid Infantry", enemy="J9", structure=BUNKER).post("Union", "move Alpha into Redoubt")
    assert scene.told == ["Alpha moves from J10 into Redoubt at J9 (move 1 of 2)", "Union takes Redoubt at J9"]
    assert (scene.line("moves").rule, scene.line("moves").weight) == ("G7", Weight.NOTABLE)
    assert next_turn(scene).post("Union", "move Alpha to J9").told == ["Alpha leaves Redoubt at J9"]
    assert scene["Alpha.inside"] == ""
    assert next_turn(scene).post("Union", "move Alpha into Redoubt").told == ["Alpha enters Redoubt at J9"]


def test_a_squadron_pays_for_each_part_of_its_move_and_is_told_what_is_left():
    squadron = group("Red", "Fighter", 12, side="Union", at="C3")
    scene = Scene("ground").join(**squadron).post("Union", "move Red to C4")
    assert scene.refusal("Union", "move Red to C6").reason.endswith("it has a move of 1 left")
    assert scene.post("Union", "move Red to C5").told == ["Red moves from C4 to C5 (move 1 of 2)"]


def test_a_move_that_is_too_long_is_refused_for_its_length_or_for_a_wall():
    scene = field(terrain=WOODS)
    assert scene.refusal("Union", "move Alpha to J7").reason.endswith("it has a move of 3")
    scene = Scene("deck").post("Union", "launch").post("Union", "cut").post("Union", "breach C1")
    assert scene.refusal("Union", "move Marines to E1").rule == "D3"
    assert scene.refusal("Union", "move Marines to C4").rule == "G4"


def test_a_way_cannot_begin_and_end_where_the_group_stands():
    assert field().refusal("Union", "move Alpha along J10").reason == "J10 is not next to J10"


def test_progress_pays_only_for_the_first_step_of_the_next_move():
    scene = next_turn(field(terrain=WOODS).post("Union", "move Alpha toward J1"))
    assert scene.facts("Alpha", "at", "progress") == ("J8", 0.5)
    assert scene.post("Union", "move Alpha to J6").facts("Alpha", "at", "progress") == ("J6", 0)
    scene = next_turn(field(terrain=WOODS).post("Union", "move Alpha toward J1"))
    assert scene.post("Union", "move Alpha along K8 J7").says("to J7 by K8 (move 3 of 3)")


def test_progress_into_a_square_makes_it_the_cheapest_way():
    scene = field(terrain=WOODS).post("Union", "move Alpha along J9 J8 K7")
    assert next_turn(scene).post("Union", "move Alpha to J6").says("by K7")


def test_a_corrected_place_wipes_out_progress():
    scene = field(terrain=WOODS).post("Union", "move Alpha toward J1").correct({"Alpha.at": "K8"})
    assert scene["Alpha.progress"] == 0


@pytest.mark.parametrize("goal", ["J7", "J1"])
def test_toward_goes_round_the_enemy_even_to_the_nearest_square_that_can_be_reached(goal):
    scene = field(enemy="J9", terrain={"A1:T6": "water"})
    assert scene.post("Union", f"move Alpha toward {goal}")["Alpha.at"] == "J7"


@pytest.mark.parametrize("goal", ["J7", "J1"])
def test_with_no_way_round_toward_goes_up_to_the_enemy(goal):
    scene = field(enemy="J9", terrain={"A1:T6": "water", "A9:I9": "water", "K9:T9": "water"})
    assert scene.post("Union", f"move Alpha toward {goal}")["Alpha.at"] == "J9"


def test_neither_fighters_nor_the_dead_halt_a_move():
    scene = field(count=20, enemy="J9").join(**group("Red", "Fighter", 12, side="Sith", at="J8"))
    scene.join(**group("Reserve", "AT-PT", 1, side="Sith", at="T20"))
    assert scene.post("Union", "fire Alpha at Picket\nmove Alpha along J9 J8 J7")["Alpha.at"] == "J7"


@pytest.mark.parametrize(
    ("bravo", "progress"), [("J9 J8 J7", 0.5), ("I9 J8 J7", 1 / 3), ("J9 K9 J8 J7", 0), ("J9 J8 K7", 0)]
)
def test_a_merged_group_keeps_only_the_progress_that_both_had(bravo, progress):
    orders = f"split Alpha 1 as Bravo\nmove Alpha along J9 J8 J7\nmove Bravo along {bravo}\nmerge Bravo into Alpha"
    assert field(terrain=WOODS | {"I9": "light-forest"}).post("Union", orders)["Alpha.progress"] == progress


def test_a_merged_group_has_spent_what_either_had_and_its_wounds_add_up():
    scene = field(count=4, enemy="J9").post("Union", "split Alpha 1 as Bravo\nfire Bravo at Picket")
    scene.correct({"Alpha.hp": 60, "Bravo.hp": 10}).post("Union", "merge Bravo into Alpha")
    assert scene.told == ["Bravo merges into Alpha, making 3, as their wounds add up to a loss"]
    assert scene["Alpha.hp"] == 70
    assert scene.refusal("Union", "fire Alpha at Picket").rule == "G2"
    assert scene.refusal("Union", "move Bravo to A1").reason == "There is nothing left of Bravo"


def test_groups_merge_only_in_one_place_and_up_to_a_million():
    scene = field(count=1_000_000).post("Union", "split Alpha 1 as Bravo")
    assert scene.refusal("Union", "move Bravo to J9\nmerge Bravo into Alpha").reason.startswith("Bravo (J9) and Alpha")
    assert scene.post("Union", "merge Bravo into Alpha").told == ["Bravo merges into Alpha, making 1,000,000"]


def test_a_name_that_is_split_off_can_be_used_at_once_and_leaves_the_others_as_they_were():
    scene = field(count=3).post("Union", "split Alpha 1 as Élan\nsplit Alpha 1 as Bravo\nmove elan to J9")
    assert scene["Élan.at"] == "J9"


def test_the_map_keeps_the_marks_of_the_last_turn_that_made_any():
    scene = field(enemy="J7").post("Union", "move Alpha to J8").post("Union", "fire Alpha at Picket")
    assert marks(scene.line("fires")) == [("shot", "J8", "J7", 5)]
    assert marks(scene.post("Union", "done").state) == [("move", "J10 J9 J8", "J8", 0), ("shot", "J8", "J7", 5)]
    assert marks(scene.post("Sith", "move Picket to J6").state) == [("move", "J7 J6", "J6", 0)]
