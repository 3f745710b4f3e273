"""What a commander is offered, and told of a draft."""

import pytest

from ground.rules.grid import NEIGHBOURS
from tests.support.contracts.ground import group
from tests.support.scenes import Scene, aims

RESERVE = group("Reserve", "Sith Warrior", 10, side="Sith", at="T20")
LAST_RESORTS = ["Offer a draw", "Surrender"]


def union(name, count=9, unit="Droid Infantry", at="J10"):
    return group(name, unit, count, side="Union", at=at)


def id_of(scene, name):
    return (scene.state.groups | scene.state.structures)[name].id


def offers_for(scene, name, draft="", side="Union"):
    return scene.offers(side, draft, id_of(scene, name))


def turn_offers(scene, side, draft=""):
    return [label for label, offer in scene.offers(side, draft).items() if offer.group == "Turn"]


def names(preview, ids):
    return [name for key, name in preview.choices if key in ids]


def test_each_square_of_a_move_has_its_cost_and_partway_squares_are_offered_apart():
    scene = Scene("ground", group=[union("Alpha", unit="AT-PT"), RESERVE], terrain={"A1:T7": "heavy-forest"})
    offers = scene.offers("Union")
    costs = aims(offers["Move to"])
    assert (costs["J9"], costs["J8"], costs["M10"]) == ("move 1 of 3", "move 2 of 3", "move 3 of 3")
    assert list(aims(offers["Move toward"])) == ["G7", "H7", "I7", "J7", "K7", "L7", "M7"]
    assert offers["Move to"].direct


def test_no_partway_square_is_offered_beyond_the_enemy():
    terrain = {"A1:T8": "hills", "A9:I9": "water", "K9:T9": "water"}
    scene = Scene("ground", group=[union("Alpha"), RESERVE | {"at": "J9"}], terrain=terrain)
    assert "Move toward" not in scene.offers("Union")


def test_a_squadron_is_offered_the_rest_of_its_move_and_no_split():
    scene = Scene("ground", group=[union("Alpha"), union("Red", 12, "Fighter"), RESERVE])
    offers = offers_for(scene, "Red", "move Red to J9")
    assert aims(offers["Move to"]) == dict.fromkeys(NEIGHBOURS["J9"], "move 1 of 1")
    assert list(offers) == ["Move to", "Done", *LAST_RESORTS]


def test_a_group_is_offered_each_structure_with_as_many_as_fit():
    scene = Scene("ground_garrison").correct({"Dome.hp": 0, "Command crew.count": 0, "Control.holder": "Sith"})
    scene.correct({"Generator.holder": "Union", "Generator crew.count": 0}).correct({"Generator.holder": "Union"})
    entries = [(offer.label, aims(offer)) for offer in scene.preview("Union").offers if offer.kind == "board"]
    whole = {"Command": "empty, so it is yours at once", "Generator": "yours", "Control": "30 of the enemy inside"}
    assert entries == [
        ("Move into", whole),
        ("Move 20 into", {"Redoubt": "20 of the enemy inside"}),
        ("Move 7 into", {"Battery": "5 of the enemy inside"}),
    ]
    assert scene.post("Union", scene.offers("Union")["Move 7 into"].line())["Alpha 2.inside"] == "Battery"


def test_a_group_inside_is_offered_the_way_out_but_not_the_way_in():
    offers = offers_for(Scene("ground_garrison").post("Union", "done"), "Guards", side="Sith")
    assert aims(offers["Move to"])["J11"] == "out of Redoubt"
    assert "Redoubt" not in aims(offers["Move into"])


def test_a_vehicle_is_offered_no_structure():
    scene = Scene("ground_garrison", group=[union("Alpha", unit="AT-PT")])
    assert not [offer for offer in scene.preview("Union").offers if offer.kind == "board"]


def test_infantry_may_deploy_in_their_sides_structures_within_their_zone():
    sites = {"Near": "A1", "Lost": "B1", "Far": "A20"}
    bunkers = [{"name": name, "type": "bunker", "at": at} for name, at in sites.items()]
    scene = Scene("ground", group=[union("Alpha"), RESERVE | {"at": ""}], structure=bunkers)
    offers = scene.correct({"Lost.holder": "Union"}).offers("Sith")
    assert list(aims(offers["Deploy in"])) == ["Near"]
    assert list(offers) == ["Deploy at", "Deploy in", "Split off", *LAST_RESORTS]


@pytest.mark.parametrize(("count", "amounts"), [(1, None), (2, range(1, 2)), (9, range(1, 9))])
def test_a_split_is_offered_for_any_size_that_leaves_somebody(count, amounts):
    offer = Scene("ground", group=[union("Alpha", count), RESERVE]).offers("Union").get("Split off")
    assert (offer and offer.amounts) == amounts


def test_a_merge_is_offered_with_the_groups_of_its_type_in_its_square_and_never_by_a_tap():
    fellows = [union("Bravo", 4), union("Far", at="A1"), union("Tanks", unit="AT-PT")]
    offer = Scene("ground", group=[union("Alpha"), *fellows, RESERVE]).offers("Union")["Merge into"]
    assert (aims(offer), offer.direct) == ({"Bravo": "4 and 9"}, False)


