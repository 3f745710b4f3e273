"""Reminders, grace, extensions, standing orders and quiet hours."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.engine.errors import Refusal
from battles.lib.quiet_hours import QuietHours
from battles.models import Action, Seat
from battles.notices.kinds import NoticeKind
from battles.referee import gm, posting
from battles.referee.pace import Pace
from spacewars.accounts.models import User
from tests.support.cast import battle, facts, post, signed_in, told, viewer
from tests.support.pages import read

LONDON = QuietHours(time(23), time(7), "Europe/London")
NIGHTS = {"quiet_from": time(23), "quiet_until": time(7), "quiet_zone": "Europe/London"}


def at(*when):
    return int(datetime(*when, tzinfo=UTC).timestamp())


def go_to(clock, *when, **options):
    clock.wait(seconds=at(*when) - int(timezone.now().timestamp()), **options)


def leave_orders(user, thread, orders, **levels):
    posting.set_standing_orders(viewer(user, thread), Seat.objects.get(player=user).key, orders, **levels)


def test_the_awaited_are_reminded_once_then_called_at_the_deadline_and_miss_it_after_the_grace(cast, clock):
    thread = cast.duel(pacing="rounds", pace=Pace(deadline_hours=24, grace_minutes=60))
    post(cast.ada, thread, "hold")
    clock.wait(hours=17, minutes=59)
    assert told(cast.kor, NoticeKind.DEADLINE) == []
    for _ in range(3):
        clock.wait(minutes=1)
    assert told(cast.kor, NoticeKind.DEADLINE) == ["Your move is due on Sat 2 Mar, 12:00 UTC."]
    clock.wait(hours=5, minutes=58)
    assert told(cast.kor, NoticeKind.DEADLINE)[1:] == [
        "Your deadline has passed. The grace ends on Sat 2 Mar, 13:00 UTC."
    ]
    assert "Overdue: grace ends" in read(cast.kor, thread.get_absolute_url()).text
    clock.wait(minutes=59)
    assert facts(thread)["round"] == 1
    clock.wait(minutes=1)
    assert (facts(thread)["round"], told(cast.ada, NoticeKind.DEADLINE)) == (2, [])
    assert dict(Seat.objects.values_list("player__username", "missed")) == {"ada": 0, "kor": 1}
    post(cast.kor, thread, "hold")
    assert Seat.objects.get(player=cast.kor).missed == 0


def test_players_are_told_of_their_turn_and_the_result_unless_they_have_just_posted(cast):
    thread = cast.duel(pacing="rounds")
    post(cast.ada, thread, "hold")
    post(cast.kor, thread, "hold")
    assert told(cast.ada, NoticeKind.TURN) == ["It is your move: round 1.", "It is your move: round 2."]
    assert told(cast.kor, NoticeKind.TURN) == ["It is your move: round 1."]
    gm.end(viewer(cast.gwen, thread), "Earth", "Time.")
    assert told(cast.ada, NoticeKind.RESULT) == told(cast.kor, NoticeKind.RESULT) == ["Earth has won."]


@pytest.mark.parametrize(("seconds", "extended"), [(3599, True), (3600, False)])
def test_a_deadline_is_extended_or_expires_and_never_both(cast, clock, seconds, extended):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    turn = battle(thread).turn
    clock.wait(seconds=seconds, tick=False)
    if extended:
        gm.extend(viewer(cast.gwen, thread), turn, 6, "Christmas.")
    else:
        with pytest.raises(Refusal, match="Too late"):
            gm.extend(viewer(cast.gwen, thread), turn, 6, "Christmas.")
    clock.wait(seconds=5)
    kinds = list(Action.objects.filter(kind__in=("extend", "deadline")).values_list("kind", flat=True))
    assert (kinds, battle(thread).deadline) == ((["extend"], 7 * 3600) if extended else (["deadline"], 2 * 3600))


def test_a_gm_changes_the_pace_and_a_new_deadline_starts_from_now(cast, clock):
    thread = cast.duel(pacing="rounds")
    clock.wait(days=5)
    gm.set_pace(viewer(cast.gwen, thread), Pace(deadline_hours=1), "Move along.")
    clock.wait(minutes=59)
    assert facts(thread)["round"] == 1
    clock.wait(minutes=1)
    assert facts(thread)["round"] == 2


@pytest.mark.parametrize("ticks", [1, 12], ids=["one late tick", "ticks on time"])
def test_standing_orders_go_as_power_reaches_the_level_and_stop_when_refused(cast, clock, ticks):
    thread = cast.duel()
    gm.correct(viewer(cast.gwen, thread), {"Enterprise.power": 0}, "Drained.")
    leave_orders(cast.ada, thread, "raise shields", orders_at_power=26, tell_at_power=10)
    for _ in range(ticks):
        clock.wait(minutes=60 // ticks)
    assert [action.at for action in Action.objects.filter(kind="standing")] == [30 * 60]
    assert told(cast.ada, NoticeKind.POWER) == ["Enterprise has 13 of 52 power."]
    (stopped,) = told(cast.ada, NoticeKind.ORDERS)
    assert stopped.startswith("The standing orders of Enterprise have stopped. Line 1:")
    assert "Standing orders have stopped" in read(cast.ada, thread.get_absolute_url()).text
    assert "tanding orders have stopped" not in read(cast.kor, thread.get_absolute_url()).text


def test_standing_orders_saved_at_full_power_go_at_once_and_at_each_refill(cast, clock):
    thread = cast.duel()
    leave_orders(cast.ada, thread, "fire photon at Raptor\nfire beam 4 at Raptor", orders_at_power=52, tell_at_power=52)
    assert [action.at for action in Action.objects.filter(kind="standing")] == [0]
    assert told(cast.ada, NoticeKind.POWER) == ["Enterprise has 52 of 52 power."]
    clock.wait(hours=1)
    assert Action.objects.filter(kind="standing").count() > 1


def test_standing_orders_that_are_refused_at_a_deadline_stop_until_saved_again(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    leave_orders(cast.ada, thread, "raise shields")
    clock.wait(hours=3)
    assert (facts(thread)["round"], facts(thread)["Enterprise.raised"]) == (4, True)
    assert len(told(cast.ada, NoticeKind.ORDERS)) == 1
    leave_orders(cast.ada, thread, "lower shields")
    clock.wait(hours=1)
    assert facts(thread)["Enterprise.raised"] is False


@pytest.mark.parametrize(
    ("day", "hours_awake"),
    [((2027, 1, 15), 16), ((2027, 3, 27), 17), ((2027, 10, 30), 15)],
    ids=["winter", "clocks go forward", "clocks go back"],
)
def test_a_night_keeps_to_the_local_clocks(day, hours_awake):
    noon = at(*day, 12)
    assert LONDON.awake(noon, noon + 24 * 3600) == hours_awake * 3600


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.builds(
        QuietHours,
        st.sampled_from([time(22), time(1, 30)]),
        st.sampled_from([time(2, 30), time(7)]),
        st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe"]),
    ),
    st.integers(at(2027, 1, 1), at(2028, 1, 1)),
    st.integers(1, 200 * 86400),
)
def test_a_time_that_is_foretold_is_the_first_at_which_it_comes(quiet, since, seconds):
    then = quiet.after(since, seconds)
    assert (quiet.awake(since, then), quiet.awake(since, then - 1)) == (seconds, seconds - 1)


@pytest.mark.parametrize("tick", [True, False], ids=["with beat", "without"])
def test_no_power_comes_back_overnight(cast, clock, tick):
    go_to(clock, 2027, 3, 27, 22, 50)
    thread = cast.duel(pace=Pace(**NIGHTS))
    post(cast.ada, thread, "fire beam 4 at Raptor x3")
    go_to(clock, 2027, 3, 28, 6, 4, tick=tick)  # 07:04, summer time
    assert "40 of 52 power; 52 in 1:00" in read(cast.ada, thread.get_absolute_url()).text
    clock.wait(minutes=1)
    assert facts(thread)["Enterprise.power"] == 52


def test_a_deadline_waits_for_the_morning_and_the_page_says_so(cast, clock):
    go_to(clock, 2027, 1, 15, 22, 30)
    thread = cast.duel(pacing="rounds", pace=Pace(deadline_hours=1, **NIGHTS))
    go_to(clock, 2027, 1, 16, 3)
    page = read(cast.ada, thread.get_absolute_url()).text
    assert ("Due Sat 07:30" in page, "Clock stopped until Sat 07:00" in page) == (True, True)
    go_to(clock, 2027, 1, 16, 7, 29)
    assert facts(thread)["round"] == 1
    clock.wait(minutes=1)
    assert facts(thread)["round"] == 2


def test_an_outage_after_a_night_does_not_spend_the_night(cast, clock):
    go_to(clock, 2027, 1, 15, 22, 30)
    thread = cast.duel(pacing="rounds", pace=Pace(deadline_hours=12, **NIGHTS))
    go_to(clock, 2027, 1, 16, 7)
    clock.outage(hours=8)
    clock.wait(seconds=0)
    assert timedelta(minutes=30) <= timedelta(seconds=battle(thread).at) <= timedelta(minutes=33)


def called(user):
    """What the bell counts, which must be what the list shows."""
    client = signed_in(user)
    counted = client.get("/rules/").context["user"].unread_notices
    texts = [notice.text for notice in client.get("/notices/").context["notices"] if notice.unread]
    assert len(texts) == counted
    return texts


def test_a_reminder_gives_its_readers_clock_time_and_goes_when_it_is_no_longer_true(cast, clock):
    User.objects.filter(pk=cast.kor.pk).update(time_zone="Asia/Tokyo")
    thread = cast.duel(pacing="rounds", pace=Pace(deadline_hours=24, grace_minutes=60))
    clock.wait(hours=18)
    assert called(cast.kor) == ["Your move is due on Sat 2 Mar, 21:00 JST.", "It is your move: round 1."]
    gm.extend(viewer(cast.gwen, thread), battle(thread).turn, 24, "A holiday.")
    assert called(cast.kor) == ["It is your move: round 1."]
    clock.wait(hours=30)
    assert called(cast.kor)[:-1] == ["Your deadline has passed. The grace ends on Sun 3 Mar, 22:00 JST."]
    post(cast.ada, thread, "hold")
    assert called(cast.ada) == []
    clock.wait(hours=1)
    assert called(cast.kor) == ["It is your move: round 2."]


def test_a_rewind_takes_back_the_missed_deadlines_that_it_strikes_out(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=24)
    moves = []
    for _ in range(2):
        moves.append(post(cast.ada, thread, "hold"))
        clock.wait(hours=24)
    assert "Missed the last 2 deadlines" in read(cast.gwen, "/gm/").text
    gm.rewind(viewer(cast.gwen, thread), moves[1].key, "Kor was in hospital.")
    assert Seat.objects.get(player=cast.kor).missed == 1
    assert "Missed the last 2 deadlines" not in read(cast.gwen, "/gm/").text
