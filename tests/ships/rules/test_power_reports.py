"""The figures that power combat's reports and refusals give."""

import pytest

from tests.support.scenes import Scene, throws


def at_warp(scene, name="Raptor"):
    return scene.post(name, "retreat").wait(15).post(name, "warp")


def test_a_volley_is_reported_with_its_dice_its_damage_and_its_price():
    scene = Scene("power").post("Enterprise", "fire beam 4 at Raptor x3", hit=[17, 18, 1], system=[4])
    assert scene.told[1:] == [
        "Enterprise fires 3 beams at Raptor: 8 damage a hit, for 12 power",
        "2 of 3 hit",
        "Raptor: hull 100 → 84",
        "Raptor: crew 500 → 420",
        "Enterprise spent 12 power, and has 40 main and 15 in its batteries",
    ]
    assert throws(scene.line("2 of 3 hit")) == [(17, "hit"), (18, "miss"), (1, "hit")]
    assert throws(scene.line("Raptor: hull")) == [(4, "engines 100 → 96"), (4, "engines 96 → 92")]
    assert scene.line("fires 3 beams").rule == "P4"


def test_a_miss_tells_of_no_damage_and_a_post_that_spends_nothing_of_no_power():
    assert Scene("power").post("Enterprise", "fire beam 4 at Raptor", hit=[20]).told[2:-1] == ["0 of 1 hit"]
    assert Scene("power").post("Enterprise", "hold").told == ["Enterprise holds"]


def test_an_aimed_shot_is_reported_with_its_system():
    scene = Scene("power", options={"aimed_shots": True}).post("Enterprise", "fire beam 4 at Raptor tubes")
    assert scene.line("fires 1 beam at Raptor’s tubes").rule == "P24"
    assert scene.says("Raptor: tubes 100 → 92")


def test_shots_that_are_left_over_are_counted_and_a_skeleton_crew_is_mentioned():
    scene = Scene("power").correct({"Raptor.hull": 8, "Enterprise.crew": 100})
    scene.post("Enterprise", "fire beam 4 at Raptor x3")
    assert scene.says("2 shots are skipped at no cost")
    assert scene.says("skeleton crew")


def test_a_sealed_round_has_a_heading_for_each_step_that_has_orders():
    scene = Scene("power_fleets").post("Enterprise", "hold")
    assert scene.told == ["Enterprise is ready"]
    assert scene.post("Enterprise", "raise shields").line("are replaced").audience == ("Earth",)
    scene.post("Raptor", "fire beam 1 at Enterprise")
    assert [text for text in scene.told if text.startswith("Step")] == ["Step 1: upkeep", "Step 2: fire"]
    assert scene.says("Raptor spent 1 power")


@pytest.mark.parametrize(("roll", "outcome", "status"), [(10, "caught", "engaged"), (11, "away", "escaped")])
def test_an_escape_shows_its_die(roll, outcome, status):
    scene = at_warp(Scene("power")).post("Enterprise", "pursue Raptor").wait(15).post("Raptor", "escape", escape=[roll])
    assert (throws(scene.step.events[0]), scene["Raptor.status"]) == ([(roll, outcome)], status)
    assert scene.line("drops out of warp").rule == "P16"


def test_a_ship_that_cannot_fire_is_told_where_it_is():
    scene = Scene("power").post("Raptor", "retreat")
    assert "is retreating" in scene.refusal("Raptor", "fire beam 1 at Enterprise").reason
    scene.wait(15).post("Raptor", "warp").post("Enterprise", "pursue Raptor")
    assert "is at warp" in scene.refusal("Raptor", "fire beam 1 at Enterprise").reason
    assert "is in pursuit" in scene.refusal("Enterprise", "fire beam 1 at Raptor").reason


def test_a_weapon_that_has_fired_says_when_it_is_next_free():
    scene = Scene("power", options={"step_minutes": 100}).post("Enterprise", "fire beam 1 at Raptor").wait(5)
    assert scene.refusal("Enterprise", "fire photon at Raptor\n" * 3).reason.endswith("has 0 of 2 ready")
    scene.post("Enterprise", "fire photon at Raptor x2").wait(5)
    assert scene.refusal("Enterprise", "fire photon at Raptor").reason.endswith("the next is free in 95 minutes")


def test_a_refusal_uses_the_campaigns_own_words():
    scene = Scene("power_armoury").correct({"Avenger.system.engines": 0, "Avenger.system.tubes": 0})
    assert "hyperdrive is destroyed, and needs “restart" in scene.refusal("Avenger", "repair hyperdrive 1").reason
    assert "tubes are destroyed, and need “restart" in scene.refusal("Avenger", "repair tubes 1").reason
    assert "emitters are working, and need no" in scene.refusal("Avenger", "restart emitters").reason
    assert "concussion missiles, not spatial" in scene.refusal("Avenger", "fire spatial at Liberty").reason


@pytest.mark.parametrize(
    ("hull", "lost", "roll", "working"),
    [
        (30, 120, 10, "n = 20 × 30 ÷ 150 = 4, and (10 − 2n) × 5% × 150 = 15"),
        (30, 120, 1, "n = 20 × 30 ÷ 150 = 4, and (1 − 2n) × 5% × 150 = −53, but never fewer than none"),
        (30, 120, 8, "n = 20 × 30 ÷ 150 = 4, and (8 − 2n) × 5% × 150 = 0"),
        (20, 5, 10, "n = 20 × 20 ÷ 150 ≈ 2.67, and (10 − 2n) × 5% × 150 = 35, but only 5 were lost to hull damage"),
    ],
)
def test_a_survival_roll_shows_its_working(hull, lost, roll, working):
    scene = Scene("power", change={"Raptor": {"hull": 150, "crew": 150}})
    scene.correct({"Raptor.hull": hull, "Raptor.crew": 150 - lost}).end().settle(survival=[roll])
    assert scene.line("n = ").text == f"Raptor: {working}"


@pytest.mark.parametrize(
    ("options", "label", "awaiting", "power"),
    [
        ({"pacing": "clock"}, "15-minute clock", "orders", 52),
        ({"pacing": "rounds"}, "round 1", "orders", None),
        ({"pacing": "sealed"}, "round 1", "sealed orders", None),
    ],
)
def test_the_standing_and_the_seats_follow_the_pacing(options, label, awaiting, power):
    scene = Scene("power", options=options)
    assert (scene.standing.label, scene.standing.awaiting, scene.seats[0].power) == (label, awaiting, power)


def test_only_a_ships_present_seat_has_power_or_wants_orders():
    scene = Scene("power_prizes", add=["Bortas"]).post("Enterprise", "board Raptor\ncrew Raptor 250").wait(60)
    assert [(seat.power, seat.wants_orders) for seat in scene.seats if seat.unit == "2"] == [(None, False), (52, True)]
    assert not scene.post("Raptor", "raise shields").seats[2].wants_orders
