"""A player's own battles, soonest first, each with what has happened since they last posted there."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce
from operator import or_

from django.db.models import Count, F, Max, Q, Window
from django.db.models.functions import RowNumber

from battles.clock import Clock
from battles.engine.events import Event
from battles.engine.summary import LEAD_CLAUSES, lead
from battles.engine.wording import counted
from battles.lib.faults import BrokenBattleError, watching
from battles.models import Battle, Phase, Post, Thread
from battles.visibility import listings
from battles.visibility.access import Viewer
from battles.visibility.post_queries import seen_by
from battles.visibility.posts import events_for
from battles.visibility.recap import Change, changes_since, recap_for, with_last_post
from battles.visibility.times import Times, times_of

SUMMED_UP = 6  # of the latest posts
NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Waiting:
    row: listings.ThreadRow
    times: Times
    posts_since: int
    summary: str

    @property
    def waits_for_me(self) -> bool:
        return self.row.my_move and not self.row.paused


def my_battles(user_id: int, threads: Iterable[Thread], clock: Clock) -> list[Waiting]:
    """For a page of `listings.battles_held_by`."""
    rows = listings.rows(user_id, threads)
    if not rows:
        return []
    viewers = {row.viewer.thread.pk: row.viewer for row in rows}
    mine = Post.objects.filter(thread__in=list(viewers), author_id=user_id)
    last = dict(mine.values_list("thread").annotate(Max("place")))
    since = reduce(or_, (seen_by(viewer) & Q(place__gt=last.get(pk, 0)) for pk, viewer in viewers.items()))
    latest = Post.objects.filter(since, struck=False).annotate(
        total=Window(Count("pk"), partition_by="thread"),
        age=Window(RowNumber(), partition_by="thread", order_by=F("place").desc()),
    )
    latest = latest.filter(age__lte=SUMMED_UP).select_related("action").only("thread_id", "place", "action__events")
    events: dict[int, list[Event]] = defaultdict(list)
    totals = {}
    for post in sorted(latest, key=lambda post: post.place):
        events[post.thread_id] += events_for(viewers[post.thread_id], post.action)
        totals[post.thread_id] = post.total

    changes = _changes(user_id, {pk: viewers[pk] for pk in totals})

    found = []
    for row in rows:
        pk, battle = row.viewer.thread.pk, row.viewer.battle
        times = times_of(battle, clock) if battle and battle.phase == Phase.RUNNING and not battle.paused else Times()
        found.append(Waiting(row, times, totals.get(pk, 0), changes.get(pk) or lead(events[pk])))
    return sorted(found, key=lambda one: (not one.waits_for_me, (one.waits_for_me and one.times.deadline) or NEVER))


def since_last_post(viewer: Viewer) -> str:
    """For one battle, whose state is loaded."""
    battle = viewer.battle
    assert battle
    with suppress(BrokenBattleError):
        with watching(battle.pk):
            view = battle.rules.view(battle.load_state(), viewer.knowledge)
        if recap := recap_for(viewer, battle, view):
            since = f"{counted(recap.posts, 'post')} since yours"
            return f"{since}: {_in_brief(recap.changes)}" if recap.changes else f"{since}."
    return ""


def _in_brief(changes: Sequence[Change]) -> str:
    told = [str(change.in_brief) for change in changes[:LEAD_CLAUSES]]
    if left_out := len(changes) - len(told):
        told.append(f"and {left_out:,} more")
    return f"{'; '.join(told)}."


def _changes(user_id: int, viewers: Mapping[int, Viewer]) -> dict[int, str]:
    """What has befallen the player's own side matters more than the weightiest news of others."""
    begun = Battle.objects.filter(pk__in=list(viewers), set_aside=False, state__isnull=False).defer("setup")
    found = {}
    for battle in with_last_post(begun, user_id):
        viewer = viewers[battle.pk]
        with watching(battle.pk):
            view = battle.rules.view(battle.load_state(), viewer.knowledge)
        if changes := changes_since(viewer, battle, battle.last_snapshot, view):
            found[battle.pk] = _in_brief(changes)
    return found
