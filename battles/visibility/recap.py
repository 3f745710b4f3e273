"""What has happened to a player and their side since their last post, from the states before and after."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from battles.engine.storage import load_state
from battles.games import Condition
from battles.lib.faults import watching
from battles.lib.prepared import prepared
from battles.models import Battle, Post, Snapshot
from battles.visibility.access import Viewer


class LastPost(NamedTuple):
    """A player who has not posted has one before the thread's first."""

    place: int
    number: int
    snapshot: bytes | None  # of the state that it left, or else of the battle's first


@dataclass(frozen=True)
class Change:
    name: str
    clauses: Sequence[str]

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(self.clauses)}"

    @property
    def in_brief(self) -> "Change":
        return Change(self.name, self.clauses[:2])


@dataclass(frozen=True)
class Recap:
    after_place: int
    posts: int
    changes: Sequence[Change]  # the viewer's own units first, and losses before damage


def with_last_post(battles: QuerySet[Battle], user_id: int) -> QuerySet[Battle, Any]:
    mine = Post.objects.filter(thread_id=OuterRef("pk"), author_id=user_id, struck=False).order_by("-place")
    battles = battles.annotate(
        last_place=Coalesce(Subquery(mine.values("place")[:1]), 0),
        last_number=Coalesce(Subquery(mine.values("number")[:1]), 0),
    )
    states = Snapshot.objects.filter(action__battle_id=OuterRef("pk")).values("compressed")
    then = states.filter(action__number__lte=OuterRef("last_place")).order_by("-action__number")
    first = states.order_by("action__number")
    return battles.annotate(last_snapshot=Coalesce(Subquery(then[:1]), Subquery(first[:1])))


@prepared
def _last_post(battle_id: int, user_id: int) -> QuerySet[Battle, Any]:
    battles = with_last_post(Battle.objects.filter(pk=battle_id), user_id)
    return battles.values_list(*(f"last_{name}" for name in LastPost._fields))


def recap_for(viewer: Viewer, battle: Battle, view: Any) -> Recap | None:
    """None if nothing has been posted since."""
    if not viewer.seats or view is None:
        return None
    last = LastPost(*_last_post(battle.pk, viewer.user_id or 0)[0])
    posts = viewer.thread.listed - last.number
    if posts <= 0:
        return None
    return Recap(last.place, posts, changes_since(viewer, battle, last.snapshot, view))


def changes_since(viewer: Viewer, battle: Battle, snapshot: bytes | None, view: Any) -> list[Change]:
    if snapshot is None:
        return []
    with watching(battle.pk):
        state = load_state(battle.rules, zlib.decompress(snapshot))
        before = battle.game.conditions(battle.rules.view(state, viewer.knowledge))
        after = {condition.unit: condition for condition in battle.game.conditions(view)}
    units = {seat.unit for seat in battle.rules.seats(state) if seat.key in {row.key for row in viewer.seats}}
    sides = {row.side for row in viewer.seats}
    lost = {old.unit for old in before if old.unit in after and turn_of_fate(old, after[old.unit])}
    changes = []
    for old in sorted(before, key=lambda condition: (condition.unit not in units, condition.unit not in lost)):
        new = after.get(old.unit)
        if new and not sides.isdisjoint((old.holder, new.holder)) and (clauses := list(_clauses(old, new))):
            changes.append(Change(new.name, clauses))
    return changes


def turn_of_fate(old: Condition, new: Condition) -> str:
    """In a word or two, if the unit has left the fight or changed hands."""
    if new.holder != old.holder:
        return f"taken by {new.holder}"
    return new.fate if new.fate != old.fate else ""


def _clauses(old: Condition, new: Condition) -> Iterator[str]:
    if fate := turn_of_fate(old, new):
        yield fate
        return
    if old.fate and not new.fate:
        yield "back in the fight"
    for name, value in new.figures.items():
        if (earlier := old.figures.get(name, value)) != value:
            yield f"{name} {earlier:,} → {value:,}"
