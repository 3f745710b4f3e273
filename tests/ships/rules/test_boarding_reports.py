"""Boarding from space (B1 to B7) in each of the three games: what is offered, reported and left behind."""

import pytest

from battles.engine.errors import FormatError, Refusal
from tests.support.scenes import Scene

ARMED_CREW = {"power": 10, "tiles": 7, "initiative": 10}
every_game = pytest.mark.parametrize("game", ARMED_CREW)


def sent(game, order="send boarders to Raptor", **case):
    return Scene(f"{game}_boarders", **case).resolve("Hunter", order)


def back(scene, result, **dead):
    facts = {f"Raptor.{name}": count for name, count in dead.items()}
    return scene.leave("Raptor").back("Raptor", facts | {"Raptor.boarding": result})


@every_game
def test_boarders_are_offered_from_one_to_all_with_what_they_would_meet(game):
    scene = Scene(f"{game}_boarders")
    offer = scene.offers("Hunter")["Send boarders to Raptor"]
    assert (offer.amounts, offer.suggested) == (range(1, 41), 40)
    assert offer.note == f"a deck battle against 6 infantry and {ARMED_CREW[game]} armed crew"
    (note,) = scene.correct({"Raptor.troops.Droid Infantry": 0}).notes("Hunter", "send 1 boarders to Raptor")
    assert note == f"a deck battle against {ARMED_CREW[game]} armed crew"


def test_a_dead_ship_offers_no_resistance_and_a_lone_trooper_can_board():
    scene = Scene("power_boarders", change={"Hunter": {"troops": {"Sith Warrior": 1}}})
    assert (
        "no resistance"
        in scene.correct({"Raptor.system.transporters": 0}).notes("Hunter", "send boarders to Raptor")[0]
    )


def test_the_armed_crew_are_rounded_up_and_may_be_none_or_all():
    for share, armed in ((0, 0), (1, 1), (100, 1000)):
        scene = Scene("power_boarders", options={"boarding_crew": share}).correct({"Raptor.crew": max(armed, 1)})
        assert scene.notes("Hunter", "send boarders to Raptor")[0].endswith(f" and {armed:,} armed crew")
    with pytest.raises(FormatError, match="boarding_crew"):
        Scene("power_boarders", options={"boarding_crew": 101})


def test_a_ship_carries_up_to_20_types():
    troops = {f"Clan {number}": 1 for number in range(20)}
    assert Scene("power_boarders", change={"Hunter": {"troops": troops}})["Hunter.troops"] == 20
    with pytest.raises(FormatError, match="troops"):
        Scene("power_boarders", change={"Hunter": {"troops": troops | {"Extra": 1}}})


@every_game
def test_a_prize_is_reported_with_its_dead_its_holders_and_its_prisoners(game):
    dead = {"boarders_lost.Sith Warrior": 10, "defenders_lost.Droid Infantry": 2, "crew_lost": 3}
    scene = back(sent(game), "Taken", **dead)
    assert [(event.rule, event.text) for event in scene.step.events[:4]] == [
        ("B6", "Blue’s boarders take Raptor"),
        ("B5", "On deck the boarders lost 10 Sith Warrior, and the defenders 2 Droid Infantry, 3 of the crew"),
        ("B5", "30 Standard Infantry hold the prize"),
        ("B6", "4 Droid Infantry are taken prisoner"),
    ]
    assert (scene["Raptor.captor"], scene.outcomes["Raptor"].holder) == ("Blue", "Blue")


@every_game
@pytest.mark.parametrize(("result", "fate"), [("withdrawn", "return to Hunter"), ("beaten", "are prisoners")])
def test_boarders_who_fail_go_home_or_are_prisoners(game, result, fate):
    scene = back(sent(game, "send 1 boarders to Raptor"), result)
    assert scene.told[1:3] == [
        "On deck the boarders lost nobody, and the defenders nobody",
        f"1 Standard Infantry {fate}",
    ]
    assert not scene.says("taken prisoner")


@pytest.mark.parametrize("game", ["tiles", "initiative"])
def test_those_who_died_in_one_boarding_are_missing_from_the_next(game):
    scene = back(sent(game), "withdrawn", crew_lost=3)
    assert scene.notes("Hunter", "send boarders to Raptor")[0].endswith(f"and {ARMED_CREW[game] - 3} armed crew")


@pytest.mark.parametrize(("borg", "text"), [("", "holds 40 prisoners"), ("assimilated", "last 40 of Raptor’s crew")])
def test_a_prize_taken_on_deck_has_no_guards_and_its_crew_are_prisoners_or_dead(borg, text):
    scene = back(sent("power", change={"Raptor": {"borg": borg}}), "taken")
    assert (scene.says(text), scene["Raptor.guards"]) == (True, 0)
    assert scene.says("fight to the death") == bool(borg)


@every_game
def test_a_duel_that_stands_still_awaits_nobody_and_has_no_deadline(game):
    scene = sent(game).leave("Raptor")
    assert (scene.awaited, scene.standing.turn, scene.seats[0].power) == ([], "", None)
    with pytest.raises(Refusal, match="No deadline"):
        scene.expire()


@every_game
def test_sending_boarders_is_progress_and_withdraws_an_offer_of_a_draw(game):
    scene = Scene(f"{game}_boarders", options={"stalemate_rounds": 1}).post("Hunter", "offer draw")
    assert scene.resolve("Hunter", "send boarders to Raptor").post("Raptor", "offer draw")["winner"] == ""


@pytest.mark.parametrize("game", ["tiles", "initiative"])
def test_boarders_who_stay_at_home_are_no_progress(game):
    scene = Scene(f"{game}_boarders", options={"stalemate_rounds": 1}).post("Hunter", "send 40 boarders to Raptor")
    assert scene.correct({"Hunter.troops.Sith Warrior": 9}).expire()["winner"] == "draw"


def test_infantry_that_are_bound_for_one_ship_cannot_be_sent_to_another():
    hulk = {"system_hp": 100, "scars": {"systems": {"emitters": 0, "tubes": 0, "generators": 0, "engines": 0}}}
    scene = Scene("power_boarders", add=["Consort"], change={"Consort": hulk}, options={"pacing": "clock"})
    scene.post("Hunter", "send 30 boarders to Raptor")
    assert "from 1 to 10 boarders" in scene.refusal("Hunter", "send 11 boarders to Consort").reason
    scene.join(name="Ally", side="Blue", hull=1, power=1, crew=1, troops={"Sith Warrior": 5})
    assert "from 1 to 5 boarders" in scene.refusal("Ally", "send 11 boarders to Consort").reason


def test_infantry_do_not_resist_a_transporter_party_after_a_surrender():
    scene = Scene("power_boarders").post("Raptor", "surrender")
    assert scene.notes("Hunter", "board Raptor") == ["no party, no loss"]


def test_a_share_of_a_party_is_rounded_down_and_the_last_type_makes_it_up():
    assert sent("power", "send 39 boarders to Raptor").leave("Raptor").says("9 Sith Warrior, 30 Standard Infantry")


@every_game
def test_a_party_that_its_ship_can_no_longer_make_up_stays_at_home(game):
    scene = sent(game).correct({"Hunter.troops.Sith Warrior": 9}).leave("Raptor")
    assert (scene["Hunter.troops"], scene.says("try to take it")) == (39, False)


def test_systems_at_21_percent_are_too_sound():
    scene = Scene("power_boarders").correct({"Raptor.system.tubes": 5})
    assert "are at 21%" in scene.refusal("Hunter", "send boarders to Raptor").reason
