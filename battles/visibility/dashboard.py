"""What is on a GM's dashboard. A GM who competes sees each battle here as their seat does."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from battles.clock import Clock
from battles.lib.faults import BrokenBattleError
from battles.lib.prepared import prepared
from battles.models import Battle, Complaint, Phase, Post, Thread
from battles.models.threads import id_mark
from battles.visibility.access import Viewer, campaigns_run_by, threads_for
from battles.visibility.battles import BattleReader, VisibleSeat
from battles.visibility.bulk import viewers_by_id, viewers_in
from battles.visibility.posts import VisiblePost, visible_post
from battles.visibility.times import Times, times_of
from battles.visibility.turnout import Turnout

MOST_SHOWN = 100
STALLED_AFTER = timedelta(days=3)
MISSES_TO_STALL = 2


@dataclass(frozen=True)
class LatePlayer:
    """A player who is awaited, or who has been missing deadlines."""

    player: str
    units: str
    key: str  # the seat, or the unit, to give to someone else
    awaited: bool
    missed: int
    away_until: date | None


@dataclass(frozen=True, kw_only=True)
class BattleSummary:
    viewer: Viewer
    battle: Battle
    times: Times = field(default_factory=Times)
    late: Sequence[LatePlayer] = ()
    awaited_sides: Sequence[str] = ()  # those of which a competing GM knows no more
    vacant: Sequence[VisibleSeat] = ()
    can_start: bool = False
    stalled: str  # why, if it is
    is_broken: bool = False

    @property
    def urgency(self) -> tuple[bool, bool, datetime]:
        needs_gm = bool(self.stalled or self.vacant or self.can_start or self.times.grace_until)
        return not needs_gm, self.times.deadline is None, self.times.deadline or self.viewer.thread.listed_at


def battle_summaries(gm_id: int, clock: Clock) -> list[BattleSummary]:
    """Every battle that is not archived; those that need the GM come first."""
    viewers = viewers_in(gm_id, _live_battles(gm_id, id_mark(gm_id)), every_seat=True)
    found = [_summary_of_any(viewer, viewer.battle, clock) for viewer in viewers if viewer.battle]
    return sorted(found, key=lambda summary: summary.urgency)


@prepared
def _live_battles(gm_id: int, mark: str) -> QuerySet[Thread]:
    live = (Phase.MUSTER, Phase.RUNNING, Phase.FINISHED)
    threads = threads_for(gm_id, mark).filter(campaign__in=campaigns_run_by(gm_id), battle__phase__in=live)
    return threads.order_by("-battle__set_aside", "-listed_at")[:MOST_SHOWN]


def questions(gm_id: int) -> list[tuple[Viewer, VisiblePost]]:
    """Oldest first, and only those that this GM can read."""
    posts = _questions(gm_id)
    viewers = viewers_by_id(gm_id, (post.thread_id for post in posts))
    shown = [(viewer, visible_post(viewer, post)) for post in posts if (viewer := viewers.get(post.thread_id))]
    return [(viewer, shown_post) for viewer, shown_post in shown if shown_post.words]


@prepared
def _questions(gm_id: int) -> QuerySet[Post]:
    waiting = Post.objects.filter(asking=Post.Asking.OPEN, deleted=False, hidden=False)
    waiting = waiting.filter(thread__campaign__in=campaigns_run_by(gm_id)).exclude(thread__battle__phase=Phase.ARCHIVED)
    return waiting.select_related("author", "recipient", "action").order_by("created_at")[:MOST_SHOWN]


@prepared
def complaints(gm_id: int) -> QuerySet[Complaint]:
    waiting = Complaint.objects.filter(closed=False, post__thread__campaign__in=campaigns_run_by(gm_id))
    return waiting.select_related("reporter", "post__author", "post__thread").order_by("pk")[:MOST_SHOWN]


def _summary_of_any(viewer: Viewer, battle: Battle, clock: Clock) -> BattleSummary:
    """One broken battle must not take the others with it."""
    if not battle.set_aside:
        with suppress(BrokenBattleError):
            return _summary(viewer, battle, clock)
    return BattleSummary(viewer=viewer, battle=battle, stalled="Its rules have failed", is_broken=True)


def _summary(viewer: Viewer, battle: Battle, clock: Clock) -> BattleSummary:
    reader = BattleReader(viewer, battle, clock)
    seats, veiled = [seen for seen in reader.seats() if seen.seat.active], reader.veiled()
    running, mustering = battle.is_running, battle.phase == Phase.MUSTER
    times = times_of(battle, clock) if running else Times()
    late = _late(viewer, seats) if running else []
    vacant = [seen for seen in seats if not seen.player and battle.phase != Phase.FINISHED]
    silence = clock.on_the_wall(clock.now) - viewer.thread.listed_at
    stalled = ""
    if any(player.missed >= MISSES_TO_STALL for player in late):
        stalled = "Deadlines keep being missed"
    elif (running or mustering) and times.deadline is None and silence >= STALLED_AFTER:
        stalled = f"No post for {silence.days} days"
    ready = {seen.seat.side for seen in seats} | {side for side in veiled if veiled[side] is Turnout.READY}
    return BattleSummary(
        viewer=viewer,
        battle=battle,
        times=times,
        late=late,
        awaited_sides=[side for side in veiled if running and veiled[side] is Turnout.AWAITED],
        vacant=vacant,
        can_start=mustering and not vacant and len(ready) > 1 and Turnout.SHORT not in veiled.values(),
        stalled=stalled,
    )


def _late(viewer: Viewer, seats: Sequence[VisibleSeat]) -> list[LatePlayer]:
    # An enemy's misses would tell a competing GM which of a ship's officers had not posted.
    missed = {row.key: row.missed for row in viewer.all_seats if viewer.knowledge.admits((row.side,))}
    by_player: dict[str, list[VisibleSeat]] = defaultdict(list)
    for seen in seats:
        if seen.player and (seen.seat.awaited or missed.get(seen.seat.key, 0) >= MISSES_TO_STALL):
            by_player[seen.player].append(seen)
    return [
        LatePlayer(
            player,
            held[0].awaited_as if len(held) == 1 else ", ".join(dict.fromkeys(seen.seat.unit_name for seen in held)),
            held[0].seat.unit if _holds_whole_unit(held[0], seats) else held[0].seat.key,
            any(seen.seat.awaited for seen in held),
            max(missed.get(seen.seat.key, 0) for seen in held),
            held[0].away_until,
        )
        for player, held in by_player.items()
    ]


def _holds_whole_unit(one: VisibleSeat, seats: Sequence[VisibleSeat]) -> bool:
    crew = [seen.player for seen in seats if seen.seat.unit == one.seat.unit]
    return len(crew) > 1 and set(crew) == {one.player}
