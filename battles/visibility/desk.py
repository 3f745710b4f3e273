"""What is on a GM's dashboard. A GM who competes sees each battle here as their seat does."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import QuerySet

from battles.faults import BrokenBattleError
from battles.models import Battle, Campaign, Complaint, Phase, Post, Seat
from battles.referee.clock import Clock
from battles.visibility.access import Viewer, threads_for, viewer_in
from battles.visibility.entries import Entry, entry
from battles.visibility.sight import Lookout, SeatSight
from battles.visibility.times import Times, times_of
from battles.visibility.turnout import Turnout

MOST_SHOWN = 100
STALLED_AFTER = timedelta(days=3)
MISSES_TO_STALL = 2


@dataclass(frozen=True)
class Late:
    """A player who is awaited, or who has been missing deadlines."""

    player: str
    units: str
    key: str  # the seat, or the unit, to give to someone else
    awaited: bool
    missed: int


@dataclass(frozen=True, kw_only=True)
class Glance:
    viewer: Viewer
    battle: Battle
    times: Times = field(default_factory=Times)
    late: Sequence[Late] = ()
    awaited_sides: Sequence[str] = ()  # those of which a competing GM knows no more
    vacant: Sequence[SeatSight] = ()
    can_start: bool = False
    stalled: str  # why, if it is
    is_broken: bool = False

    @property
    def urgency(self) -> tuple[bool, bool, datetime]:
        needs_gm = bool(self.stalled or self.vacant or self.can_start or self.times.grace_until)
        return not needs_gm, self.times.deadline is None, self.times.deadline or self.viewer.thread.listed_at


def glances(gm_id: int, campaigns: QuerySet[Campaign], clock: Clock) -> list[Glance]:
    """Every battle that is not archived; those that need the GM come first."""
    live = (Phase.MUSTER, Phase.RUNNING, Phase.FINISHED)
    threads = threads_for(gm_id).filter(campaign__in=campaigns, battle__phase__in=live)
    threads = threads.order_by("-battle__set_aside", "-listed_at")
    viewers = [viewer_in(gm_id, thread) for thread in threads[:MOST_SHOWN]]
    _seat(viewers)
    found = [_glance_at_any(viewer, viewer.battle, clock) for viewer in viewers if viewer.battle]
    return sorted(found, key=lambda glance: glance.urgency)


def questions(gm_id: int, campaigns: QuerySet[Campaign]) -> list[tuple[Viewer, Entry]]:
    """Oldest first, and only those that this GM can read."""
    waiting = Post.objects.filter(asking=Post.Asking.OPEN, deleted=False, hidden=False, thread__campaign__in=campaigns)
    waiting = waiting.exclude(thread__battle__phase=Phase.ARCHIVED).select_related("author", "recipient", "action")
    posts = list(waiting.order_by("created_at")[:MOST_SHOWN])
    threads = threads_for(gm_id).filter(pk__in={post.thread_id for post in posts})
    viewers = {thread.pk: viewer_in(gm_id, thread) for thread in threads}
    _seat(list(viewers.values()))
    shown = [(viewer, entry(viewer, post)) for post in posts if (viewer := viewers.get(post.thread_id))]
    return [(viewer, one) for viewer, one in shown if one.words]


def complaints(campaigns: QuerySet[Campaign]) -> QuerySet[Complaint]:
    waiting = Complaint.objects.filter(closed=False, post__thread__campaign__in=campaigns)
    return waiting.select_related("reporter", "post__author", "post__thread").order_by("pk")[:MOST_SHOWN]


def _seat(viewers: Sequence[Viewer]) -> None:
    """One query for all their seats, in place of one each."""
    seats = defaultdict(list)
    rows = Seat.objects.filter(battle__in=[viewer.thread.pk for viewer in viewers])
    for seat in rows.select_related("player").order_by("pk"):
        seats[seat.battle_id].append(seat)
    for viewer in viewers:
        vars(viewer)["all_seats"] = seats[viewer.thread.pk]


def _glance_at_any(viewer: Viewer, battle: Battle, clock: Clock) -> Glance:
    """One broken battle must not take the others with it."""
    if not battle.set_aside:
        with suppress(BrokenBattleError):
            return _glance(viewer, battle, clock)
    return Glance(viewer=viewer, battle=battle, stalled="Its rules have failed", is_broken=True)


def _glance(viewer: Viewer, battle: Battle, clock: Clock) -> Glance:
    lookout = Lookout(viewer, battle, clock)
    seats, veiled = [seen for seen in lookout.seats() if seen.seat.active], lookout.veiled()
    running, mustering = battle.phase == Phase.RUNNING and not battle.paused, battle.phase == Phase.MUSTER
    times = times_of(battle, clock) if running else Times()
    late = _late(viewer, seats) if running else []
    vacant = [seen for seen in seats if not seen.player and battle.phase != Phase.FINISHED]
    silence = clock.on_the_wall(clock.now) - viewer.thread.listed_at
    stalled = ""
    if any(one.missed >= MISSES_TO_STALL for one in late):
        stalled = "Deadlines keep being missed"
    elif (running or mustering) and times.deadline is None and silence >= STALLED_AFTER:
        stalled = f"No post for {silence.days} days"
    ready = {seen.seat.side for seen in seats} | {side for side in veiled if veiled[side] is Turnout.READY}
    return Glance(
        viewer=viewer,
        battle=battle,
        times=times,
        late=late,
        awaited_sides=[side for side in veiled if running and veiled[side] is Turnout.AWAITED],
        vacant=vacant,
        can_start=mustering and not vacant and len(ready) > 1 and Turnout.SHORT not in veiled.values(),
        stalled=stalled,
    )


def _late(viewer: Viewer, seats: Sequence[SeatSight]) -> list[Late]:
    # An enemy's misses would tell a competing GM which of a ship's officers had not posted.
    missed = {row.key: row.missed for row in viewer.all_seats if viewer.knowledge.admits((row.side,))}
    by_player: dict[str, list[SeatSight]] = defaultdict(list)
    for seen in seats:
        if seen.player and (seen.seat.awaited or missed.get(seen.seat.key, 0) >= MISSES_TO_STALL):
            by_player[seen.player].append(seen)
    return [
        Late(
            player,
            held[0].awaited_as if len(held) == 1 else ", ".join(dict.fromkeys(seen.seat.unit_name for seen in held)),
            held[0].seat.unit if _holds_whole_unit(held[0], seats) else held[0].seat.key,
            any(seen.seat.awaited for seen in held),
            max(missed.get(seen.seat.key, 0) for seen in held),
        )
        for player, held in by_player.items()
    ]


def _holds_whole_unit(one: SeatSight, seats: Sequence[SeatSight]) -> bool:
    crew = [seen.player for seen in seats if seen.seat.unit == one.seat.unit]
    return len(crew) > 1 and set(crew) == {one.player}
