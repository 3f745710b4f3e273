"""Posts, drawn once and kept in memory.

A key names what its viewer knows and all that the post was drawn from, so nothing is ever invalidated or shared
between viewers who know different things.
"""

from collections.abc import Hashable, Sequence
from threading import Lock

from cachetools import LRUCache
from django.utils import timezone

from battles.lib.macros import macro
from battles.visibility.access import Viewer
from battles.visibility.post_queries import PostStub, load_posts
from battles.visibility.posts import visible_post

KEPT_CHARACTERS = 8_000_000


kept: LRUCache[Hashable, str] = LRUCache(KEPT_CHARACTERS, getsizeof=lambda html: len(html) + 500)
_lock = Lock()


def drawn_posts(viewer: Viewer, posts: Sequence[PostStub]) -> list[tuple[PostStub, str]]:
    standpoint = _standpoint(viewer)
    keys = {post.place: (standpoint, post, _part_in(viewer, post)) for post in posts}
    with _lock:
        drawn = {place: kept[key] for place, key in keys.items() if key in kept}
    post_article = macro("battles/post/article.html", "post_article")
    for post in load_posts(viewer, [post for post in posts if post.place not in drawn]):
        drawn[post.place] = post_article(viewer, visible_post(viewer, post))
        _keep(keys[post.place], drawn[post.place])
    return [(post, drawn[post.place]) for post in posts if post.place in drawn]


def _standpoint(viewer: Viewer) -> Hashable:
    """What a viewer knows, whoever they are. Times are written by their zone and the day."""
    gm_id = viewer.user_id if viewer.role.is_gm else None  # a whisper names the GMs who read it
    who = gm_id, viewer.sees_as_gm, viewer.knowledge, viewer.is_archived
    return viewer.thread.pk, *who, timezone.get_current_timezone_name(), timezone.localdate()


def _part_in(viewer: Viewer, post: PostStub) -> Hashable:
    """A post looks the same to all players, but for its author and those that it names."""
    if viewer.user_id is None:
        return None
    if post.readers or post.private_version:
        return viewer.user_id
    return viewer.user_id == post.author_id, viewer.user_id == post.recipient_id


def _keep(key: Hashable, html: str) -> None:
    if len(html) < KEPT_CHARACTERS // 20:
        with _lock:
            kept[key] = html
