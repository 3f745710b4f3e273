"""Queries for the posts of one thread that a viewer may see any part of."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import F, Field, Q, QuerySet

from battles.lib.prepared import prepared
from battles.models import Action, Post
from battles.models.threads import POSTS_A_PAGE, id_mark, page_of
from battles.pictures.models import address_of
from battles.visibility import audience
from battles.visibility.access import Viewer

MOVES = (Action.Kind.ORDERS, Action.Kind.TIME, Action.Kind.DEADLINE, Action.Kind.STANDING)
BOOKENDS = (Action.Kind.START, Action.Kind.END, Action.Kind.AFTERMATH)


class PostStub(NamedTuple):
    """Enough of a post to place it, and to tell whether it has changed since it was last drawn."""

    place: int
    key: str
    author_id: int | None
    recipient_id: int | None
    changed_at: datetime
    edited_at: datetime | None
    hidden: bool
    asking: str
    author__username: str | None
    recipient__username: str | None
    portrait: str | None
    readers: str
    private_version: int
    speaker_id: int | None
    speaker_status: str | None
    speaker_portrait: str | None
    speaker_name: str | None
    speaker_colour: str | None


def seen_by(viewer: Viewer) -> Q:
    """The posts of which a viewer may see any part."""
    (thread_id, _, *who), shape = _query_arguments(viewer)
    return _seen(thread_id, who, **shape)


def _query_arguments(viewer: Viewer, as_anyone: bool = False) -> tuple[tuple[Any, ...], dict[str, bool]]:
    """A viewer, as the arguments of a prepared query. `as_anyone` leaves out who they are, and keeps what they know."""
    user_id = 0 if as_anyone else viewer.user_id or 0
    marks = audience.side_marks(viewer.knowledge.sides)
    shape = {"is_gm": viewer.role.is_gm, "as_gm": viewer.sees_as_gm, "everything": viewer.knowledge.everything}
    return (viewer.thread.pk, viewer.thread.length, user_id, id_mark(user_id), *marks), shape


def _seen(thread_id: int, who: Sequence[Any], *, is_gm: bool, as_gm: bool, everything: bool) -> Q:
    user_id, mark, *marks = who
    reader = audience.Reader(
        user_id=user_id,
        mark=mark,
        is_gm=is_gm,
        sees_as_gm=as_gm,
        knows_everything=everything,
        is_witness=audience.witness_of(marks),
    )
    return Q(thread_id=thread_id) & audience.may_see(reader)


def posts_for(viewer: Viewer) -> QuerySet[Post]:
    line, shape = _query_arguments(viewer)
    return _posts_in_line(*line, **shape)


def _posts_in_line(thread_id: int, length: int, *who: Any, **shape: bool) -> QuerySet[Post]:
    # Posts newer than the thread's row would show a move that the board, read with that row, does not.
    return shown_posts().filter(_seen(thread_id, who, **shape), place__lte=length)


def shown_posts() -> QuerySet[Post]:
    """Each has all that `visible_post` reads, and little else."""
    return _shown_posts().all()


@cache
def _shown_posts() -> QuerySet[Post]:
    posts = Post.objects.annotate(
        portrait=address_of("portrait", "author_id"),
        speaker_portrait=address_of("character", "speaker_id"),
        speaker_status=F("speaker__status"),
        speaker_name=F("speaker__name"),
        speaker_colour=F("speaker__faction__colour"),
    )
    unused = [f"{who}__{field.name}" for who in ("author", "recipient") for field in _all_but_the_name()]
    return posts.select_related("author", "recipient", "action").defer("action__rolls", "action__detail", *unused)


def _all_but_the_name() -> list[Field[Any, Any]]:
    return [field for field in get_user_model()._meta.concrete_fields if field.name not in ("id", "username")]


def page_posts(viewer: Viewer, page: int) -> list[PostStub]:
    first = (page - 1) * POSTS_A_PAGE + 1 if page > 1 else 0
    line, shape = _query_arguments(viewer)
    return [PostStub(*row) for row in _numbered(first, page * POSTS_A_PAGE, *line, **shape)]


@prepared
def _numbered(first: int, last: int, *line: Any, **shape: bool) -> QuerySet[Post, Any]:
    posts = _posts_in_line(*line, **shape).filter(number__gte=first, number__lte=last)
    return posts.order_by("number", "place").values_list(*PostStub._fields)


def story_posts(viewer: Viewer, numbers: range) -> list[PostStub]:
    """Without whispers, what was said out of character, or the referee's housekeeping."""
    line, shape = _query_arguments(viewer)
    return [PostStub(*row) for row in _story(numbers[0], numbers[-1], *line, **shape)]


