"""What the reports of tile combat say, and whom a round waits for (T4)."""

import pytest

from tests.support.scenes import Scene, marks, throws

LASER = "fire C1 at Hulk lane D"


@pytest.mark.parametrize(
    ("roll", "drift", "cell"), [(1, "drifts 1 left", "E1"), (5, "no drift", "D1"), (8, "drifts 1 right", "C1")]
)
def test_a_hit_is_reported_with_its_dice_and_its_tile(roll, drift, cell):
    scene = Scene("tiles").resolve("Vigil", f"lock on\n{LASER}", gunnery=[7, 6], drift=[roll])
    hit = f"Vigil’s laser C1, aimed at Hulk’s bow, lane D, strikes {cell}: it destroys hull {cell}"
    assert scene.told[1:] == ["Round 1: Hulk loses 1 tile", "Vigil’s captain orders “lock on”", hit]
    assert throws(scene.line(hit)) == [(7, "miss"), (6, "locked on: hit"), (roll, drift)]
    assert scene.told[0] == "Hulk misses the deadline, and holds for captain, engineer"


def test_a_round_counts_only_its_own_losses():
    scene = Scene("tiles").correct({"Hulk.lost": ["A1"]}).resolve("Vigil", "fire A1 at Hulk lane D")
    assert scene.says("Round 1: Hulk loses 3 tiles")
    assert scene.expire().says("Round 2: no tile is lost")


def test_a_miss_is_under_the_rule_of_its_weapon_and_weapons_go_before_drones():
    scene = Scene("tiles").correct({"Vigil.drones": 1})
    scene.post("Vigil", f"drones at Hulk bow lane A\n{LASER}").expire(gunnery=[10], drone=[10])
    assert [event.rule for event in scene.step.events if " misses Hulk" in event.text] == ["T7", "T14"]


def test_armor_that_is_dented_and_then_destroyed_is_told_of_once():
    scene = Scene("tiles", change={"Hulk": {"design": "HAH\nHAH\nHBH\nNRM\nHEH"}})
    assert scene.resolve("Vigil", "fire A1 at Hulk lane B").says("it destroys armor B1 and dents armor B2")


def test_an_explosion_is_reported_with_what_it_takes():
    scene = Scene("tiles").correct({"Hulk.lost": ["D1", "D2", "D3", "D4", "D5"]}).resolve("Vigil", LASER)
    assert scene.says("Hulk’s reactor D6 explodes, and takes engineering C6, medbay E6, engine D7")


def test_a_braced_ship_keeps_the_die_that_costs_less_with_its_explosions():
    scene = Scene("tiles").correct({"Hulk.lost": ["D1", "D2", "D3", "D4"]})
    scene.post("Hulk", "brace").post("Vigil", "fire A1 at Hulk lane D", drift=[5, 1])
    assert throws(scene.line("strikes E1"))[-2:] == [(5, "braced"), (1, "drifts 1 left")]


def test_a_ram_is_drawn_from_the_middle_lane_and_shows_both_ships_dice():
    scene = Scene("tiles").post("Hulk", "brace").post("Vigil", "ram Hulk lane A", ram=[4, 2, 1])
    assert throws(scene.line("Hulk takes the impact in lane A")) == [(4, "braced"), (2, "tiles")]
    assert marks(scene.line("Vigil takes the impact in lane C"))[0] == ("ram", "1:bow:2", "2:bow:0", 0)
    scene = Scene("tiles").resolve("Hulk", "ram Vigil lane A", ram=[1])
    assert marks(scene.line("Hulk takes the impact in lane D"))[0][1] == "2:bow:3"


