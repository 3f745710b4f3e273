"""What each officer in tile combat is offered, and told of a draft."""

import pytest

from tests.support.scenes import Scene, aims

SHOTS = ["fire C1 at Hulk lane D", "fire A1 at Hulk lane D", "fire D1 at Hulk lane D", "fire E1 at Hulk lane D"]


def labels(scene, by, draft=""):
    return list(scene.offers(by, draft))


@pytest.mark.parametrize(
    ("draft", "lane", "odds", "note"),
    [
        ("", "D", "60%", "hull; 24% in this lane"),
        ("", "A", "42%", "hull; 24% in this lane"),
        ("", "B", "48%", "hull; 24% in this lane"),
        ("lock on", "D", "84%", "hull; 34% in this lane"),
    ],
)
def test_the_odds_of_a_lane_count_skill_drift_and_lock_on(draft, lane, odds, note):
    offer = Scene("tiles").offers("Vigil", draft)["Laser C1"]
    assert (aims(offer, "odds")[lane], aims(offer)[lane]) == (odds, note)
    assert Scene("tiles").notes("Vigil", f"{draft}\nfire C1 at Hulk lane {lane}")[-1] == f"1 damage · {odds} to strike"


def test_an_empty_lane_can_only_be_aimed_at_for_the_drift():
    offer = Scene("tiles").correct({"Hulk.lost": [f"A{row}" for row in range(1, 8)]}).offers("Vigil")["Laser C1"]
    assert (aims(offer, "odds")["A"], aims(offer)["A"]) == ("18%", "empty; 0% in this lane")


def test_drones_do_not_drift_and_neither_they_nor_fighters_gain_from_lock_on():
    scene = Scene("tiles_crew", add=["Wasp"], change={"Vigil": {"skills": {"logistics": 7, "pilot": 4}}})
    offers = scene.correct({"Vigil.drones": 1}).offers("Vigil", "lock on")
    assert aims(offers["Drone at its stern"], "odds") == dict.fromkeys("ABCDEFG", "70%")
    assert aims(offers["Drone at its stern"])["A"] == "hull"
    assert aims(offers["Wasp: laser B1"], "odds")["D"] == "40%"


@pytest.mark.parametrize(
    ("lines", "summary", "unused"),
    [
        (SHOTS[:1], "1 of 4 weapons aimed", "3 weapons of Vigil’s could still fire."),
        (SHOTS[2:], "2 of 4 weapons aimed", ""),
        (SHOTS, "4 of 4 weapons aimed", ""),
        (["hold"], "0 of 4 weapons aimed", ""),
        (["Wasp: fire B1 at Hulk lane D"], "0 of 4 weapons aimed", "4 weapons of Vigil’s could still fire."),
        (["brace"], "Sealed until all are in", ""),
    ],
)
def test_a_draft_counts_the_ships_own_weapons_and_warns_if_most_are_idle(lines, summary, unused):
    preview = Scene("tiles_crew", add=["Wasp"]).preview("Vigil", "\n".join(lines))
    assert (preview.summary, preview.unused) == (summary, unused)
    assert summary.startswith(f"{preview.spent} of {preview.budget}") or not preview.budget


def test_the_offers_are_aimed_at_the_enemy_in_focus_and_an_unknown_name_suggests_an_enemy():
    scene = Scene("tiles_crew", add=["Tender"])
    assert [scene.preview("Vigil", focus=focus).focus for focus in ("", "3")] == ["2", "3"]
    assert "Ram Tender" in scene.offers("Vigil", focus="3")
    assert "ram Tender" in scene.post("Hulk", "surrender").refusal("Vigil", "ram Zzz lane A").reason


def test_each_officer_has_a_desk_with_their_skill_and_a_stand_in_has_3():
    scene = Scene("tiles").correct({"Vigil.officer.engineer": "dead"})
    desks = dict.fromkeys(offer.group for offer in scene.preview("Vigil").offers)
    assert list(desks) == [
        "Captain",
        "Gunnery officer, skill 6",
        "Logistics officer, skill 5",
        "Engineer’s stand-in, skill 3",
        "Command",
    ]


def test_a_captains_order_is_not_offered_if_it_would_forbid_a_line_above():
    assert {"Lock on", "Brace", "Ram Hulk", "Hold"} <= set(labels(Scene("tiles"), "Vigil"))
    offers = Scene("tiles").offers("Vigil", SHOTS[0])
    assert "Lock on" in offers
    assert not {"Brace", "Ram Hulk", "Hold"} & offers.keys()
    assert offers["Lock on"].note.startswith("no turning")


