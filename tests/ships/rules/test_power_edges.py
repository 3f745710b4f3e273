"""Power combat at the edges of its rules: defaults, limits, corrections and prizes."""

import pytest

from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Knowledge
from ships.rules.power.armoury import read_armoury
from ships.rules.power.muster import keeps_secrets
from ships.rules.power.pacing import next_quarter
from tests.support.scenes import Scene

BARE = {"name": "Tug", "side": "Vulcan", "hull": 10, "power": 10, "crew": 2}
BANK = {"emitters": 1, "emitter_damage": 2}


def enterprise(**figures):
    return Scene("power", change={"Enterprise": figures})


def test_a_ship_has_no_emitters_unless_it_has_both_their_number_and_their_damage():
    for figures in ({"emitters": 1}, {"emitter_damage": 2}):
        assert "no emitters" in Scene("power").join(**BARE, **figures).refusal("Tug", "fire beam 1 at Raptor").reason


def test_two_people_are_no_skeleton_crew_unless_the_ship_says_so():
    assert Scene("power").join(**BARE, **BANK).post("Tug", "fire beam 1 at Raptor")["Tug.power"] == 9


def test_a_ship_has_up_to_three_batteries():
    banks = [BANK | {"emitter_type": kind} for kind in ("ion cannon", "beam", "bolt")]
    with pytest.raises(FormatError, match="more_emitters"):
        Scene("power_armoury", change={"Avenger": {"more_emitters": banks}})


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ({"torpedoes": ["plasma"]}, "ship 1, torpedoes 1"),
        ({"more_emitters": [BANK | {"emitter_type": "plasma"}]}, "ship 1, more_emitters 1"),
        ({"scars": {"hull": 101}}, "the most is 100 hull"),
        ({"scars": {"systems": {"tubes": 101, "engines": 1}}}, "100 for a system"),
    ],
)
def test_impossible_figures_are_refused_by_their_place(figures, words):
    with pytest.raises(FormatError, match=words):
        enterprise(**figures)


def test_scars_may_leave_a_ship_whole_and_the_games_words_may_be_in_any_case():
    scene = enterprise(scars={"hull": 100, "systems": {"tubes": 100}}, borg=" Assimilated ")
    assert scene.facts("Enterprise", "hull", "system.tubes", "borg") == (100, 100, "assimilated")
    assert [keeps_secrets({"options": {"pacing": pacing}}) for pacing in ("Sealed", "rounds")] == [True, False]


def test_a_stock_ship_is_called_and_drawn_as_its_class_unless_it_says_otherwise():
    scene = Scene("power_boarders", change={"Hunter": {"class_name": "Refit", "outline": "cube"}})
    drawn = [(ship.class_name, ship.outline) for ship in scene.state.ships.values()]
    assert drawn == [("Refit", "cube"), ("Raptor", "raptor")]


def test_a_deflector_costs_one_and_a_half_for_each_20_of_its_strength():
    assert enterprise(shields=4000, power=1000).post("Enterprise", "raise shields")["Enterprise.power"] == 700


def test_shields_stay_up_with_one_point():
    scene = Scene("power").post("Raptor", "raise shields").correct({"Raptor.shields": 9})
    assert scene.post("Enterprise", "fire beam 4 at Raptor").facts("Raptor", "shields", "raised") == (1, True)


def test_batteries_give_no_more_than_was_allowed_over_several_lines():
    scene = Scene("power").correct({"Enterprise.power": 0})
    assert scene.refusal("Enterprise", "use batteries 5\nfire beam 4 at Raptor\nfire beam 2 at Raptor").rule == "P1"


def test_a_volley_that_cannot_be_paid_for_rolls_nothing_and_is_refused_before_its_limit():
    scene = Scene("power", options={"shot_limit": 1}).correct({"Enterprise.power": 11})
    assert scene.refusal("Enterprise", "fire beam 4 at Raptor x3").rule == "P1"