def test_a_crew_or_a_gun_is_listed_only_while_it_has_a_shot_and_a_crew_never_splits():
    scene = Scene("ground_garrison").post("Union", "split Alpha 5 as Bravo\nmove Bravo into Command\ndone")
    assert [name for _, name in scene.preview("Sith").choices] == ["Guards", "Command crew", "Battery"]
    assert list(offers_for(scene, "Command crew", side="Sith")) == ["Fire at", "Done", *LAST_RESORTS]
    scene.correct({"Alpha.at": "A20"})
    assert [name for _, name in scene.preview("Sith").choices] == ["Guards", "Command crew"]


def test_a_choice_is_finished_when_it_can_neither_move_nor_fire_and_stays_in_the_list():
    scene = Scene("ground_garrison").post("Union", "split Alpha 5 as Bravo")
    draft = "move Alpha to J11\nmove Bravo to J12\nbombard A1 with Avenger"
    preview = scene.preview("Union", draft)
    assert names(preview, preview.finished) == ["Avenger"]
    preview = scene.preview("Union", f"{draft}\nfire Alpha at Guards")
    assert names(preview, preview.finished) == ["Alpha", "Avenger"]


def test_in_deployment_a_group_is_finished_once_it_is_placed():
    scene = Scene("ground", group=[union("Alpha", at=""), union("Bravo", at=""), RESERVE])
    preview = scene.preview("Union", "deploy Alpha at A20")
    assert (names(preview, preview.finished), preview.chosen.name) == (["Alpha"], "Bravo")
    assert preview.summary == "1 group to deploy"
    assert scene.preview("Union", "deploy Alpha at A20\ndeploy Bravo at A20").summary == ""


@pytest.mark.parametrize(
    ("draft", "focus", "chosen"),
    [
        ("", "", "Alpha"),
        ("", "{}+", "Bravo"),
        ("move Bravo to J9", "{}", "Bravo"),
        ("move Bravo to J9", "{}+", "Charlie"),
        ("move Bravo to J9\nmove Charlie to J9", "{}+", "Alpha"),
        ("split Bravo 1 as Delta", "{}+", "Delta"),
        ("", "{}0", "Alpha"),
        ("", "99+", "Alpha"),
    ],
)
def test_the_focus_moves_on_to_the_next_with_something_to_do_or_to_a_new_half(draft, focus, chosen):
    scene = Scene("ground", group=[union("Alpha"), union("Bravo"), union("Charlie"), RESERVE])
    assert scene.preview("Union", draft, focus.format(id_of(scene, "Bravo"))).chosen.name == chosen


@pytest.mark.parametrize(
    ("draft", "summary", "unused"),
    [
        ("", "0 of 4 groups acted", "A, B, C and D have not acted."),
        ("move A to J9", "1 of 4 groups acted", "B, C and D have not acted."),
        ("move A to J9\nfire D at Reserve", "2 of 4 groups acted", ""),
    ],
)
def test_a_draft_counts_who_has_acted_and_warns_if_most_have_not(draft, summary, unused):
    scene = Scene("ground", group=[union("A"), union("B"), union("C"), union("D", at="T19"), RESERVE])
    assert scene.preview("Union", draft).summary == summary
    assert scene.preview("Union", f"{draft}\ndone").unused == unused


def test_crews_are_not_counted_among_those_who_have_to_act():
    scene = Scene("ground_garrison").post("Union", "done")
    assert scene.preview("Sith").summary == "0 of 1 group acted"
    assert scene.preview("Sith", "fire Guards at Alpha\ndone").unused == ""
    assert scene.preview("Union").summary == ""


def test_out_of_turn_only_the_last_resorts_are_offered_and_after_done_nothing_is():
    scene = Scene("ground")
    assert turn_offers(scene, "Sith") == LAST_RESORTS
    assert turn_offers(scene, "Sith", "offer draw") == ["Surrender"]
    assert turn_offers(scene, "Union", "done") == []


def test_a_side_that_deploys_last_and_moves_first_is_offered_its_turn_in_the_same_post():
    scene = Scene("ground", group=[union("Alpha", at=""), RESERVE])
    assert turn_offers(scene, "Union", "deploy Alpha at A20\ndone") == ["Done", *LAST_RESORTS]


def test_boarders_are_offered_one_step_a_post_and_the_breach_once_the_defender_has_deployed():
    scene = Scene("deck", group=[union("Alpha", at=""), RESERVE | {"at": ""}])
    assert "shuttles" in scene.offers("Union")["Launch"].note
    assert turn_offers(scene, "Union", "launch") == LAST_RESORTS
    assert turn_offers(scene.post("Union", "launch"), "Union") == ["Cut", *LAST_RESORTS]
    assert turn_offers(scene.post("Union", "cut"), "Union") == LAST_RESORTS
    breach = scene.expire().offers("Union")["Breach"]
    assert set(aims(breach)) == {"A1", "B1", "C1", "A2", "A3", "A4", "A5", "B5", "C5"}
    assert (breach.direct, scene.preview("Union").summary) == (True, "")


def test_a_shot_is_offered_at_each_enemy_in_range():
    pickets = [group(at, "Standard Infantry", 1, side="Sith", at=at) for at in ("J8", "J7")]
    offer = Scene("ground", group=[union("Alpha", unit="AT-PT"), *pickets]).offers("Union")["Fire at"]
    assert [aim.place for aim in offer.aims] == ["J8"]
