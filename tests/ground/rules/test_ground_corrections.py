"""The GM's corrections, reinforcements and linked battles (C9), and the limits of a setup (C10)."""

from unittest.mock import patch

import pytest

from battles.engine.errors import FormatError, Refusal
from ground.rules import groups
from tests.support.contracts.ground import group
from tests.support.scenes import Scene

ALPHA = group("Alpha", "Droid Infantry", 500, side="Union", at="J10")
RESERVE = group("Reserve", "Sith Warrior", 10, side="Sith", at="T20")
HUTTS = group("Thugs", "Standard Infantry", 5, side="Hutts", at="A1")
LATE = group("Late", "Droid Infantry", 5, side="Union")


def test_a_correction_is_reported_with_the_old_value_and_the_new():
    scene = Scene("ground_garrison").correct({"guards.INSIDE": ""})
    assert scene.told == ["The GM corrects Guards.inside (Redoubt → nothing)"]
    assert scene.facts("Guards", "at", "inside") == ("J11", "")


@pytest.mark.parametrize(("hp", "count"), [(7, 4), (2_000_000, 1_000_000)])
def test_a_groups_hp_sets_its_count_and_its_wound(hp, count):
    assert Scene("ground").correct({"Alpha.hp": hp}).facts("Alpha", "hp", "count") == (hp, count)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"Alpha.range": 2}, "cannot be corrected"),
        ({"Command.status": "Union"}, "cannot be corrected"),
        ({"countdown": 2}, "starts and stops with the objectives"),
        ({"Command.holder": "Union", "Guards.count": 21}, "room for 20"),
        ({"Command crew.at": "A1"}, "never leaves its structure"),
        ({"Guards.count": 0, "Guards.at": "A1"}, "has no units to move"),
    ],
)
def test_a_correction_that_breaks_a_rule_is_refused(facts, words):
    with pytest.raises(Refusal, match=words):
        Scene("ground_garrison").correct(facts)


def test_a_running_count_can_be_changed_but_not_stopped():
    scene = Scene("ground_garrison").correct({"Command.holder": "Union", "Generator.holder": "Union"})
    assert scene.correct({"countdown": 1})["countdown"] == 1
    with pytest.raises(Refusal, match="starts and stops"):
        scene.correct({"countdown": 0})


def test_a_structure_kills_those_inside_only_when_it_is_brought_down():
    scene = Scene("ground_garrison")
    assert scene.correct({"Redoubt.hp": 1})["Guards.count"] == 20
    assert scene.correct({"Redoubt.hp": 0})["Guards.count"] == 0


def test_a_structure_changes_hands_as_a_correction_empties_or_fills_it():
    scene = Scene("ground_garrison").post("Union", "split Alpha 5 as Bravo\nmove Bravo into Redoubt")
    assert scene.correct({"Guards.count": 0})["Redoubt.holder"] == "Union"
    assert scene.correct({"Bravo.count": 0})["Redoubt.holder"] == "Union"
    assert scene.correct({"Guards.count": 3})["Redoubt.holder"] == "Sith"


def test_the_turn_is_given_only_to_a_fighting_side_after_deployment():
    with pytest.raises(Refusal, match="once all have deployed"):
        Scene("ground", group=[LATE, RESERVE]).correct({"turn": "Sith"})
    scene = Scene("ground", others=["Hutts"], group=[ALPHA, RESERVE, HUTTS]).post("Hutts", "surrender")
    with pytest.raises(Refusal, match="a side that is fighting"):
        scene.correct({"turn": "Hutts"})


def test_troops_bring_an_eliminated_side_back_but_not_one_that_surrendered():
    scene = Scene("ground", others=["Hutts"], group=[ALPHA, RESERVE, HUTTS]).correct({"Thugs.count": 0})
    assert scene.outcomes["Hutts"].status == "eliminated"
    assert scene.correct({"Thugs.count": 2}).outcomes["Hutts"].status == "fighting"
    assert scene.correct({"Thugs.count": 0}).join(**HUTTS).outcomes["Hutts"].status == "fighting"
    assert scene.post("Hutts", "surrender").correct({"Thugs.count": 3}).outcomes["Hutts"].status == "surrendered"