@pytest.mark.parametrize(("pacing", "limit", "shots"), [("rounds", 2, 2), ("sealed", 5, 2), ("sealed", 1, 1)])
def test_the_limit_on_shots_counts_every_line_and_is_shared_in_sealed_rounds(pacing, limit, shots):
    scene, shot = Scene("power", options={"pacing": pacing, "shot_limit": limit}), "fire beam 1 at Raptor\n"
    assert f"comes to {shots + 1}" in scene.refusal("Enterprise", shot * (shots + 1)).reason
    assert scene.resolve("Enterprise", shot * shots)["Raptor.hull"] == 100 - 2 * shots


def test_the_worst_weapon_still_hits_on_a_1_when_aimed_or_at_warp():
    armoury = {"emitter": {"beam": {"hits_on": 1}}, "torpedo": {"photon": {"hits_on": 1}}}
    scene = Scene("power", armoury=armoury, options={"aimed_shots": True})
    assert "5% a shot" in scene.notes("Enterprise", "fire beam 1 at Raptor tubes")[0]
    scene.post("Enterprise", "retreat").wait(15).post("Enterprise", "warp").post("Raptor", "pursue Enterprise")
    assert "5% a shot" in scene.notes("Enterprise", "fire aft photon at Raptor")[0]
    with pytest.raises(FormatError, match="hits_on"):
        read_armoury({"torpedo": {"photon": {"hits_on": 21}}})


def test_an_armoury_knows_a_ships_best_torpedo_its_own_kinds_and_what_power_buys():
    battle = Scene("power_armoury").state
    armoury, figures = battle.armoury, battle.named("Avenger").figures
    assert armoury.best_torpedo(figures) == "quantum"
    brought = {table: set(kinds) for table, kinds in armoury.used_by(figures).items()}
    assert brought == {"shield": {"ray"}, "emitter": {"turbolaser", "ion"}, "torpedo": {"quantum"}}
    assert armoury.repairs["hull"].bought_with(7) == 4


def test_the_next_change_is_the_earliest_and_a_part_paid_clock_gives_its_next_quarter():
    def next_change():
        return scene.rules.next_change(scene.state, Knowledge(), scene.now) // 60

    scene = Scene("power").post("Enterprise", "fire photon at Raptor x2\nfire beam 4 at Raptor x3").wait(5)
    scene.post("Raptor", "raise shields")
    assert next_change() == 15
    scene.wait(15)
    assert next_change() == 30
    assert next_quarter(scene.state, scene.state.named("Enterprise")) == (30 * 60, 52)
    scene.correct({"Enterprise.power": 0})
    assert next_quarter(scene.state, scene.state.named("Enterprise")) == (30 * 60, 13)
    assert scene.end().rules.next_change(scene.state, Knowledge(), 0) is None


def test_the_first_ship_to_warp_is_the_first_to_try_its_escape():
    scene = Scene("power_prizes", add=["Bortas"]).post("Raptor", "retreat").post("Bortas", "retreat").wait(15)
    scene.post("Bortas", "warp").wait(5).post("Raptor", "warp")
    assert scene.rules.next_due(scene.state) == 45 * 60


def test_an_offer_of_a_draw_beside_other_orders_takes_the_turn():
    scene = Scene("power", options={"pacing": "rounds"}).post("Enterprise", "offer draw\nraise shields")
    assert scene.awaited == ["Raptor"]


def test_only_a_pursuer_returns_out_of_turn():
    scene = Scene("power", options={"pacing": "rounds"}).resolve("Raptor", "retreat")
    assert scene.post("Raptor", "hold").refusal("Raptor", "return").rule == "P18"


def test_one_quiet_round_can_be_a_stalemate():
    assert Scene("power", options={"pacing": "rounds", "stalemate_rounds": 1}).expire()["winner"] == "draw"


def test_only_its_own_side_sees_a_sealed_order():
    scene = Scene("power_fleets").post("Enterprise", "hold")
    assert [list(scene.view(side).sealed) for side in ("Earth", "Klingon")] == [["1/1"], []]


