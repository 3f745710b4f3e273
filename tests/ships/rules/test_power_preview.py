"""What a captain in power combat is offered, and told of a draft."""

import pytest

from tests.support.scenes import Scene, aims

ROUNDS = {"pacing": "rounds"}
AIMED = {"aimed_shots": True}


def labels(scene, group, by="Enterprise", draft=""):
    return [offer.label for offer in scene.preview(by, draft).offers if offer.group == group]


def test_the_choices_are_fighting_enemies_first_and_an_unknown_name_suggests_one():
    scene = Scene("power_prizes", add=["Columbia", "Hulk", "Warbird"]).correct({"Raptor.status": "surrendered"})
    assert [name for _, name in scene.preview("Enterprise").choices] == ["Warbird", "Raptor", "Hulk", "Columbia"]
    assert "“board Warbird”" in scene.refusal("Enterprise", "board Zzz").reason


def test_each_weapon_is_offered_with_its_range_of_power_and_torpedoes_heaviest_first():
    scene = Scene("power")
    assert labels(scene, "Weapons") == ["Fire beam", "Fire photon", "Fire photonic", "Fire spatial"]
    beam, photon = scene.offers("Enterprise")["Fire beam"], scene.offers("Enterprise")["Fire photon"]
    assert (beam.amounts, beam.suggested, beam.kind, beam.button) == (range(1, 5), 4, "beam", "emitters")
    assert beam.note == "4 power · 85% a shot · 0–8 damage"
    assert (photon.note, photon.suggested) == ("5 power · 70% a shot · 0–25 damage", 0)
    assert (beam.repeats, photon.repeats, scene.offers("Enterprise")["Retreat"].repeats) == (True, True, False)


def test_a_campaigns_own_weapons_are_offered_by_their_names():
    offers = Scene("power_armoury").offers("Avenger")
    assert offers["Fire concussion"].order == "fire concussion at Liberty"
    assert (offers["Fire ion cannon"].kind, offers["Fire ion cannon"].amounts) == ("bolt", range(1, 5))


@pytest.mark.parametrize("pacing", ["clock", "sealed"])
def test_each_line_and_each_offer_has_its_own_price(pacing):
    scene, draft = Scene("power", options={"pacing": pacing}), "fire beam 2 at Raptor\nraise shields"
    assert scene.notes("Enterprise", draft) == ["2 power · 85% a shot · 0–4 damage", "3 power"]
    assert scene.offers("Enterprise", draft)["Fire spatial"].note.startswith("3 power · 70%")


def test_in_a_sealed_round_nothing_is_offered_that_would_spoil_a_line_above():
    draft = "fire beam 1 at Raptor"
    assert "Retreat" in Scene("power").offers("Enterprise", draft)
    assert "Retreat" not in Scene("power_fleets").offers("Enterprise", draft)


@pytest.mark.parametrize(
    ("power", "label", "order"),
    [
        (52, "Aim 3 beams at", "fire beam 4 at Raptor engines x3"),
        (8, "Aim 2 beams at", "fire beam 4 at Raptor engines x2"),
        (4, "Aim 1 beam at", "fire beam 4 at Raptor engines"),
    ],
)
def test_aimed_fire_is_offered_after_the_other_weapons_with_as_many_emitters_as_have_power(power, label, order):
    scene = Scene("power", options=AIMED, change={"Enterprise": {"forward_tubes": 0}})
    first, aimed, *_ = scene.correct({"Enterprise.power": power, "Raptor.system.tubes": 7}).preview("Enterprise").offers
    assert (first.label, aimed.label, aimed.line("engines")) == ("Fire beam", label, order)
    assert aims(aimed)["tubes"] == "7 left"
    assert "65% a shot" in aimed.note
    assert "absorb" not in aimed.note


def test_aimed_fire_warns_of_shields_and_stops_at_the_largest_count():
    bolts = {"emitter_type": "bolt", "emitter_damage": 2, "power": 2000}
    scene = Scene("power", options=AIMED, change={"Enterprise": bolts, "Raptor": {"enter_raised": True}})
    assert "shields absorb the first 40 damage" in scene.offers("Enterprise")["Aim 1,000 bolts at"].note


