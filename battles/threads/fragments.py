"""Pieces of a page that are drawn once and kept in memory.

A key names what its viewer knows and all that it was drawn from, so nothing is ever invalidated or shared
between viewers who know different things.
"""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from battles.templatetags.console import counted_down
from battles.visibility.access import Viewer
from battles.visibility.post_queries import PostStub, load_posts
from battles.visibility.posts import visible_post

KEPT_CHARACTERS = 8_000_000


class Piece(NamedTuple):
    html: SafeString
    drawn_at: int = 0  # battle time, for its countdowns


kept: LRUCache[Hashable, Piece] = LRUCache(KEPT_CHARACTERS, getsizeof=lambda piece: len(piece.html) + 500)
_lock = Lock()


def remembered(key: Hashable, now: int, draw: Callable[[], SafeString]) -> SafeString:
    html, drawn_at = _recall(key) or _keep(key, Piece(draw(), now))
    return html if now == drawn_at else counted_down(html, now - drawn_at)


def standpoint(viewer: Viewer) -> Hashable:
    """What a viewer knows, whoever they are. Times are written by their zone and the day."""
    who = viewer.role.is_gm, viewer.sees_as_gm, viewer.knowledge, viewer.is_archived
    return viewer.thread.pk, *who, timezone.get_current_timezone_name(), timezone.localdate()


def drawn_posts(viewer: Viewer, posts: Sequence[PostStub]) -> list[tuple[PostStub, SafeString]]:
    seen_from, user_id = standpoint(viewer), viewer.user_id
    if viewer.role.is_gm:
        seen_from = seen_from, user_id  # a whisper names the GMs who read it
    # A post looks the same to all other players, but for its author and its recipient.
    keys = {
        post: (seen_from, post, user_id and (user_id == post.author_id, user_id == post.recipient_id)) for post in posts
    }
    drawn, by_place = {post: _recall(key) for post, key in keys.items()}, {post.place: post for post in posts}
    for post in load_posts(viewer, [post for post, piece in drawn.items() if piece is None]):
        context = {"viewer": viewer, "thread": viewer.thread, "entry": visible_post(viewer, post)}
        stub = by_place[post.place]
        drawn[stub] = _keep(keys[stub], Piece(render_to_string("battles/post/entry.html", context)))
    return [(post, piece.html) for post, piece in drawn.items() if piece]


def _recall(key: Hashable) -> Piece | None:
    with _lock:
        return kept.get(key)


def _keep(key: Hashable, piece: Piece) -> Piece:
    if len(piece.html) < KEPT_CHARACTERS // 20:
        with _lock:
            kept[key] = piece
    return piece
