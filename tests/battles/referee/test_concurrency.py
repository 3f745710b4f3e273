"""Real threads and real locks, on each database."""

from functools import partial
from itertools import pairwise
from threading import local

import pytest

from battles import clock as site_clock
from battles.engine.errors import Refusal
from battles.models import Action, Heartbeat, Post, Seat
from battles.referee import gm, muster, sweep
from tests.support.cast import RAPTOR, battle, facts, post, viewer
from tests.support.concurrency import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_posts_at_the_same_moment_all_land_in_one_unbroken_chain(cast):
    sturdy = {"emitter_type": "bolt", "hull": 1000, "system_hp": 1000}
    thread = cast.duel(sturdy, sturdy)
    shots = [(cast.ada, "fire bolt 1 at Raptor"), (cast.kor, "fire bolt 2 at Enterprise")] * 4
    at_once(*(partial(post, user, thread, orders) for user, orders in shots))

    assert [facts(thread)[fact] for fact in ("Enterprise.power", "Raptor.power", "Raptor.hull")] == [48, 44, 992]
    actions = list(Action.objects.order_by("number"))
    assert [action.number for action in actions] == list(range(1, 13))
    assert all(later.hash == later.chained_to(earlier.hash) for earlier, later in pairwise(actions))


def test_a_double_click_is_one_action(cast):
    thread = cast.duel()
    posts = at_once(*[partial(post, cast.ada, thread, "fire beam 4 at Raptor", token="click")] * 6)
    assert len(set(posts)) == 1
    assert facts(thread)["Enterprise.power"] == 48


def test_an_extension_that_races_the_deadline_wins_or_loses_whole(cast, clock, monkeypatch):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    gwen, turn = viewer(cast.gwen, thread), battle(thread).turn
    clock.wait(seconds=3599, tick=False)
    just_in_time = site_clock.read()
    clock.wait(seconds=1, tick=False)
    read, late = site_clock.read, local()
    monkeypatch.setattr(site_clock, "read", lambda: just_in_time if hasattr(late, "gm") else read())

    def extend():
        late.gm = True
        return gm.extend(gwen, turn, 6, "Christmas.")

    refusal, _ = at_once(extend, sweep.run)
    kinds = list(Action.objects.filter(kind__in=("extend", "deadline")).values_list("kind", flat=True))
    assert kinds == ["deadline" if refusal else "extend"]


def test_power_cannot_be_spent_twice(cast):
    thread = cast.duel({"power": 5})
    results = at_once(*[partial(post, cast.ada, thread, "fire photon at Raptor")] * 4)
    assert sorted(type(result).__name__ for result in results) == ["Post", "Refusal", "Refusal", "Refusal"]
    assert facts(thread)["Raptor.hull"] == 75


def test_several_beats_roll_survival_once(cast):
    thread = cast.duel()
    post(cast.ada, thread, "fire photon at Raptor")
    gm.end(viewer(cast.gwen, thread), "", "Time.")
    at_once(*[sweep.run] * 4, partial(post, cast.kor, thread, text="Well?"))
    assert Action.objects.filter(kind="aftermath").count() == 1


def test_a_post_that_races_its_deadline_counts_for_the_next_round_only(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    clock.wait(hours=1, tick=False)
    at_once(sweep.run, sweep.run, partial(post, cast.ada, thread, "hold"))
    assert list(Action.objects.filter(number__gt=4).order_by("number").values_list("kind", flat=True)) == [
        *("deadline", "orders")
    ]
    assert battle(thread).turn == "2"


def test_one_of_two_gets_a_free_seat(cast):
    thread = cast.muster()
    muster.enlist(viewer(cast.kor, thread), RAPTOR)
    key = Seat.objects.get().key
    muster.leave_seat(viewer(cast.kor, thread), key)
    results = at_once(*(partial(muster.take_seat, viewer(user, thread), key) for user in (cast.amy, cast.sam)))
    assert sum(isinstance(result, Refusal) for result in results) == 1


def test_an_outage_noticed_by_many_is_counted_once(cast, clock):
    site_clock.read()
    clock.outage(hours=1)
    assert len({reading.now for reading in at_once(*[site_clock.read] * 6)}) == 1
    assert Heartbeat.objects.get().lost == 3600 - site_clock.OUTAGE_AFTER


def test_replies_at_the_same_moment_are_numbered_without_gaps(cast):
    thread = cast.discussion()
    at_once(*(partial(post, cast.kor, thread, text=f"Reply {number}") for number in range(8)))
    assert sorted(Post.objects.values_list("number", flat=True)) == list(range(1, 10))
