"""What the reports of initiative combat say, and to whom."""

import pytest

from battles.engine.events import EVERYONE, Knowledge, Weight
from tests.support.scenes import Scene, marks, throws

LAUNCH = "fire missile at Canterbury"


def test_a_hit_is_reported_with_its_check_its_defence_its_damage_and_its_critical():
    scene = Scene("initiative").resolve("Harrier", "fire pdc at Canterbury", gunnery=[60], defence=[33], subsystem=[2])
    assert scene.says("Round 1: Canterbury loses 5 hull")
    shot, defence, damage = (scene.line(words) for words in ("PDC at Canterbury, and hits", "fails to avoid", "does 5"))
    assert (throws(shot), throws(defence)) == ([(60, "hit")], [(33, "too late")])
    assert (shot.rule, damage.rule, marks(damage)) == ("I9", "I9", [("damage", "", "2", 5)])
    assert throws(scene.line("loses its PDC to a critical")) == [(2, "PDC")]
    assert scene.resolve("Harrier", "fire pdc at Canterbury", defence=[30]).says("Canterbury avoids it")
    assert scene.line("Round 2: no damage is done").rule == "C5"


def test_a_round_sums_up_every_ships_loss():
    scene = Scene("initiative").post("Harrier", "fire rail at Canterbury").post("Canterbury", "fire pdc at Harrier")
    assert scene.says("Round 1: Harrier loses 5 hull, Canterbury loses 10")


def test_the_surprise_round_is_named_as_such():
    scene = Scene("initiative", dice={"perception": [1, 100]})
    assert scene.says("Harrier makes out Canterbury on")
    assert scene.says("Canterbury makes out no enemy on")
    assert scene.says("begins with a surprise round")
    assert scene.standing.label == "surprise round"
    assert scene.post("Harrier", "hail Canterbury: Heave to.\nhold").line("Surprise round: no damage").rule == "I3"
    assert scene.says("Harrier hails Canterbury: “Heave to.”")
    assert (scene.standing.label, scene.step.sealed) == ("round 1", True)


@pytest.mark.parametrize(
    ("order", "endurance", "text", "mark"),
    [
        ("move to E6", 1, "moves from E5 to E6", [("move", "E5", "E6", 1)]),
        ("move to E7", 61, "burns 2 from E5 to E7, and its crew is strained", [("move", "E5", "E7", 2)]),
        ("move to G5", 60, "stays at E5, with its way blocked", []),
        ("open from Canterbury", 1, "moves from E5 to D5", [("move", "E5", "D5", 1)]),
    ],
)
def test_a_move_is_reported_and_drawn(order, endurance, text, mark):
    scene = Scene("initiative", change={"Canterbury": {"at": "F5"}}).resolve("Harrier", order, endurance=[endurance])
    assert f"Harrier {text}" in scene.told
    assert marks(scene.line(text)) == marks(scene.view()) == mark


@pytest.mark.parametrize(
    ("roll", "text", "weight"), [(50, "Harrier restores its rail", Weight.ROUTINE), (51, "fails to", Weight.DETAIL)]
)
def test_damage_control_is_reported(roll, text, weight):
    scene = Scene("initiative").correct({"Harrier.disabled": ["rail", "tubes"]})
    assert scene.told == ["The GM sets Harrier.disabled to “rail, tubes”"]
    assert scene.resolve("Harrier", "damage control rail", engineering=[roll]).line(text).weight == weight


def test_a_scan_tells_what_it_files():
    scene = Scene("initiative", dice={"perception": [100]})
    assert scene.resolve("Harrier", "scan", perception=[1]).says("scans, and files Canterbury")
    assert scene.resolve("Harrier", "scan", perception=[1]).says("scans, and learns nothing new")


def test_a_ship_that_is_found_is_announced_to_its_finders_and_to_all_once_every_side_has_it():
    scene = Scene("initiative", add=["Ghost", "Witness"])
    assert scene.resolve("Harrier", "scan", perception=[1]).line("Ghost is detected at E9").audience == ("Mars",)
    assert scene.resolve("Witness", "scan", perception=[1]).line("Ghost is detected at E9").audience is EVERYONE


@pytest.mark.parametrize(("roll", "result"), [(10, "hits"), (100, "misses")])
def test_a_missile_is_followed_from_its_launch_to_its_strike(roll, result):
    scene = Scene("initiative").resolve("Harrier", LAUNCH, gunnery=[50])
    assert scene.says("Harrier launches a missile at Canterbury, rated 60")
    assert not scene.expire().says("lost its target")
    scene.expire().expire(missile=[roll])
    assert marks(scene.line(f"missile {result} Canterbury")) == [("missile", "G5", "2", result == "hits")]
    assert [event.rule for event in scene.step.events if "does 20 damage" in event.text] == ["I15"] * (roll == 10)


