"""What beat does: power, deadlines, the after-battle step and archiving; and what an outage does."""

import pytest

from battles.engine.errors import Refusal
from battles.models import Action, Battle, Phase, Seat
from battles.referee import gm, posting, sweep
from battles.tasks import tick
from tests.support.cast import battle, facts, post, signed_in, viewer

EMPTY_THE_TANK = "fire bolt 4 at Raptor x13"


def kinds():
    return list(Action.objects.order_by("number").values_list("kind", flat=True))


@pytest.fixture
def drained(cast):
    thread = cast.duel({"emitter_type": "bolt"}, {"hull": 1000, "system_hp": 1000})
    post(cast.ada, thread, EMPTY_THE_TANK)
    return thread


def test_p17_ticks_bring_power_back_by_quarters_and_add_no_post(drained, clock):
    before, seen = kinds(), []
    for seconds in (899, 1, 900, 900, 900):
        clock.wait(seconds=seconds, tick=False)
        tick()
        seen.append(facts(drained)["Enterprise.power"])
    assert seen == [0, 13, 26, 39, 52]
    assert kinds() == before
    assert battle(drained).due_at is None


def test_a_post_catches_the_battle_up_when_beat_is_late(cast, drained, clock):
    clock.wait(minutes=31, tick=False)
    with pytest.raises(Refusal, match="needs 28 power, has 26"):
        post(cast.ada, drained, "fire bolt 4 at Raptor x7")
    post(cast.ada, drained, "fire bolt 4 at Raptor x6")
    sweep.run()
    assert facts(drained)["Enterprise.power"] == 2


def test_an_open_page_is_sent_the_new_power_when_its_quarter_comes(cast, drained, clock):
    ada = signed_in(cast.ada)
    page = ada.get(drained.get_absolute_url())
    assert '0 of 52 power; 13 in <span role="timer" data-countdown="900">15:00' in " ".join(page.text.split())
    poll = f"/threads/{drained.pk}/poll/?cursor={page.context['cursor']}"
    clock.wait(minutes=14)
    assert ada.get(poll).status_code == 204
    clock.wait(minutes=1)
    assert "13 of 52 power; 26 in" in ada.get(poll).text


def test_p16_an_unasked_escape_is_stamped_with_its_due_time_however_late_the_tick(cast, clock):
    thread = cast.duel()
    post(cast.ada, thread, "retreat")
    clock.wait(minutes=15)
    post(cast.ada, thread, "warp")
    clock.wait(hours=5)
    sweep.run()
    assert list(Action.objects.filter(number__gt=6).order_by("number").values_list("kind", "at")) == [
        ("time", 45 * 60),
        ("aftermath", 45 * 60),
    ]
    assert facts(thread)["winner"] == "Klingon"


def test_p12_beat_rolls_survival_once_and_posts_the_sum(cast, clock):
    thread = cast.duel(raptor={"hull": 50, "crew": 150})
    post(cast.ada, thread, "fire photon at Raptor\nfire beam 4 at Raptor\nfire beam 4 at Raptor")
    gm.end(viewer(cast.gwen, thread), "Earth", "The Raptor strikes its colours.")
    assert "aftermath" not in kinds()
    sweep.run()
    sweep.run()

    ((_, _, _, sides, roll),) = Action.objects.get(kind="aftermath").rolls
    found = max(0, int((roll - 7.2) * 7.5 + 1e-9))
    assert (sides, facts(thread)["Raptor.crew"]) == (20, 27 + found)
    page = signed_in(None).get(thread.get_absolute_url()).text
    assert f"Raptor rolls {roll} for survival: 27 sheltered + {found} found = {27 + found} crew" in page
    assert f"n = 20 × 9 ÷ 50 = 3.6, and ({roll} − 2n) × 5% × 150" in page