@pytest.mark.parametrize(
    ("draft", "orders"),
    [
        ("", ["attack Hulk", "hold fire"]),
        ("fighters hold", ["attack Hulk", "fire at will"]),
        ("fighters attack Hulk", ["hold fire", "fire at will"]),
    ],
)
def test_the_fighters_are_offered_the_orders_that_they_do_not_have(draft, orders):
    offered = labels(Scene("tiles_crew", add=["Wasp"]), "Vigil/captain", draft)
    assert [label.removeprefix("Fighters: ") for label in offered if label.startswith("Fighters")] == orders


def test_a_ship_or_a_fighter_is_offered_the_turns_that_it_can_make():
    offers = Scene("tiles_crew", add=["Wasp"]).offers("Vigil")
    assert list(aims(offers["Wasp: turn"])) == ["starboard", "port"]
    assert aims(offers["Turn to show"]) == {
        "starboard": "at the round’s end; 1 weapon will bear",
        "stern": "at the round’s end; 1 weapon will bear; only if the captain orders all power to engines",
        "port": "at the round’s end; 0 weapons will bear",
    }
    assert (offers["Turn to show"].note, offers["Turn to show"].direct) == ("", False)
    assert offers["Escape"].note.startswith("40%")


def test_repairs_are_offered_for_what_is_not_yet_named_with_the_attempts_that_are_left():
    scene = Scene("tiles").correct({"Hulk.lost": ["A1", "B1"]})
    offers = scene.offers("Hulk", "repair A1")
    assert (list(aims(offers["Repair a tile"])), offers["Repair a tile"].direct) == (["B1"], True)
    assert offers["Repair a tile"].note == "50% a tile · 2 of 5 attempts"
    assert offers["Repair automatically"].note.startswith("4 attempts")
    assert "Repair automatically" not in scene.offers("Hulk", "repair auto")


def test_shutting_down_is_offered_when_power_is_short_for_tiles_that_the_draft_does_not_need():
    scene = Scene("tiles")
    assert "Shut down a tile" not in scene.offers("Vigil")
    assert scene.notes("Vigil", "shut down C1") == ["for this round"]
    scene.correct({"Vigil.lost": ["D2", "E2"]})
    assert list(aims(scene.offers("Vigil", "lock on")["Shut down a tile"])) == ["A1", "C1", "A2", "C2", "B4"]
    assert scene.notes("Vigil", "shut down A1") == ["powers rail A3"]


def test_priorities_are_offered_once_and_only_with_a_room_to_use_them():
    scene = Scene("tiles", change={"Hulk": {"design": "HPBH\nCROM\nHENH"}})
    assert list(aims(scene.offers("Hulk")["Treat first"])) == ["captain", "engineer", "logistics", "gunnery", "pilot"]
    assert "Intercept first" in scene.offers("Hulk")
    given = scene.offers("Hulk", "treat captain first\nintercept drones first")
    assert not {"Treat first", "Intercept first"} & (given.keys() | scene.offers("Vigil").keys())


def test_a_draw_is_offered_once_and_then_accepted():
    scene = Scene("tiles")
    assert "Offer draw" in scene.offers("Vigil", "lock on")
    assert "Offer draw" not in scene.offers("Vigil", "lock on\noffer draw")
    scene.post("Vigil", "offer draw")
    assert "Accept draw" in scene.offers("Hulk")
    assert "Accept draw" not in scene.offers("Vigil")
    assert (scene.view().draw_offers, scene.end().view().draw_offers) == (("Blue",), ())


def test_a_launch_is_foretold_with_the_drones_of_every_bay():
    scene = Scene("tiles", change={"Hulk": {"design": "HDBH\nCROD\nHENH"}})
    assert scene.notes("Hulk", "launch drones") == ["4 drones, which attack from next round"]
    assert scene.resolve("Hulk", "launch drones")["Hulk.drones"] == 4
    assert "has 1 drones free" in scene.refusal("Hulk", "drones at Vigil bow lane A x3\n" * 2).reason


def test_a_side_sees_its_own_desks_with_what_is_posted_awaited_and_overridden():
    scene = Scene("tiles").post("Vigil/gunnery", SHOTS[0]).post("Vigil/captain", "evasive action")
    vigil = scene.state.named("Vigil")
    desks = scene.view("Blue").desks(vigil)
    assert [job for job, desk in desks.items() if desk.posted] == ["captain", "gunnery"]
    assert [job for job, desk in desks.items() if desk.awaited] == ["engineer", "logistics"]
    assert desks["captain"].orders == [("evasive action", "")]
    assert desks["gunnery"].orders == [(SHOTS[0], "The captain has ordered “evasive action”, which forbids firing")]
    assert scene.view("Red").desks(vigil) == scene.end().view("Blue").desks(vigil) == {}