@pytest.mark.parametrize(
    ("roll", "text", "weight"), [(60, "shoots down", Weight.ROUTINE), (61, "fires at and misses", Weight.DETAIL)]
)
def test_a_guard_is_reported(roll, text, weight):
    scene = Scene("initiative").resolve("Harrier", LAUNCH).resolve("Canterbury", "guard", gunnery=[roll])
    assert scene.line(f"Canterbury {text} Harrier’s missile at F5").weight == weight


@pytest.mark.parametrize(
    ("order", "facts", "why"),
    [
        (LAUNCH, {"Harrier.disabled": ["tubes"]}, "the tubes are disabled"),
        ("fire rail at Canterbury", {"Harrier.disabled": ["rail"]}, "it is disabled"),
        ("fire rail at Canterbury", {"Harrier.rail_hot": True}, "it fired last round"),
        ("move to E6", {"Harrier.disabled": ["drive"]}, "its drive is disabled"),
    ],
)
def test_an_order_that_has_become_impossible_is_skipped_with_the_reason(order, facts, why):
    scene = Scene("initiative").post("Harrier", order).correct(facts).expire()
    assert (scene.line(why).rule, scene["Harrier.strained"]) == ("C3", False)


@pytest.mark.parametrize(
    ("figures", "words"),
    [({"gunners": 0}, "Harrier has none"), ({"missiles": 1}, "has 1 missile left"), ({}, "has 4 missiles left")],
)
def test_a_salvo_that_is_too_large_is_refused_with_what_the_ship_has(figures, words):
    scene = Scene("initiative", change={"Harrier": {"gunners": 5} | figures})
    assert words in scene.refusal("Harrier", f"{LAUNCH} x5").reason


def test_only_its_own_side_hears_of_a_corrected_registry_or_sees_a_hidden_ships_marks():
    scene = Scene("initiative", add=["Ghost"]).correct({"Harrier.registry": ["Ghost"], "Harrier.hull": 60})
    assert [event.audience for event in scene.step.events] == [("Mars",), EVERYONE]
    scene.resolve("Ghost", "move to E10")
    assert (marks(scene.view("Belt")), marks(scene.view("Mars"))) == ([("move", "E9", "E10", 1)], [])


def fork(scene, side):
    return scene.rules.fork(scene.state, Knowledge(frozenset({side})))


def test_a_fork_keeps_what_its_side_knows_and_no_other_registry():
    scene = Scene("initiative", add=["Witness", "Ghost"]).resolve("Harrier", LAUNCH).post("Harrier", "hail Witness")
    scene.correct({"Harrier.registry": ["Witness"], "Canterbury.registry": ["Harrier"]}).post("Witness", "offer draw")
    twin = fork(scene, "Mars")
    assert twin.registries == {"1": ("Witness",), "2": (), "3": ()}
    assert (twin.missiles, twin.sealed, twin.draw_offers) == (scene.state.missiles, scene.state.sealed, ("Earth",))


def test_a_fork_keeps_a_missile_and_orders_that_name_every_ship_in_it():
    scene = Scene("initiative").resolve("Harrier", LAUNCH).post("Harrier", "hail Canterbury")
    assert fork(scene, "Mars").missiles == scene.state.missiles
    scene = Scene("initiative_boarders").post("Hunter", "send boarders to Raptor")
    assert fork(scene, "Blue").sealed == scene.state.sealed


def test_in_a_fork_of_a_surprise_round_an_enemy_is_aware_if_it_has_anybody_in_sight():
    scene = Scene("initiative", dice={"perception": [1, 100]})
    assert fork(scene, "Mars").aware == ("1",)
    scene = Scene("initiative", dice={"perception": [1]})
    assert fork(scene, "Mars").aware == ("1", "2")
    assert fork(scene.post("Harrier", "hold"), "Mars").sealed.keys() == {"1"}


def test_a_fork_does_not_tell_that_an_enemy_is_secretly_aware():
    scene = Scene(
        "initiative", add=["Witness"], change={"Witness": {"stealth": 90}}, dice={"perception": [10, 10, 100]}
    )
    assert (scene["Canterbury.aware"], fork(scene, "Mars").aware) == (True, ("1",))


def test_a_win_resolves_no_round():
    assert Scene("initiative").post("Canterbury", "surrender").told == ["Canterbury surrenders", "Mars wins"]
