"""Correction, pause, rewind and the GM's other services."""

import pytest

from battles.engine.errors import Refusal
from battles.models import Action, Phase, Post, Seat
from battles.referee import gm, muster, posting, sweep
from tests.support.cast import RAPTOR, battle, facts, post, signed_in, viewer

RULINGS = {
    "correct": lambda who, reason: gm.correct(who, {"Raptor.hull": 1}, reason),
    "reinforce": lambda who, reason: gm.reinforce(who, RAPTOR | {"name": "Talon"}, reason),
    "pause": gm.pause,
    "rewind": lambda who, reason: gm.rewind(who, Post.objects.get(action__kind="start").key, reason),
    "replace": lambda who, reason: gm.replace_player(who, Seat.objects.first().key, None, reason),
    "gm view": gm.open_gm_view,
    "end": lambda who, reason: gm.end(who, "", reason),
}


@pytest.mark.parametrize("ruling", RULINGS.values(), ids=RULINGS)
def test_a_ruling_needs_a_gm_and_a_reason_and_stands_in_the_thread(cast, ruling):
    thread = cast.duel()
    with pytest.raises(Refusal, match="Only a GM"):
        ruling(viewer(cast.ada, thread), "I opened it.")
    with pytest.raises(Refusal, match="Give a reason"):
        ruling(viewer(cast.gwen, thread), " ")
    ruling(viewer(cast.gwen, thread), "An ion storm.")
    assert "An ion storm." in signed_in(None).get(thread.get_absolute_url()).text


def test_a_correction_changes_the_fact_and_hurts_nobody(cast):
    thread = cast.duel()
    gm.correct(viewer(cast.gwen, thread), {"Raptor.hull": 10}, "Old damage.")
    assert (facts(thread)["Raptor.hull"], facts(thread)["Raptor.crew"]) == (10, 500)
    with pytest.raises(Refusal, match=r"nearest is “Raptor\.hull”"):
        gm.correct(viewer(cast.gwen, thread), {"Raptor.hul": 10}, "Again.")


def test_a_pause_freezes_power_and_orders_but_not_talk(cast, clock):
    thread = cast.duel()
    post(cast.ada, thread, "fire beam 4 at Raptor x3")
    clock.wait(minutes=10)
    gm.pause(viewer(cast.gwen, thread), "Dinner.")
    clock.wait(hours=9)
    post(cast.kor, thread, text="Still here.")
    with pytest.raises(Refusal, match="paused"):
        post(cast.kor, thread, "hold")
    gm.resume(viewer(cast.gwen, thread), "Back.")
    clock.wait(minutes=4)
    assert facts(thread)["Enterprise.power"] == 40
    clock.wait(minutes=1)
    assert facts(thread)["Enterprise.power"] == 52


def test_a_pause_freezes_the_deadline(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    gm.pause(viewer(cast.gwen, thread), "Holiday.")
    clock.wait(days=7)
    gm.resume(viewer(cast.gwen, thread), "Back.")
    clock.wait(minutes=59)
    assert facts(thread)["round"] == 1
    clock.wait(minutes=1)
    assert facts(thread)["round"] == 2


def test_a_paused_battle_that_is_ended_still_settles(cast, clock):
    thread = cast.duel()
    gm.pause(viewer(cast.gwen, thread), "Holiday.")
    clock.wait(days=7)
    gm.end(viewer(cast.gwen, thread), "klingon", "Nobody came back.")
    sweep.run()
    assert (battle(thread).phase, battle(thread).winner) == (Phase.FINISHED, "Klingon")
    assert Action.objects.filter(kind="aftermath").exists()


def test_a_rewind_restores_the_state_and_the_clock_and_strikes_the_moves_since(cast, clock):
    thread = cast.duel(accuracy="dice")
    kept = post(cast.ada, thread, "fire beam 4 at Raptor x3")
    then = facts(thread)
    clock.wait(hours=1)
    undone, talk = post(cast.kor, thread, "fire photon at Enterprise x2"), post(cast.ada, thread, text="Oi!")
    gm.rewind(viewer(cast.gwen, thread), kept.key, "Posted out of turn.")

    assert facts(thread) == then
    assert list(Post.objects.filter(struck=True)) == [undone]
    page = signed_in(None).get(thread.get_absolute_url()).text
    assert page.count("Rewound") == 1
    assert page.count("needs ≤ 14") == 2
    # The number is new, and so are the dice.
    assert post(cast.kor, thread, "fire photon at Enterprise x2").action.number == talk.action.number + 2
    clock.wait(minutes=14)
    assert facts(thread)["Enterprise.power"] == 40


def test_a_rewind_reopens_a_finished_battle_and_takes_back_a_prizes_seat(cast):
    thread = cast.duel()
    start = Post.objects.get(action__kind="start")
    capture = post(cast.ada, thread, "board Raptor\ncrew Raptor 250\ndone")
    sweep.run()
    gm.rewind(viewer(cast.gwen, thread), start.key, "Too quick.")

    assert (battle(thread).phase, battle(thread).winner, Seat.objects.count()) == (Phase.RUNNING, "", 2)
    assert post(cast.kor, thread, "raise shields").action.side == "Klingon"
    for key in (capture.key, Post.objects.get(place=1).key, "nothing"):
        with pytest.raises(Refusal, match="still stands"):
            gm.rewind(viewer(cast.gwen, thread), key, "Again.")


def test_an_archive_never_rewinds(cast):
    thread = cast.duel()
    gm.end(viewer(cast.gwen, thread), "", "Time.")
    gm.archive(viewer(cast.gwen, thread), "Done.")
    assert list(Action.objects.filter(number__gt=4).order_by("number").values_list("kind", flat=True)) == [
        *("end", "aftermath", "archive")
    ]
    with pytest.raises(Refusal, match="archived"):
        RULINGS["rewind"](viewer(cast.gwen, thread), "Please.")


def test_a_replacement_gets_the_seat_and_its_queued_orders_and_the_old_player_nothing(cast):
    thread = cast.duel(pacing="rounds")
    key = Seat.objects.get(player=cast.ada).key
    posting.set_standing_orders(viewer(cast.ada, thread), key, "fire photon at Raptor x2")
    gm.replace_player(viewer(cast.gwen, thread), key, cast.amy.pk, "Ada is away.")

    page = f"/threads/{thread.pk}/standing-orders/"
    assert "fire photon at Raptor x2" in signed_in(cast.amy).get(page).text
    assert signed_in(cast.ada).get(page).status_code == 404
    with pytest.raises(Refusal, match="do not hold"):
        post(cast.ada, thread, "surrender")
    assert post(cast.amy, thread, "hold").action.seat_name == "Enterprise"


def test_a_reinforcement_has_a_free_seat_that_a_player_can_take(cast):
    thread = cast.duel()
    gm.reinforce(viewer(cast.gwen, thread), RAPTOR | {"name": "Talon"}, "Decloaking.")
    muster.take_seat(viewer(cast.sam, thread), Seat.objects.get(player=None).key)
    post(cast.sam, thread, "raise shields")
    assert facts(thread)["Talon.raised"] is True