def test_in_a_sealed_round_a_ship_is_boarded_before_it_can_warp_and_pursued_after():
    scene = Scene("power_fleets").resolve("Raptor", "retreat").post("Raptor", "warp")
    assert scene.post("Enterprise", "board Raptor")["Raptor.status"] == "taken"
    scene = Scene("power_fleets", change={"Raptor": {"crew": 1000}}).resolve("Enterprise", "retreat")
    assert scene.post("Enterprise", "warp").refusal("Raptor", "pursue Enterprise").rule == "P16"


def test_a_taken_ship_has_no_power_and_a_prize_may_be_sent_one_more_person():
    scene = Scene("power_prizes", add=["Bortas"]).post("Enterprise", "board Raptor")
    assert scene["Raptor.power"] == 0
    assert scene.post("Enterprise", "crew Raptor 250\ncrew Raptor 1")["Raptor.crew"] == 251


def test_crewing_needs_transporters_only_while_an_enemy_fights():
    scene = Scene("power_prizes", add=["Bortas"]).post("Enterprise", "board Raptor")
    assert scene.correct({"Enterprise.system.transporters": 0}).refusal("Enterprise", "crew Raptor 250").rule == "P13"
    assert scene.post("Bortas", "surrender").post("Enterprise", "crew Raptor 250")["Raptor.side"] == "Earth"


def test_a_friend_that_is_no_prize_cannot_be_towed():
    assert Scene("power_prizes", add=["Columbia"]).refusal("Enterprise", "tow Columbia").rule == "P15"


@pytest.mark.parametrize(("crew", "rule"), [(0, "P13"), (1, "P14")])
def test_an_assimilated_ship_fights_to_the_death_if_anybody_is_aboard(crew, rule):
    scene = Scene("power_prizes", add=["Bortas"], change={"Raptor": {"borg": "assimilated", "crew": crew}})
    assert scene.post("Enterprise", "board Raptor").line("takes it").rule == rule
    assert scene["Raptor.guards"] == 0


def test_a_tow_outlasts_fire_at_the_towed_ship_by_others_and_not_by_its_tower():
    scene = Scene("power_prizes", add=["Bortas"]).post("Enterprise", "board Raptor\ntow Raptor")
    scene.post("Bortas", "fire photon at Enterprise").correct({"Bortas.status": "destroyed"})
    assert scene.post("Enterprise", "done").outcomes["Raptor"].holder == "Earth"


def test_a_prize_that_is_towed_to_warp_keeps_a_won_battle_open_and_can_be_crewed():
    scene = Scene("power_prizes", add=["Bortas"]).post("Enterprise", "board Raptor\ntow Raptor\nretreat").wait(15)
    scene.post("Enterprise", "warp").correct({"Bortas.status": "destroyed"})
    assert not scene.standing.finished
    assert scene.post("Enterprise", "crew Raptor 250")["Raptor.side"] == "Earth"


def test_a_welcome_is_the_only_order_of_a_ship_that_has_surrendered_and_may_follow_a_win():
    scene = Scene("power_prizes", add=["Bortas", "Columbia", "Hulk"]).post("Raptor", "surrender")
    assert scene.post("Raptor", "welcome Enterprise").refusal("Raptor", "hold").rule == "C2"
    scene.correct({"Bortas.status": "escaped"})
    assert scene.post("Columbia", "welcome Enterprise").refusal("Bortas", "welcome Enterprise").rule == "C6"
    assert scene.post("Enterprise", "dock Raptor").says("in peace")


