"""One user in many threads, at a cost that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Q, QuerySet

from battles.lib.prepared import prepared
from battles.models import Post, Seat, Thread
from battles.models.threads import id_mark
from battles.visibility.access import Viewer, threads_for, viewer_in
from battles.visibility.audience import may_see, plain_reader
from battles.visibility.post_queries import shown_posts


def viewers_by_id(user_id: int | None, thread_ids: Iterable[int | None]) -> dict[int, Viewer]:
    """In those that the user may open. Their battles' states are not loaded."""
    ids = list({thread_id for thread_id in thread_ids if thread_id})
    threads = _threads(user_id or 0, id_mark(user_id or 0), ids) if ids else []
    return {viewer.thread.pk: viewer for viewer in viewers_in(user_id, threads)}


@prepared
def _threads(user_id: int, mark: str, ids: list[int]) -> QuerySet[Thread]:
    return threads_for(user_id, mark).filter(pk__in=ids).defer("battle__state", "battle__setup")


def viewers_in(user_id: int | None, threads: Iterable[Thread], every_seat: bool = False) -> list[Viewer]:
    """For threads from `threads_for`. Without `every_seat`, these viewers know of no seats but their own."""
    viewers = [viewer_in(user_id, thread) for thread in threads]
    battle_ids = [viewer.thread.pk for viewer in viewers if viewer.battle]
    by_battle = defaultdict(list)
    for seat in _seats(user_id or 0, battle_ids, every_seat=every_seat) if battle_ids else ():
        by_battle[seat.battle_id].append(seat)
    for viewer in viewers:
        viewer.preload_seats(by_battle[viewer.thread.pk])
    return viewers


@prepared
def _seats(user_id: int, battle_ids: list[int], *, every_seat: bool) -> QuerySet[Seat]:
    seats = Seat.objects.filter(battle__in=battle_ids).order_by("pk")
    return seats.select_related("player") if every_seat else seats.filter(Q(player_id=user_id) | Q(owner_id=user_id))


def as_gm_in(viewers: Mapping[int, Viewer]) -> list[int]:
    """For `plain_reader`."""
    return [thread_id for thread_id, viewer in viewers.items() if viewer.sees_as_gm]


def posts_by_id(user_id: int | None, viewers: Mapping[int, Viewer], post_ids: Iterable[int | None]) -> dict[int, Post]:
    """Those in the viewers' threads of which the user may see any part."""
    ids = list({post_id for post_id in post_ids if post_id})
    posts = _posts(user_id or 0, id_mark(user_id or 0), as_gm_in(viewers), ids) if ids else []
    return {post.pk: post for post in posts if post.thread_id in viewers}


@prepared
def _posts(user_id: int, mark: str, as_gm: list[int], ids: list[int]) -> QuerySet[Post]:
    return shown_posts().filter(may_see(plain_reader(user_id, mark, as_gm)), pk__in=ids)
