"""What a captain in initiative combat is offered, and told of a draft."""

import pytest

from tests.support.scenes import Scene, aims

AWARE = {"perception": [1]}


def duel(enemy_at="H5", dice=None, **harrier):
    """Harrier is at E5."""
    return Scene("initiative", change={"Harrier": harrier, "Canterbury": {"at": enemy_at}}, dice=dice or {})


@pytest.mark.parametrize(
    ("at", "weapon", "note"),
    [
        ("F5", "pdc", "60% to land 1d10; range 1"),
        ("G5", "pdc", "42% to land 1d10; range 2"),
        ("H5", "pdc", "42% to land 1d10; range 3"),
        ("I5", "pdc", "42% to land 1d10; range 4, only if it closes by 1"),
        ("K5", "rail", "60% to land 2d10; range 6"),
        ("F5", "missile", "47% to land 4d10; range 1, 1 round in flight"),
        ("O5", "missile", "33% to land 4d10; range 10, 10 rounds in flight"),
        ("P5", "missile", "33% to land 4d10; range 11, beyond its fuel unless it closes"),
    ],
)
def test_a_shot_is_foretold_with_its_chance_after_defence_and_its_range(at, weapon, note):
    assert duel(at).notes("Harrier", f"fire {weapon} at Canterbury") == [note]


def test_a_faster_missile_is_fewer_rounds_in_flight():
    (note,) = Scene("initiative", options={"missile_speed": 2}).notes("Harrier", "fire missile at Canterbury")
    assert note.endswith("2 rounds in flight")


@pytest.mark.parametrize(
    ("at", "dice", "odds"),
    [("H5", {}, "42%"), ("K5", {}, "(42%)"), ("L5", {}, None), ("I5", AWARE, "(42%)"), ("J5", AWARE, None)],
)
def test_a_gun_is_offered_at_what_is_in_range_or_could_move_into_it(at, dice, odds):
    offer = duel(at, dice).offers("Harrier").get("Fire PDC")
    assert (offer and aims(offer, "odds")["Canterbury"]) == odds


def test_a_gun_is_offered_with_its_range_and_a_missile_with_how_many_are_left():
    offers = duel().offers("Harrier")
    assert (offers["Fire rail"].note, offers["Fire missile"].note) == ("2d10; range 6", "4d10; 4 in the tubes")


def test_a_called_shot_is_offered_at_each_working_subsystem_of_a_ship_on_file():
    offers = duel("M5", registry=["Canterbury"]).offers("Harrier")
    assert aims(offers["Called rail shot"], "odds") == {"drive": "(40%)", "pdc": "(30%)", "sensors": "(30%)"}
    assert "Called PDC shot" not in offers
    assert "Called rail shot" not in duel().offers("Harrier")


def test_each_burn_is_offered_with_its_ring_of_squares_and_its_price():
    offers = duel().offers("Harrier")
    burns = [offers[label] for label in ("Move 1", "Burn 2", "High-G burn 3")]
    assert [(len(offer.aims), offer.direct) for offer in burns] == [(8, True), (16, True), (24, True)]
    assert [offer.note for offer in burns] == [
        "costs nothing",
        "no weapons or action; 40% strain",
        "no weapons or action; 40% strain; d6 damage",
    ]
    closing = offers["Close on Canterbury"]
    assert (closing.amounts, closing.line()) == (range(1, 4), "close on Canterbury 1")


def test_a_hail_a_hold_and_a_draw_are_each_offered_only_once():
    scene, once = duel(), {"Hail", "Hold", "Offer draw"}
    assert once <= scene.offers("Harrier").keys()
    assert not once & scene.offers("Harrier", "hail Canterbury\noffer draw").keys()
    assert scene.offers("Harrier", "surrender") == {}
    scene.post("Harrier", "offer draw")
    assert "Accept draw" in scene.offers("Canterbury")
    assert "Accept draw" not in scene.offers("Harrier")
    assert (scene.view().draw_offers, scene.end().view().draw_offers) == (("Mars",), ())


def test_the_focus_is_the_nearest_enemy_until_another_is_chosen_and_an_unknown_name_suggests_one():
    scene = Scene("initiative", add=["Witness"])
    assert [scene.preview("Harrier", focus=focus).focus for focus in ("", "3")] == ["2", "3"]
    assert "hail Witness" in scene.post("Canterbury", "surrender").refusal("Harrier", "hail Zzz").reason


@pytest.mark.parametrize(
    ("at", "gunners", "draft", "warns"),
    [
        ("K5", 1, "scan", True),
        ("L5", 1, "scan", False),
        ("K5", 1, "hold", False),
        ("K5", 1, "move to G5", False),
        ("K5", 2, "guard", False),
        ("K5", 3, "guard", True),
    ],
)
def test_a_draft_warns_if_most_gunners_are_idle_with_a_gun_in_range(at, gunners, draft, warns):
    assert bool(duel(at, gunners=gunners).preview("Harrier", draft).unused) == warns


def test_a_shot_is_drawn_from_where_the_ship_will_be():
    scene = duel(gunners=3)
    cards = scene.preview("Harrier", "fire pdc at Canterbury x2\nfire rail at Canterbury\nmove to F5").lines
    assert [(card.words, card.source, card.target) for card in cards] == [
        ("PDC ×2 at Canterbury", "F5", "ship:2"),
        ("rail at Canterbury", "F5", "ship:2"),
        ("", "ship:1", "F5"),
    ]
    assert scene.preview("Harrier", "guard").summary == "1 of 3 gunners"
    assert duel(dice=AWARE).preview("Harrier").summary == "One attack, or one square"


@pytest.mark.parametrize(
    ("draft", "exposure"),
    [
        ("move to E8", "you stay hidden"),
        ("move to E7", "reveals you"),
        ("move to E12", "reveals you"),
        ("hail Harrier", "reveals you"),
        ("fire rail at Harrier", "firing reveals you"),
    ],
)
def test_a_hidden_ship_is_told_whether_its_draft_would_give_it_away(draft, exposure):
    scene = Scene("initiative", add=["Ghost", "Kestrel"])
    assert scene.preview("Ghost", draft).summary.endswith(f" · {exposure}")
    assert ("Ghost" in scene.resolve("Ghost", draft)["Harrier.contacts"]) == ("reveals" in exposure)
    assert ("·" in scene.preview("Ghost").summary) == ("hidden" in exposure)