def test_a_welcome_outlasts_another_ships_leaving_the_fight_and_takes_a_turn():
    scene = Scene("power_prizes", add=["Bortas"], options={"pacing": "rounds"}).post("Raptor", "hold")
    assert scene.refusal("Raptor", "welcome Enterprise").rule == "P18"
    scene.expire().correct({"Raptor.system.engines": 0}).post("Raptor", "welcome Enterprise")
    assert scene.post("Bortas", "surrender").post("Enterprise", "dock Raptor").says("in peace")


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"round": 1}, {"round": 1}),
        ({"Raptor.hull": 100, "Raptor.lowest_hull": 1}, {"Raptor.lowest_hull": 1}),
        ({"Raptor.prisoners": 7}, {"Raptor.prisoners": 7}),
        ({"Raptor.prisoners": 0}, {"Raptor.prisoners": 0}),
        ({"Raptor.status": "destroyed"}, {"Raptor.hull": 0, "Raptor.lowest_hull": 0, "Raptor.crew": 0}),
        ({"Raptor.status": "derelict"}, {"Raptor.crew": 0}),
        ({"Raptor.status": "retreating"}, {"Raptor.status": "retreating", "Raptor.crew": 500}),
        ({"Raptor.status": "escaped", "Raptor.crew": 0}, {"Raptor.status": "escaped"}),
        ({"Raptor.captor": ""}, {"Raptor.status": "engaged"}),
        ({"Raptor.captor": "Earth", "Raptor.crew": 3}, {"Raptor.crew": 3, "Raptor.prisoners": 0}),
        ({"Raptor.raised": True}, {"Raptor.raised": True}),
    ],
)
def test_a_correction_changes_its_facts_and_what_follows_from_them(facts, expected):
    scene = Scene("power").correct(facts)
    assert {name: scene[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"Raptor.lowest_hull": 0}, "from 1 to 100"),
        ({"Raptor.status": "engaged", "Raptor.crew": 0}, "needs hull and crew"),
        ({"Raptor.status": "escaped", "Raptor.hull": 0}, "needs hull and crew"),
        ({"Raptor.hull": True}, "not true"),
    ],
)
def test_a_correction_that_cannot_hold_is_refused(facts, words):
    with pytest.raises(Refusal, match=words):
        Scene("power").correct(facts)


def test_mending_a_hull_by_correction_leaves_its_lowest():
    assert Scene("power").correct({"Raptor.hull": 40}).correct({"Raptor.hull": 90})["Raptor.lowest_hull"] == 40


@pytest.mark.parametrize(
    ("corrections", "crew"),
    [
        ([{"hull": 10, "crew": 470}], 500),
        ([{"hull": 10}], 500),
        ([{"hull": 10}, {"crew": 470}], 470),
        ([{"hull": 10, "crew": 470}, {"crew": 480}], 500),
        ([{"hull": 10, "crew": 470}, {"crew": 460}], 490),
        ([{"hull": 10, "crew": 470}, {"crew": 600}], 600),
    ],
)
def test_survival_finds_only_the_crew_whom_the_gm_took_off_with_hull_and_has_not_given_back(corrections, crew):
    scene = Scene("power")
    for facts in corrections:
        scene.correct({f"Raptor.{name}": value for name, value in facts.items()})
    assert scene.end().settle(survival=[20])["Raptor.crew"] == crew
    assert scene.outcomes["Raptor"].facts["troops"] == 0


def test_in_a_sealed_round_each_order_of_boarding_and_flight_is_carried_out_once():
    scene = Scene("power_prizes", add=["Hulk"], options={"pacing": "sealed"}).resolve("Raptor", "retreat")
    scene.post("Enterprise", "board Hulk").post("Raptor", "warp")
    assert scene.says("Raptor goes to warp")
    assert not scene.says("skipped")


def test_a_prize_that_is_towed_to_warp_is_out_of_its_own_sides_reach_while_the_fight_goes_on():
    scene = Scene("power_prizes", add=["Bortas", "Columbia"]).post("Enterprise", "board Raptor\ntow Raptor\nretreat")
    assert scene.wait(15).post("Enterprise", "warp").refusal("Columbia", "crew Raptor 250").rule == "P16"


def test_firing_on_a_ship_in_tow_drops_the_tow():
    scene = Scene("power").correct({"Raptor.system.engines": 0}).post("Raptor", "welcome Enterprise")
    assert scene.post("Enterprise", "dock Raptor\ntow Raptor").state.named("Raptor").towed_by == "1"
    assert scene.post("Enterprise", "fire beam 1 at Raptor").state.named("Raptor").towed_by == ""


def test_infantry_board_only_if_the_battle_says_so():
    assert "without deck battles" in Scene("power").refusal("Enterprise", "send boarders to Raptor").reason