def test_troops_that_arrive_before_the_first_turn_deploy_with_the_rest():
    scene = Scene("ground", group=[LATE, ALPHA, RESERVE]).correct({"Late.count": 0}).correct({"Late.count": 5})
    scene.join(**LATE | {"name": "Later"})
    assert scene.refusal("Union", "done").reason == "Deploy Late and Later first"


def test_troops_that_arrive_later_wait_for_their_sides_next_turn():
    scene = Scene("ground", group=[LATE, ALPHA, RESERVE]).correct({"Late.count": 0}).post("Union", "done")
    scene.correct({"Late.count": 5, "Alpha.count": 9}).join(**LATE | {"name": "Later"})
    for name in ("Late", "Later"):
        assert "only just landed" in scene.refusal("Union", f"deploy {name} at A20").reason
    assert scene.post("Union", "move Alpha to J9")["Alpha.at"] == "J9"
    assert scene.correct({"Late.at": "A20"}).post("Union", "move Late to A19")["Late.at"] == "A19"


def test_troops_that_are_brought_back_on_the_map_act_at_once():
    scene = Scene("ground").join(**LATE | {"at": "A1"}).correct({"Late.count": 0}).correct({"Late.count": 1})
    assert scene.post("Union", "move Late to A2")["Late.at"] == "A2"


def test_a_lone_unit_has_to_be_deployed_too():
    assert Scene("ground", group=[LATE | {"count": 1}, RESERVE]).refusal("Union", "done").rule == "G1"


def test_defenders_who_arrive_before_the_breach_deploy_at_once():
    scene = Scene("deck")
    assert scene.join(**LATE).told == ["Union is reinforced by Late"]
    assert scene.join(**LATE | {"name": "Watch", "side": "Sith"})["turn"] == "Sith"


def test_a_side_has_200_groups_besides_its_crews():
    many = [group(f"Squad {number}", "Standard Infantry", 1, side="Sith", at="A1") for number in range(200)]
    scene = Scene("ground_garrison", group=[ALPHA, *many]).correct({"Squad 0.count": 0, "Command crew.count": 0})
    scene.join(**RESERVE).correct({"Reserve.count": 2, "Command crew.count": 1})
    with pytest.raises(Refusal, match="200 groups"):
        scene.correct({"Squad 0.count": 1})


def test_a_battle_has_200_ships():
    scene = Scene("ground", ship=[{"side": "Union", "turbolasers": 1}] * 200)
    assert scene["Union ship 1.turbolasers"] == scene["Union ship 200.turbolasers"] == 1
    with pytest.raises(Refusal, match="200 ships"):
        scene.join(side="Union", turbolasers=1)


def test_a_map_has_100_structures():
    bunkers = [{"name": f"Bunker {number}", "type": "bunker", "at": "A1"} for number in range(101)]
    assert Scene("ground", structure=bunkers[:100])["Bunker 99.holder"] == "Sith"
    with pytest.raises(Refusal, match="100 structures, and this has 101"):
        Scene("ground", structure=bunkers)


@pytest.mark.parametrize(("cases", "most"), [("ground", 8), ("deck", 2)])
def test_a_battle_takes_only_so_many_sides(cases, most):
    scene = Scene(cases)
    for number in range(most - 2):
        scene.join(side=f"Clan {number}", type="AT-PT", count=1)
    with pytest.raises(Refusal, match=f"can have {most} sides"):
        scene.join(side="Hutts", type="Sith Warrior", count=1)


def test_past_a_limit_the_oldest_group_that_is_gone_drops_out_of_the_facts():
    scene = Scene("ground_garrison").correct({"Command crew.count": 0})
    orders = "split Alpha 1 as {0}\nmerge {0} into Alpha"
    with patch.object(groups, "REMEMBERED", len(scene.state.groups) + 2):
        for name in ("One", "Two", "Three"):
            scene.post("Union", orders.format(name))
    assert [name for name, gone in scene.state.groups.items() if not gone.count] == ["Command crew", "Two", "Three"]