def test_a_finished_battle_is_archived_after_72_hours_and_then_takes_nothing(cast, clock):
    thread = cast.duel(raptor={"hull": 5})
    post(cast.ada, thread, "fire photon at Raptor")
    clock.wait(hours=71)
    post(cast.kor, thread, text="Well fought.")
    clock.wait(hours=1)
    assert (battle(thread).phase, battle(thread).due_at) == (Phase.ARCHIVED, None)
    with pytest.raises(Refusal, match="archived"):
        post(cast.kor, thread, text="One more thing.")


def test_c7_a_seat_that_misses_its_deadline_holds(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=24)
    clock.wait(hours=23)
    post(cast.ada, thread, "raise shields")
    assert facts(thread)["round"] == 1
    clock.wait(hours=3)
    missed = Action.objects.get(kind="deadline")
    assert (missed.at, missed.events[0]["text"]) == (24 * 3600, "Raptor misses the deadline, and holds")
    assert (facts(thread)["round"], battle(thread).deadline) == (2, 48 * 3600)


@pytest.mark.parametrize(("orders", "hull"), [("fire photon at Enterprise", 75), ("fire beam 9 at Enterprise", 100)])
def test_c7_standing_orders_are_followed_if_legal(cast, clock, orders, hull):
    thread = cast.duel(pacing="rounds", deadline_hours=24)
    posting.set_standing_orders(viewer(cast.kor, thread), Seat.objects.get(player=cast.kor).key, orders)
    post(cast.ada, thread, "hold")
    clock.wait(hours=24)
    assert (facts(thread)["Enterprise.hull"], facts(thread)["round"]) == (hull, 2)
    assert kinds().count("deadline") == 1


def test_c7_standing_orders_must_be_readable_and_ones_own(cast):
    thread = cast.duel(pacing="rounds")
    key = Seat.objects.get(player=cast.kor).key
    with pytest.raises(Refusal, match="nearest is “raise shields”"):
        posting.set_standing_orders(viewer(cast.kor, thread), key, "riase shields")
    with pytest.raises(Refusal, match="do not hold"):
        posting.set_standing_orders(viewer(cast.ada, thread), key, "surrender")


def test_c8_an_abandoned_battle_ends_in_a_draw(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    clock.wait(hours=30)
    assert (facts(thread)["winner"], kinds().count("deadline")) == ("draw", 20)


def test_c7_a_winner_who_never_says_done_does_not_keep_the_battle_open(cast, clock):
    thread = cast.duel(deadline_hours=24)
    clock.wait(days=5)
    post(cast.ada, thread, "board Raptor")
    clock.wait(hours=23)
    assert battle(thread).phase == Phase.RUNNING
    clock.wait(hours=1)
    assert (battle(thread).phase, battle(thread).winner) == (Phase.FINISHED, "Earth")


def test_an_outage_is_a_pause_on_the_power_clock(drained, clock):
    clock.wait(minutes=5)
    clock.outage(days=1)
    sweep.run()
    assert facts(drained)["Enterprise.power"] == 0
    clock.wait(minutes=8)
    assert facts(drained)["Enterprise.power"] == 13


def test_after_a_day_down_one_deadline_is_missed_and_only_after_an_hour_of_grace(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    clock.wait(minutes=59)
    clock.outage(days=1)
    assert ">Sat 13:59</time>" in signed_in(cast.ada).get(thread.get_absolute_url()).text
    sweep.run()
    clock.wait(minutes=59)
    assert kinds().count("deadline") == 0
    clock.wait(minutes=1)
    assert kinds().count("deadline") == 1


def test_a_broken_battle_does_not_stop_the_others(cast, drained, clock, caplog):
    broken = cast.duel(pacing="rounds", deadline_hours=1)
    Battle.objects.filter(pk=broken.pk).update(state=b"{", due_at=0)
    clock.wait(minutes=15)
    assert facts(drained)["Enterprise.power"] == 13
    assert f"Battle {broken.pk} is set aside" in caplog.text