def test_repairs_are_reported_with_those_that_the_ship_could_no_longer_make():
    scene = Scene("tiles").correct({"Hulk.lost": ["A1", "C1", "C2", "C3", "C4", "C5"]})
    scene.post("Hulk", "repair A1").post("Vigil", "fire C1 at Hulk lane C", medical=[1])
    assert scene.says("Hulk has lost the engineering to repair hull A1")
    scene = Scene("tiles").correct({"Hulk.lost": ["A1", "B1"]}).resolve("Hulk", "repair A1 B1", repair=[5, 6])
    assert scene.told[-2:] == ["Round 1: no tile is lost", "Hulk repairs 1 of 2"]
    assert throws(scene.line("repairs")) == [(5, "A1 mended"), (6, "B1 fails")]


@pytest.mark.parametrize(("roll", "text"), [(4, "Vigil escapes"), (5, "Vigil fails to escape")])
def test_an_escape_is_reported(roll, text):
    assert text in Scene("tiles").resolve("Vigil", "all power to engines\nescape", escape=[roll]).told


def test_a_tile_that_is_shut_down_is_reported():
    assert Scene("tiles").resolve("Vigil", "shut down C1").says("Vigil shuts down laser C1")


def test_a_ship_enters_with_its_officers_skills_and_they_gain_from_a_victory():
    scene = Scene("tiles", change={"Vigil": {"skills": {"engineer": 1, "logistics": 10, "medical": 10, "gunnery": 10}}})
    assert scene.told[0].endswith("has engineer 1, logistics 10, medical 10, gunnery 10, pilot 5")
    assert scene.end("Blue").settle().told == ["Vigil’s officers gain in skill: engineer 1 → 2, pilot 5 → 6"]
    assert Scene("tiles").end().settle().told == ["No officer gains in skill"]


def test_the_enemy_hears_only_when_a_ship_as_a_whole_is_ready_or_awaited_again():
    scene = Scene("tiles").post("Vigil/captain", "brace")
    assert (scene.told, scene.step.sealed) == (["Vigil’s orders for captain are sealed"], True)
    assert scene.post("Vigil/logistics", "hold").told[1:] == ["Vigil is ready"]
    assert scene.post("Vigil/captain", "lock on").told[1:] == ["Vigil is awaited again"]
    assert scene.post("Vigil", "dismiss pilot").told[:2] == [
        "Vigil’s captain dismisses the pilot",
        "Vigil’s orders are sealed",
    ]


@pytest.mark.parametrize(
    ("facts", "command", "jobs"),
    [
        ({}, "hold", ["engineer", "logistics", "gunnery"]),
        ({}, "lock on", ["logistics", "gunnery"]),
        ({"Vigil.lost": ["B4"]}, "brace", ["engineer", "logistics"]),
        ({"Vigil.spent": ["F2"]}, "lock on", ["gunnery"]),
        ({"Vigil.spent": ["F2"], "Vigil.drones": 1}, "lock on", ["logistics", "gunnery"]),
        ({"Vigil.spent": ["F2"], "Vigil.drones": 1}, "brace", []),
        ({"Vigil.lost": ["E3", "D3"]}, "brace", []),
        ({"Vigil.facing": "starboard"}, "lock on", ["logistics", "gunnery"]),
        ({"Vigil.facing": "port"}, "lock on", ["logistics"]),
    ],
)
def test_a_round_waits_for_the_officers_who_have_something_to_decide(facts, command, jobs):
    scene = Scene("tiles").correct(facts).post("Vigil/captain", command)
    assert [name for name in scene.awaited if name.startswith("Vigil")] == [f"Vigil/{job}" for job in jobs]


def test_outcomes_name_the_holder_the_victors_and_the_fighters_that_are_left():
    scene = Scene("tiles_crew", add=["Wasp", "Gnat"])
    scene.correct({"Gnat.status": "destroyed", "Vigil.officer.medical": "dead", "Hulk.status": "destroyed"})
    vigil, hulk = scene.outcomes.values()
    assert (vigil.holder, vigil.facts["fighters"], vigil.facts["troops"]) == ("Blue", ["Wasp"], 0)
    assert vigil.facts["victors"] == ["captain", "engineer", "logistics", "gunnery", "pilot"]
    assert (hulk.holder, hulk.facts["victors"], "captor" in hulk.facts) == ("", [], False)
