"""Initiative combat at the edges of its rules: limits, reinforcements, corrections and endings."""

import pytest

from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from ships.rules.initiative.muster import assemble
from tests.support.scenes import Scene

LAUNCH = "fire missile at Canterbury"
LATE = {"name": "Late", "side": "Belt", "hull": 10, "at": "T1"}
SURPRISED = {"perception": [1, 100]}


@pytest.mark.parametrize(("at", "hull"), [("F5", 55), ("G5", 60)])
def test_only_an_adjacent_ship_has_no_defence(at, hull):
    scene = Scene("initiative", change={"Canterbury": {"at": at}})
    assert scene.resolve("Harrier", "fire pdc at Canterbury", defence=[1])["Canterbury.hull"] == hull


def test_a_roll_of_100_on_the_defence_is_a_critical():
    scene = Scene("initiative").resolve("Harrier", "fire pdc at Canterbury", defence=[100])
    assert scene["Canterbury.disabled"] == ["drive"]


@pytest.mark.parametrize(("order", "roll", "winner"), [(LAUNCH, 60, ""), (LAUNCH, 61, "draw"), ("guard", 1, "draw")])
def test_an_offer_of_a_draw_lapses_with_a_launch_and_not_with_a_guard_or_a_missile_that_stays(order, roll, winner):
    scene = Scene("initiative").post("Harrier", "offer draw").resolve("Harrier", order, gunnery=[roll])
    assert scene.post("Canterbury", "offer draw")["winner"] == winner


@pytest.mark.parametrize(("kestrel", "left"), [("K5", "F5"), ("J5", "F5"), ("L5", "K5")])
def test_a_guard_takes_the_nearest_missile_and_of_two_as_near_the_one_aimed_at_it(kestrel, left):
    scene = Scene(
        "initiative_weapons", add=["Kestrel", "Tinker"], change={"Kestrel": {"at": kestrel}, "Tinker": {"at": "T5"}}
    )
    scene.post("Harrier", "fire missile at Tinker").resolve("Kestrel", LAUNCH).resolve("Canterbury", "guard")
    assert scene["missiles"] == [left]


def test_100_gunners_may_take_orders():
    scene = Scene("initiative", change={"Harrier": {"gunners": 101}})
    assert scene.post("Harrier", "guard x100").refusal("Harrier", "guard x101").rule == "I8"


def test_a_withdrawal_is_a_move_of_the_surprise_round():
    scene = Scene("initiative", change={"Harrier": {"at": "A5"}}, dice=SURPRISED)
    assert scene.post("Harrier", "withdraw")["Harrier.status"] == "withdrawn"


def test_damage_control_is_not_rolled_for_what_the_gm_has_restored():
    scene = Scene("initiative").correct({"Harrier.disabled": ["rail"]}).post("Harrier", "damage control rail")
    assert not scene.correct({"Harrier.disabled": []}).expire().says("restore")


@pytest.mark.parametrize(("dice", "seen"), [({}, True), (SURPRISED, False)])
def test_a_ship_without_stealth_that_joins_or_comes_back_is_in_plain_sight_from_round_1(dice, seen):
    scene = Scene("initiative", dice=dice).join(**LATE)
    assert ("Late" in scene["Harrier.contacts"]) == seen
    assert ("Late" in scene.leave("Late").back("Late")["Harrier.contacts"]) == seen


@pytest.mark.parametrize(("ready", "stealth", "awaited"), [(True, 30, False), (True, 0, True), (False, 30, True)])
def test_a_hidden_newcomer_holds_if_its_side_was_ready(ready, stealth, awaited):
    scene = Scene("initiative").post("Canterbury" if ready else "Harrier", "hold").join(**LATE, stealth=stealth)
    assert ("Late" in scene.awaited) == awaited


def test_a_ship_comes_back_to_its_own_square_if_it_is_free_or_else_beside_it():
    scene = Scene("initiative").leave("Canterbury")
    with pytest.raises(Refusal, match="cannot leave"):
        scene.leave("Canterbury")
    assert scene.back("Canterbury")["Canterbury.at"] == "H5"
    assert scene.leave("Canterbury").correct({"Harrier.at": "H5"}).back("Canterbury")["Canterbury.at"] == "G4"


def test_a_stealthy_ship_takes_its_station_after_the_others():
    ships = [{"name": "Ghost", "side": "Mars", "hull": 1, "stealth": 1}, {"name": "Dart", "side": "Mars", "hull": 1}]
    scene = Scene("initiative", ship=[*ships, LATE], dice={"deployment": [17, 1]})
    assert (scene["Dart.at"], scene["Ghost.at"]) == ("G11", "C7")


def test_a_battle_has_200_ships():
    ships = [{"name": f"Pod {number}", "side": "Mars", "hull": 1} for number in range(200)]
    rules = Scene("initiative").rules.rules
    assert len(rules.muster({"ship": ships})) == 200
    battle = assemble({"ship": ships})
    with pytest.raises(Refusal, match="200 ships"):
        rules.join(battle, LATE, Dice(b"", 0), 0)


@pytest.mark.parametrize("scars", [{"hull": 61}, {"missiles": 5}])
def test_scars_cannot_add_to_a_ship(scars):
    with pytest.raises(FormatError, match="the most is 60 hull and 4 missiles"):
        Scene("initiative", change={"Harrier": {"scars": scars}})


@pytest.mark.parametrize(("field", "most"), [("range", 40), ("damage_dice", 20), ("accuracy", 50), ("accuracy", -50)])
def test_a_weapons_figures_have_limits(field, most):
    assert Scene("initiative", armoury={"weapons": {"rail": {field: most}}})
    with pytest.raises(FormatError, match=field):
        Scene("initiative", armoury={"weapons": {"rail": {field: most + most // abs(most)}}})


def test_a_missile_whose_name_starts_with_a_vowel_takes_an():
    scene = Scene("initiative", armoury={"weapons": {"missile": {"name": "ion torpedo"}}})
    assert scene.resolve("Harrier", LAUNCH).says("launches an ion torpedo")


def test_the_round_can_be_corrected_from_round_1_and_an_unknown_fact_has_a_hint():
    assert Scene("initiative").correct({"round": 7})["round"] == 7
    with pytest.raises(Refusal, match="no fact called “round”"):
        Scene("initiative", dice=SURPRISED).correct({"round": 7})
    with pytest.raises(Refusal, match=r"The nearest is “Harrier\.hull”"):
        Scene("initiative").correct({"Harrier.hul": 7})


@pytest.mark.parametrize(("options", "rounds"), [({}, 20), ({"stalemate_rounds": 1}, 1)])
def test_a_stalemate_takes_20_rounds_and_a_corrected_hull_is_no_new_low(options, rounds):
    scene = Scene("initiative", options=options).correct({"Harrier.hull": 30})
    while not scene["winner"]:
        scene.expire()
    assert (scene["winner"], scene["round"], scene.standing.settled) == ("draw", rounds, False)


def test_a_stalemate_can_be_turned_off():
    assert Scene("initiative", options={"stalemate_rounds": 0}).expire()["winner"] == ""


def test_a_destroyed_ship_has_no_holder():
    outcomes = Scene("initiative").correct({"Canterbury.hull": 0}).outcomes.values()
    assert [(outcome.holder, outcome.facts["troops"]) for outcome in outcomes] == [("Mars", 0), ("", 0)]
