"""A player's own battles, soonest first, each with what has happened since they last posted there."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from battles.clock import Clock
from battles.engine.events import Event
from battles.engine.summary import LEAD_CLAUSES, lead
from battles.engine.wording import counted
from battles.lib.faults import BrokenBattleError, watching
from battles.lib.prepared import prepared
from battles.models import Battle, Post
from battles.models.threads import id_mark
from battles.visibility import listings
from battles.visibility.access import Viewer
from battles.visibility.audience import may_see, plain_reader
from battles.visibility.bulk import as_gm_in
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


def my_battles(user_id: int, thread_ids: Iterable[int], clock: Clock) -> list[Waiting]:
    """For a page of `listings.battles_held_by`."""
    rows = listings.rows(user_id, thread_ids)
    if not rows:
        return []
    viewers = {row.viewer.thread.pk: row.viewer for row in rows}
    last = dict(_last_places(user_id, list(viewers)))
    places = [last.get(thread_id, 0) for thread_id in viewers]
    latest = _latest(user_id, id_mark(user_id), as_gm_in(viewers), list(viewers), places)
    events: dict[int, list[Event]] = defaultdict(list)
    totals = {}
    for post in sorted(latest, key=lambda post: post.place):
        events[post.thread_id] += events_for(viewers[post.thread_id], post.action)
        totals[post.thread_id] = vars(post)["total"]

    changes = _changes(user_id, {pk: viewers[pk] for pk in totals})

    found = []
    for row in rows:
        pk, battle = row.viewer.thread.pk, row.viewer.battle
        times = times_of(battle, clock) if battle and battle.is_running else Times()
        found.append(Waiting(row, times, totals.get(pk, 0), changes.get(pk) or lead(events[pk])))
    return sorted(found, key=lambda one: (not one.waits_for_me, (one.waits_for_me and one.times.deadline) or NEVER))


@prepared
def _last_places(user_id: int, thread_ids: list[int]) -> QuerySet[Post, Any]:
    return Post.objects.filter(thread__in=thread_ids, author_id=user_id).values_list("thread").annotate(Max("place"))


@prepared
def _latest(user_id: int, mark: str, as_gm: list[int], thread_ids: list[int], places: list[int]) -> QuerySet[Post]:
    """The last few of each thread's that come after a place, each with the `total` of those."""
    since = reduce(or_, (Q(thread_id=pk, place__gt=place) for pk, place in zip(thread_ids, places, strict=True)))
    posts = Post.objects.filter(since, may_see(plain_reader(user_id, mark, as_gm)), struck=False).annotate(
        total=Window(Count("pk"), partition_by="thread"),
        age=Window(RowNumber(), partition_by="thread", order_by=F("place").desc()),
    )
    return posts.filter(age__lte=SUMMED_UP).select_related("action").only("thread_id", "place", "action__events")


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
    found = {}
    for battle in _begun(user_id, list(viewers)):
        viewer = viewers[battle.pk]
        with watching(battle.pk):
            view = battle.rules.view(battle.load_state(), viewer.knowledge)
        if changes := changes_since(viewer, battle, vars(battle)["last_snapshot"], view):
            found[battle.pk] = _in_brief(changes)
    return found


@prepared
def _begun(user_id: int, battle_ids: list[int]) -> QuerySet[Battle]:
    begun = Battle.objects.filter(pk__in=battle_ids, set_aside=False, state__isnull=False)
    return with_last_post(begun.defer("setup"), user_id)
