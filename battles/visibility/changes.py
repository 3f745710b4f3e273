"""For a program that follows battles and scenes: a player's own, and a thread's posts in order or as they change."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import Http404

from battles.models import Character, Post, Seat, Thread
from battles.visibility.access import Viewer, may_open, viewer_of
from battles.visibility.bulk import viewers_by_id
from battles.visibility.characters import played_by
from battles.visibility.replay import seen_posts


def battles_of(user_id: int, phases: Sequence[str], before: int | None, most: int) -> list[Viewer]:
    """Newest first."""
    mine = Seat.objects.filter(Q(player_id=user_id) | Q(owner_id=user_id)).values("battle")
    return _newest(user_id, Thread.objects.filter(pk__in=mine, battle__phase__in=phases), before, most)


def scenes_of(user_id: int, before: int | None, most: int) -> list[Viewer]:
    """Those that have a character of the user's in their cast, newest first."""
    cast_in = Thread.cast.through.objects.filter(character__in=written_for(user_id)).values("thread")
    viewers = _newest(user_id, Thread.objects.filter(pk__in=cast_in, kind=Thread.Kind.TALK, battle=None), before, most)
    prefetch_related_objects([viewer.thread for viewer in viewers], "cast")
    return viewers


def _newest(user_id: int, threads: QuerySet[Thread], before: int | None, most: int) -> list[Viewer]:
    threads = threads.filter(pk__lt=before) if before else threads
    ids = threads.filter(may_open(user_id, "pk")).order_by("-pk").values_list("pk", flat=True)[:most]
    return sorted(viewers_by_id(user_id, ids).values(), key=lambda viewer: -viewer.thread.pk)


def scene_viewer(user_id: int, thread_id: int) -> Viewer:
    viewer = viewer_of(user_id, thread_id)
    if viewer.battle or viewer.thread.kind != Thread.Kind.TALK:
        raise Http404
    return viewer


def written_for(user_id: int) -> QuerySet[Character, int]:
    return Character.objects.filter(played_by(user_id)).values_list("pk", flat=True)


def posts_after(viewer: Viewer, after: Post | None, since: datetime | None, most: int) -> list[Post]:
    if since and viewer.thread.changed_at <= since:
        return []
    posts = seen_posts(viewer).filter(place__gt=after.place if after else 0)
    return list((posts.filter(changed_at__gt=since) if since else posts)[:most])


def last_change(viewer: Viewer) -> datetime | None:
    """The latest that the viewer could have seen, as the thread stood when it was opened."""
    posts = seen_posts(viewer).filter(changed_at__lte=viewer.thread.changed_at)
    return posts.order_by("-changed_at").values_list("changed_at", flat=True).first()
