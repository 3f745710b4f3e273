"""A whole battle for an export, a batch of posts at a time, as one viewer may know it."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import BooleanField, ExpressionWrapper
from django.http import Http404

from battles import clock
from battles.engine.chain import NO_SEAT
from battles.engine.events import EVERYONE
from battles.engine.records import Log
from battles.models import Action, Post, Snapshot
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader, VisibleBattle
from battles.visibility.post_queries import seen_by
from battles.visibility.posts import VisiblePost, visible_post

BATCH = 100
Kind = Action.Kind


@dataclass(frozen=True)
class Record:
    """One post of a battle file. With no entry, it is only a link in the chain."""

    entry: VisiblePost | None
    log: Log
    orders: str
    state: bytes | None = None


class BattleExport:
    """Exports get passed on, so whispers and hidden words are left out unless `private` asks for the viewer's own."""

    def __init__(self, viewer: Viewer, private: bool = False) -> None:
        if viewer.battle is None:
            raise Http404
        self.viewer, self.battle, self._private = viewer, viewer.battle, private
        self.visible = BattleReader(viewer, self.battle, clock.read()).visible
        # Posts made while the export streams are not part of it.
        self._posts = Post.objects.filter(thread=viewer.thread, place__lte=viewer.thread.length).order_by("place")

    @cached_property
    def can_be_played(self) -> bool:
        """Whether the viewer may know all that the rules do. It depends on no secret, or it would tell one."""
        story_only = (self.battle.imported or {}).get("story_only")
        return not story_only and (self.viewer.knowledge.everything or not self.battle.keeps_secrets)

    @cached_property
    def _start(self) -> Action | None:
        return self.battle.actions.filter(kind=Kind.START, number__lte=self.viewer.thread.length).first()

    def setup(self) -> tuple[dict[str, Any], Log | None]:
        """As it was at the start, and that Action."""
        if not self.can_be_played:
            return {}, None
        if self._start is None:
            return self.battle.setup, None
        setup = self._start.detail["setup"]
        if "fork" in self._start.detail:
            # The snapshot has the same state, and with its keys in order, which PostgreSQL's JSON does not keep.
            setup = setup | {"fork": json.loads(zlib.decompress(self._start.snapshot.compressed))}
        return setup, _log(self._start, 0)

    def length(self) -> int:
        return self._posts.filter(seen_by(self.viewer)).count()

    def entries(self) -> Iterator[VisiblePost]:
        for batch in self._batches():
            yield from filter(None, map(self._entry, batch))

    def records(self) -> Iterator[Record]:
        """Until the secret is shown they are numbered afresh, since a gap would give a private post away."""
        if not self.can_be_played:
            yield from self._story()
            return
        rewinds = self.battle.actions.filter(kind=Kind.REWIND).values_list("detail", flat=True)
        renumbered = dict.fromkeys((detail["rewind"] for detail in rewinds), 0)
        number = 0
        for batch in self._batches():
            stored = Snapshot.objects.filter(action__in=[post.action_id for post in batch])
            states = dict(stored.values_list("action_id", "compressed"))
            for post in batch:
                shown, action = self._entry(post), _action_of(post)
                kept = bool(shown or self.visible.secret or action.kind != Kind.TALK)
                if kept:
                    number += 1
                if action.number in renumbered:
                    renumbered[action.number] = number
                if kept:
                    log = _log(action, number)
                    log.hash = action.hash if self.visible.secret else ""
                    if action.kind == Kind.RESTORE and not self.visible.secret:
                        log.detail = {}  # the secret may have been shown before the restore, so the salt is one too
                    if action.kind == Kind.REWIND:
                        log.detail = log.detail | {"rewind": renumbered[log.detail["rewind"]]}
                    if action.kind == Kind.TALK and not (shown and shown.seat):
                        log = msgspec.structs.replace(log, **NO_SEAT)
                    state = states.get(action.pk)
                    yield Record(shown, log, action.orders, zlib.decompress(state) if state else None)

    def last_visible(self) -> VisibleBattle:
        return replace(self.visible, retold=True)

    def visible_after(self, shown: VisiblePost) -> VisibleBattle | None:
        """The battle as a post left it."""
        action = Action.objects.only("number", "at").get(post__key=shown.key)
        earlier = Snapshot.objects.filter(action__battle=self.battle, action__number__lte=action.number)
        snapshot = earlier.order_by("-action__number").first()
        if snapshot is None:
            return None
        rules = self.battle.rules
        state = rules.advance(snapshot.load_state(self.battle), action.at)
        return replace(
            self.visible,
            now=action.at,
            standing=rules.standing(state),
            view=rules.view(state, self.viewer.knowledge),
            find_marks=lambda: [mark for event in shown.events for mark in event.marks],
            retold=True,
        )

    def _story(self) -> Iterator[Record]:
        """Only what the thread shows."""
        posts = (post for batch in self._batches() for post in batch)
        shown_posts = ((shown, _action_of(post)) for post in posts if (shown := self._entry(post)))
        for number, (shown, action) in enumerate(shown_posts, 1):
            events = [msgspec.structs.replace(event, audience=EVERYONE) for event in shown.events]
            log = Log(
                number=number,
                kind=_apparent_kind(shown),
                at=action.at,
                seat_name=shown.seat,
                side=action.side if shown.seat else "",
                events=msgspec.to_builtins(events),
                rules_version=action.rules_version,
            )
            yield Record(shown, log, shown.orders)

    def _batches(self) -> Iterator[Sequence[Post]]:
        """Each is a query of its own, so a slow reader holds no cursor open."""
        posts = self._posts.annotate(seen=ExpressionWrapper(seen_by(self.viewer), BooleanField()))
        posts, place = posts.select_related("action").prefetch_related("author", "recipient"), 0
        while batch := list(posts.filter(place__gt=place)[:BATCH]):
            yield batch
            place = batch[-1].place
            for post in batch:
                # A post and its Action hold each other, and would pile up until a rare full collection.
                _action_of(post)._state.fields_cache.clear()

    def _entry(self, post: Post) -> VisiblePost | None:
        if not vars(post)["seen"]:
            return None
        shown = visible_post(self.viewer, post, open_words_only=not self._private)
        return shown if shown.number or shown.words or shown.orders or shown.events else None


def _action_of(post: Post) -> Action:
    assert post.action is not None  # every post in a battle has one
    return post.action


def _log(action: Action, number: int) -> Log:
    copied = ("kind", "format", "at", "seats", "seat_name", "side", "audience", "sealed", "rolls", "events")
    detail = {name: value for name, value in action.detail.items() if name not in ("setup", "fork")}
    fields = {name: getattr(action, name) for name in copied}
    return Log(number=number, detail=detail, rules_version=action.rules_version, **fields)


def _apparent_kind(shown: VisiblePost) -> Any:
    """The true kind could tell that words came with orders, or that a seat's orders were standing ones."""
    if shown.orders:
        return Kind.ORDERS.value
    if not shown.events:
        return Kind.TALK.value
    return Kind.TIME.value if shown.kind in (Kind.ORDERS, Kind.DEADLINE, Kind.STANDING) else shown.kind