@pytest.mark.parametrize(
    ("options", "power", "draft", "warns"),
    [
        (ROUNDS, 52, "fire beam 1 at Raptor", True),
        (ROUNDS, 9, "fire beam 4 at Raptor", True),
        (ROUNDS, 8, "fire beam 4 at Raptor", False),
        (ROUNDS, 52, "raise shields\nhold", False),
        (ROUNDS, 52, "fire beam 1 at Raptor x3\nfire spatial at Raptor x2", False),
        ({}, 52, "fire beam 1 at Raptor", False),
    ],
)
def test_a_draft_warns_if_a_round_would_waste_most_of_the_power_with_weapons_unfired(options, power, draft, warns):
    scene = Scene("power", options=options).correct({"Enterprise.power": power})
    assert bool(scene.preview("Enterprise", draft).unused) == warns


def test_shields_are_offered_the_other_way_and_only_what_is_damaged_can_be_mended():
    scene = Scene("power").correct({"Enterprise.system.tubes": 0, "Enterprise.shields": 39, "Enterprise.battery": 10})
    offers = scene.offers("Enterprise")
    assert labels(scene, "Repairs") == ["Repair shields", "Restart tubes"]
    assert (offers["Repair shields"].amounts, offers["Charge batteries"].amounts) == (range(1, 2), range(1, 6))
    assert "Lower shields" not in offers
    assert "Lower shields" in scene.offers("Enterprise", "raise shields")
    assert scene.notes("Enterprise", "repair shields 1\ncharge batteries 2") == [
        "1 power · shields 39 → 40",
        "2 power · batteries 10 → 12",
    ]


def test_hold_is_offered_only_in_rounds_and_only_for_an_empty_draft():
    assert labels(Scene("power"), "Command") == ["Offer draw", "Surrender"]
    assert labels(Scene("power", options=ROUNDS), "Command") == ["Hold", "Offer draw", "Surrender"]
    assert "Hold" not in Scene("power", options=ROUNDS).offers("Enterprise", "raise shields")


def test_a_draw_is_accepted_once_offered_and_neither_is_offered_after_the_last_enemy_is_taken():
    scene = Scene("power").post("Raptor", "offer draw")
    assert labels(scene, "Command") == ["Accept draw", "Surrender"]
    assert labels(scene, "Command", draft="board Raptor") == ["Done"]
    assert scene.offers("Enterprise", "board Raptor")["Done"].button == ""
    assert scene.post("Enterprise", "board Raptor").offers("Enterprise")["Done"].button == "done"


def test_a_prize_is_offered_from_the_fewest_who_can_run_it_to_all_but_one():
    scene = Scene("power").post("Enterprise", "board Raptor")
    offer = scene.offers("Enterprise")["Crew Raptor"]
    assert (offer.amounts, offer.suggested) == (range(250, 375), 250)
    scene = Scene("power_prizes", add=["Warbird"]).post("Enterprise", "board Raptor\ncrew Raptor 250")
    assert scene.offers("Enterprise", focus="2")["Crew Raptor"].amounts == range(1, 125)


def test_a_small_craft_is_offered_the_fewest_casualties():
    offer = Scene("power", change={"Enterprise": {"small_craft": True}}).offers("Enterprise")["Declare casualties"]
    assert (offer.amounts, offer.suggested) == (range(1, 1001), 1)


def test_a_welcome_is_offered_once_by_a_ship_that_could_be_docked_with():
    scene = Scene("power_prizes", add=["Bortas"])
    assert "Welcome Enterprise" not in scene.offers("Raptor")
    assert "Welcome Enterprise" in scene.correct({"Raptor.system.engines": 0}).offers("Raptor")
    assert "Welcome Enterprise" not in scene.offers("Raptor", "welcome Enterprise")
    assert "Welcome Enterprise" in Scene("power").post("Raptor", "surrender").offers("Raptor")


def test_an_escape_is_certain_or_an_even_chance():
    scene = Scene("power").post("Raptor", "retreat").wait(15).post("Raptor", "warp").wait(15)
    assert scene.notes("Raptor", "escape") == ["certain: nobody pursues"]
    assert scene.post("Enterprise", "pursue Raptor").notes("Raptor", "escape") == ["50%"]


def test_a_boarding_is_foretold_with_its_party():
    assert Scene("power").notes("Enterprise", "board Raptor") == [
        "a party of 625, leaving 312 guards and 250 prisoners"
    ]
    assert Scene("power_prizes", add=["Hulk"]).notes("Enterprise", "board Hulk") == ["no party, no loss"]
