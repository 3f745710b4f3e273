"""A battle's past, as one viewer may know it.

It is read from stored states and never played again. Only the states that were left by posts which the viewer can
see are opened, so that nothing done unseen can show in a board, a count or a gap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from msgspec.structs import replace

from battles.engine.dice import commitment
from battles.engine.events import Knowledge, Mark
from battles.models import Battle, Colour, Phase, Post, Snapshot
from battles.visibility.access import Role, Viewer
from battles.visibility.battles import VisibleBattle, VisibleSeat, holder_of
from battles.visibility.post_queries import seen_by, shown_posts
from battles.visibility.posts import VisiblePost, events_for, post_in, visible_post
from battles.visibility.times import Times

TRAIL = 4


@dataclass(frozen=True)
class SideViewer(Viewer):
    """Nobody in particular, who knows what one side knew and reads no whisper."""

    side: str

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(frozenset({self.side}))


@dataclass(frozen=True, kw_only=True)
class Moment:
    entry: VisiblePost
    number: int  # a private post shares that of the listed one before it
    trail: Sequence[VisiblePost]  # the posts just before, latest first
    next_key: str
    visible: VisibleBattle | None  # none in the muster


def sides_open_to(viewer: Viewer) -> list[str]:
    """Whoever may know everything may choose to know less."""
    return [name for name, _ in viewer.battle.sides] if viewer.battle and viewer.knowledge.everything else []


def as_side(viewer: Viewer, side: str) -> Viewer:
    if side not in sides_open_to(viewer):
        raise Http404
    return SideViewer(Role(None), viewer.thread, side)


def seen_posts(viewer: Viewer, up_to: int | None = None) -> QuerySet[Post]:
    """Given two limits on the place, SQLite may start from the wrong one. So there is only ever this."""
    last = viewer.thread.length if up_to is None else up_to
    return shown_posts().filter(seen_by(viewer), place__lte=last).order_by("place")


def turning_posts(viewer: Viewer, up_to: int | None = None) -> QuerySet[Post]:
    """Those that left a new state."""
    return seen_posts(viewer, up_to).filter(action__snapshot__isnull=False)


def find(viewer: Viewer, key: str, number: int | None) -> Post:
    """A post by its key or its number. With neither, the one that began the fight."""
    if key:
        return post_in(viewer, key)
    if number is None:
        post = turning_posts(viewer).first() or seen_posts(viewer).first()
    else:
        wanted = max(1, min(number, viewer.thread.listed))
        # The place is left out of the query, or SQLite would walk its index from the first post.
        listed = shown_posts().filter(thread=viewer.thread, number=wanted, listed=True)
        post = next(iter(listed), None)
    if post is None:
        raise Http404
    return post


def moment_at(viewer: Viewer, battle: Battle, post: Post) -> Moment:
    turning = turning_posts(viewer, post.place).select_related("action__snapshot").last()
    visible = None
    if turning and turning.action:
        marks = [mark for event in events_for(viewer, turning.action) for mark in event.marks]
        state = turning.action.snapshot.load_state(battle)
        visible = retold(viewer, battle, state, marks, turning.action.at, as_fought=turning == post and bool(marks))
    return Moment(
        entry=visible_post(viewer, post),
        number=max(1, post.number),
        trail=[visible_post(viewer, earlier) for earlier in seen_posts(viewer, post.place - 1).reverse()[:TRAIL]],
        next_key=seen_posts(viewer).filter(place__gt=post.place).values_list("key", flat=True).first() or "",
        visible=visible,
    )


def last_state(viewer: Viewer, battle: Battle) -> Any:
    """None in the muster."""
    action_id = turning_posts(viewer).values_list("action_id", flat=True).last()
    return Snapshot.objects.get(pk=action_id).load_state(battle) if action_id else None


def retold(
    viewer: Viewer, battle: Battle, state: Any, marks: Sequence[Mark] = (), at: int = 0, as_fought: bool = True
) -> VisibleBattle:
    """A stored state to draw a board from: nobody is awaited on it, no clock runs, and it takes no orders."""
    rules, colours, knowledge = battle.rules, dict(battle.sides), viewer.knowledge
    rows, imported = {row.key: row for row in viewer.all_seats}, battle.imported or {}
    names = imported.get("players", {})
    seats = [
        VisibleSeat(
            seat=replace(seat, awaited=False),
            colour=colours.get(seat.side, Colour.GREY),
            player=holder_of(row, names),
            character=row.character,
            mine=False,
            awaited_as="",
            about="",
        )
        for seat in rules.seats(state)
        if (row := rows.get(seat.key)) and knowledge.admits(seat.audience)
    ]
    archived = battle.phase == Phase.ARCHIVED
    return VisibleBattle(
        phase=battle.phase,
        paused=True,
        now=at,
        standing=rules.standing(state),
        view=rules.view(state, knowledge),
        find_marks=lambda: marks,
        seats=seats,
        veiled={},
        colours=colours,
        times=Times(),
        commitment=imported.get("commitment") or commitment(bytes.fromhex(battle.secret)),
        secret=battle.secret if archived else "",
        final_hash=battle.head if archived else "",
        retold=as_fought,
    )
