"""Whose turn it is (G1, D2), and how a battle ends (G14, D4, C8)."""

import pytest

from tests.support.contracts.ground import group
from tests.support.scenes import Scene

ALPHA = group("Alpha", "Droid Infantry", 500, side="Union", at="J10")
GUARDS = group("Guards", "Standard Infantry", 20, side="Sith", at="A1")
THUGS = group("Thugs", "Standard Infantry", 5, side="Hutts", at="T1")
BOTH_LOST = {"Command.holder": "Union", "Generator.holder": "Union"}


def three_sides(**setup):
    return Scene("ground_garrison", others=["Hutts"], group=[ALPHA, GUARDS, THUGS], **setup)


def where(scene):
    return scene.standing.label, scene.standing.awaiting, scene.awaited


def test_the_sides_deploy_and_then_take_turns_round_by_round():
    scene = Scene("ground", group=[ALPHA | {"at": ""}, GUARDS | {"at": ""}])
    assert scene.told == ["Union lands against Sith", "Sith is to deploy"]
    assert where(scene) == ("deployment", "its deployment", ["Sith"])
    assert scene.post("Sith", "deploy Guards at A1\ndone").says("Sith has deployed")
    assert where(scene.post("Union", "deploy Alpha at A20\ndone")) == ("round 1", "orders", ["Union"])
    assert scene.post("Union", "done").says("Union ends its turn")
    assert where(scene.post("Sith", "done")) == ("round 2", "orders", ["Union"])


def test_boarders_launch_and_cut_while_the_defender_deploys():
    scene = Scene("deck", group=[ALPHA | {"at": ""}, GUARDS | {"at": ""}])
    assert scene.says("Union sets out to board Sith")
    assert where(scene) == ("approach", "orders", ["Union", "Sith"])
    assert scene.post("Union", "launch").told == ["Union launches its shuttles"]
    assert scene.post("Union", "cut").awaited == ["Sith"]
    assert scene.expire()["Guards.at"] == "E3"
    assert scene.post("Union", "breach A1")["round"] == 1


def test_boarders_who_arrive_later_deploy_at_the_breach():
    scene = Scene("deck").post("Union", "launch").post("Union", "cut").post("Union", "breach A1\ndone")
    scene.join(side="Union", name="Late", type="Sith Warrior", count=1).post("Sith", "done")
    assert scene.expire()["Late.at"] == "A1"


def test_dead_defenders_do_not_keep_boarders_off_the_bridge():
    scene = Scene("deck").post("Union", "launch").post("Union", "cut").post("Union", "breach C1")
    scene.join(side="Sith", name="Watch", type="Sith Warrior", count=1, at="A5")
    assert scene.correct({"Marines.at": "D2"})["winner"] == ""
    assert scene.correct({"Guards.count": 0}).line("12 troops on the bridge").rule == "D4"


def test_a_side_that_surrenders_in_its_turn_loses_it_and_what_it_held_against_others():
    scene = three_sides().correct({"Thugs.inside": "Redoubt", "Guards.inside": "Redoubt"})
    assert scene.says("Hutts takes Redoubt")
    assert scene.post("Union", "done").post("Sith", "done").post("Hutts", "surrender")["turn"] == "Union"
    assert scene["Redoubt.holder"] == "Sith"


def test_nothing_changes_hands_once_only_one_side_is_left():
    scene = Scene("ground_garrison").post("Union", "split Alpha 5 as Bravo\nmove Bravo into Redoubt")
    assert scene.post("Sith", "surrender")["Redoubt.holder"] == "Sith"
    assert (scene.line("Union wins").rule, scene["countdown"]) == ("G14", 0)


def test_retaking_either_objective_is_enough():
    scene = Scene("ground_garrison").correct({"Command.holder": "Union"})
    assert (scene["countdown"], scene.says("the count is off")) == (0, False)
    assert scene.correct(BOTH_LOST)["countdown"] == 4
    assert scene.correct({"Command.holder": "Sith"}).says("the count is off")
    assert scene["countdown"] == 0


@pytest.mark.parametrize(("turn", "winner"), [("Union", "Union"), ("Sith", "Union"), ("Hutts", "Hutts")])
def test_with_both_objectives_destroyed_the_invader_whose_turn_it_is_wins(turn, winner):
    scene = three_sides()
    assert scene.says("Union and Hutts land against Sith")
    assert scene.correct({"turn": turn, "Command.hp": 0, "Generator.hp": 0})["winner"] == winner


def test_an_invader_who_is_out_of_the_fight_wins_nothing():
    scene = three_sides().post("Union", "surrender")
    assert scene.correct({"Command.hp": 0, "Generator.hp": 0})["winner"] == "Hutts"


def test_a_beaten_defender_is_taken_prisoner_and_a_beaten_invader_goes_home():
    scene = three_sides(structure=[]).end("Union")
    assert scene.told == ["The GM ends the battle as a win for Union"]
    fates = {name: (outcome.status, outcome.holder) for name, outcome in scene.outcomes.items()}
    assert fates == {"Union": ("fighting", "Union"), "Sith": ("surrendered", "Union"), "Hutts": ("withdrawn", "Hutts")}
    assert scene.settle().told == [
        "Union now holds the garrison",
        "Union lost nobody",
        "Sith lost nobody",
        "Union takes 20 Standard Infantry prisoner",
        "Hutts lost nobody",
    ]


@pytest.mark.parametrize(("winner", "holder"), [("Sith", "Sith"), ("", "Hutts")])
def test_an_invader_who_surrenders_is_the_winners_prisoner_and_free_if_there_is_none(winner, holder):
    outcomes = three_sides().post("Hutts", "surrender").end(winner).outcomes
    assert outcomes["Hutts"].holder == holder
    assert outcomes["Sith"].facts["survivors.Standard Infantry"] == 125


def test_an_agreed_draw_is_under_the_common_rule():
    assert Scene("ground").post("Union", "offer draw").post("Sith", "offer draw").line("is a draw").rule == "C6"


def test_the_defender_has_held_out_after_20_quiet_rounds():
    scene = Scene("ground")
    while not scene["winner"]:
        scene.expire()
    assert scene.says("for 20 rounds: Sith has held out, and wins")
    assert (scene["round"], scene.awaited) == (20, [])