def test_a_name_that_is_made_up_never_takes_one_that_was_given():
    unnamed = {"side": "Union", "type": "AT-PT", "count": 1}
    scene = Scene("ground", group=[unnamed, unnamed | {"name": "AT-PT", "count": 5}, RESERVE])
    assert (scene["AT-PT.count"], scene["AT-PT 2.count"]) == (5, 1)


def test_a_name_that_is_made_up_keeps_its_type_and_is_never_too_long():
    side, unit = "S" * 60, {"name": "T" * 29, "attack": 1, "range": 1, "hp": 1, "kind": "walker"}
    unnamed = {"side": side, "type": unit["name"], "count": 1}
    scene = Scene(
        "ground", attacker=side, unit=[unit], group=[unnamed, unnamed, RESERVE], options={"named_for_side": True}
    )
    _, first, second = scene.state.groups
    assert first.endswith(unit["name"])
    assert len(second) <= len(first) == 60


def test_the_battle_waits_for_a_force_that_is_away():
    scene = Scene("ground").leave("Sith")
    assert (scene.outcomes["Sith"].status, scene.awaited) == ("away", [])
    with pytest.raises(Refusal, match="No deadline"):
        scene.expire()
    with pytest.raises(Refusal, match="cannot leave"):
        scene.leave("Sith")
    assert scene.back("Sith").awaited == ["Union"]


def test_what_earlier_battles_ruined_starts_destroyed_and_empty():
    scene = Scene("ground_garrison", ruined=["dome"])
    assert scene.facts("Dome", "hp", "status") == (0, "destroyed")
    assert "Dome crew" not in scene.state.groups


@pytest.mark.parametrize(
    ("setup", "place"),
    [
        ({"ship": [{"side": "Union"}]}, "ship 1"),
        ({"unit": [{"name": "Ox"}]}, "unit 1"),
        ({"structure": [{"name": "Fort"}]}, "structure 1"),
        ({"force": [{"side": "Union", "group": [{}]}]}, "force 1, group 1"),
        ({"force": [{"side": "Union", "unit": [{}]}]}, "force 1, unit 1"),
    ],
)
def test_a_malformed_setup_is_refused_by_its_place(setup, place):
    with pytest.raises(FormatError, match=place):
        Scene("ground", **setup)


@pytest.mark.parametrize(
    ("cases", "setup", "words"),
    [
        ("ground", {"group": [ALPHA]}, "Sith needs at least one group"),
        ("deck", {"group": []}, "Union needs at least one group"),
        ("ground", {"group": [LATE, RESERVE], "terrain": {"A19:T20": "water"}}, "nowhere in the landing zone"),
        ("ground", {"group": [LATE | {"side": "Sith"}], "terrain": {"A1:T18": "water"}}, "nowhere outside the landing"),
        ("ground_garrison", {"group": [ALPHA | {"inside": "Command"}]}, "cannot be both at J10 and in Command"),
        ("deck", {"rooms": {"Hold": "A1:B1", "Bridge": "B1:C1"}}, "B1 is in both Hold and Bridge"),
        ("deck", {"doors": ["C3-D3", "C5-C6"]}, "C5-C6 opens on to space"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused(cases, setup, words):
    with pytest.raises(Refusal, match=words):
        Scene(cases, **setup)


def test_one_dry_square_of_the_landing_zone_is_enough_and_so_is_a_bridge_of_one():
    assert Scene("ground", group=[LATE, RESERVE], terrain={"A19:S20": "water", "T19": "water"})["turn"] == "Union"
    assert Scene("deck", rooms={"Hold": "A1:C5", "Bridge": "D3"}, group=[LATE])["stage"] == "ready"


def test_a_ship_or_a_placed_group_that_joins_may_fire_at_once_and_in_the_open():
    scene = Scene("ground").join(side="Union", name="Avenger", turbolasers=1).join(**LATE | {"at": "T19"})
    scene.post("Union", "fire Late at Reserve\nbombard R20 with Avenger")
    assert (scene["Reserve.hp"], scene.step.sealed) == (32.5, False)