@prepared
def _story(first: int, last: int, *line: Any, **shape: bool) -> QuerySet[Post, Any]:
    is_story = (Q(to=Post.To.ALL, out_of_character=False) & ~Q(text="")) | Q(action__kind__in=(*MOVES, *BOOKENDS))
    posts = _posts_in_line(*line, **shape).filter(is_story, number__gte=first, number__lte=last)
    return posts.filter(listed=True, struck=False).order_by("number").values_list(*PostStub._fields)


def changed_posts(viewer: Viewer, since: datetime, most: int) -> list[PostStub]:
    line, shape = _query_arguments(viewer)
    rows = _changed(since, *line, most=most, **shape) if viewer.thread.changed_at > since else []
    return sorted(PostStub(*row) for row in rows)


@prepared
def _changed(since: datetime, *line: Any, most: int, **shape: bool) -> QuerySet[Post, Any]:
    posts = _posts_in_line(*line, **shape).filter(changed_at__gt=since)
    return posts.order_by("-changed_at").values_list(*PostStub._fields)[:most]


def load_posts(viewer: Viewer, stubs: Sequence[PostStub]) -> list[Post]:
    """In order. They are usually the latest few, so a range finds them."""
    places = sorted(stub.place for stub in stubs)
    if not places:
        return []
    if places[-1] - places[0] > 2 * POSTS_A_PAGE:
        return list(posts_for(viewer).filter(place__in=places).order_by("place"))
    line, shape = _query_arguments(viewer)
    return [post for post in _placed(places[0], places[-1], *line, **shape) if post.place in places]


@prepared
def _placed(first: int, last: int, *line: Any, **shape: bool) -> QuerySet[Post]:
    return _posts_in_line(*line, **shape).filter(place__gte=first, place__lte=last).order_by("place")


def post_with_key(viewer: Viewer, key: str) -> Post | None:
    line, shape = _query_arguments(viewer)
    return next(iter(_keyed(key, *line, **shape)), None)


@prepared
def _keyed(key: str, *line: Any, **shape: bool) -> QuerySet[Post]:
    return _posts_in_line(*line, **shape).filter(key=key)


def first_unread_page(viewer: Viewer, read_to: int) -> int:
    """The last page, if all has been read."""
    thread = viewer.thread
    if page_of(thread.listed - (thread.length - read_to)) == thread.last_page:
        return thread.last_page  # too few are unread to reach back to the page before
    line, shape = _query_arguments(viewer)
    unread = _next_number(read_to, *line, **shape)
    return page_of(unread[0]) if unread else thread.last_page


@prepared
def _next_number(place: int, *line: Any, **shape: bool) -> QuerySet[Post, int]:
    later = _posts_in_line(*line, **shape).filter(place__gt=place)
    return later.order_by("place").values_list("number", flat=True)[:1]


def last_moves(viewer: Viewer, start: int, end: int) -> list[Action]:
    """Of those that still stand, latest first. They are the same for all who know the same, whoever wrote them."""
    line, shape = _query_arguments(viewer, as_anyone=True)
    return [post.action for post in _last_moves(*line, start=start, end=end, **shape) if post.action]


@prepared
def _last_moves(thread_id: int, length: int, *who: Any, start: int, end: int, **shape: bool) -> QuerySet[Post]:
    moves = Post.objects.filter(_seen(thread_id, who, **shape), place__lte=length, struck=False, action__kind__in=MOVES)
    return moves.select_related("action").only("action__events", "action__sealed").order_by("-place")[start:end]


def last_orders(viewer: Viewer, seat_keys: Sequence[str]) -> tuple[str, str]:
    """The viewer's own, from one of these seats; and the seat that signed them."""
    posts = viewer.thread.posts.filter(author_id=viewer.user_id or 0, struck=False, action__kind=Action.Kind.ORDERS)
    latest = posts.order_by("-place").values_list("action__seats", "action__orders")[:POSTS_A_PAGE]
    return next(((orders, seats[0]) for seats, orders in latest if not set(seats).isdisjoint(seat_keys)), ("", ""))
