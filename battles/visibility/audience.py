"""Who may read a post. A post has two audiences: its entry in the thread has one, and its words a smaller.

The rule is written once as a query, over a `Reader` of one thread or of all. `reads_words` asks the same of a post
that is in hand, and tests/battles/visibility/test_audience.py holds the two equal.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, ExpressionWrapper, OuterRef, Q, TextField, Value
from django.db.models.functions import Concat

from battles.engine.events import EVERYONE, Audience
from battles.models import Battle, Membership, Phase, Post, Seat
from battles.models.threads import SIDE_MARK, id_mark
from battles.prose.private_lines import Passage
from battles.visibility.access import Viewer

NONE = Q(pk__in=[])
# Its author's name stands beside a seat for all to see. Sealed orders can be listed, but only open words sign them.
SIGNED_FOR_A_SEAT = (
    Q(listed=True, action__audience__isnull=True)
    & ~Q(action__side="")
    & (Q(action__sealed=False) | (Q(to=Post.To.ALL) & ~Q(text="")))
)


class Witnessing(NamedTuple):
    """A new post's two columns that say who may see its Action."""

    listed: bool
    witnesses: str


def witnessing(audiences: Sequence[Audience], has_open_words: bool) -> Witnessing:
    """`audiences` has that of each part of the Action."""
    if has_open_words or EVERYONE in audiences:
        return Witnessing(listed=True, witnesses="")
    sides = sorted({side for audience in audiences for side in audience or ()})
    return Witnessing(listed=False, witnesses=SIDE_MARK.join(["", *sides, ""]) if audiences else "")


@dataclass(frozen=True, kw_only=True)
class Reader:
    """What someone is in a post's thread. In one thread that is true or false, and across threads it is a condition."""

    user_id: Any
    mark: Any
    is_gm: bool | Q
    sees_as_gm: bool | Q
    knows_everything: bool | Q
    is_witness: Q


def may_see(reader: Reader) -> Q:
    """The posts of which they may see any part."""
    return (
        Q(listed=True)
        | _whispered_to(reader)
        | _where(reader.sees_as_gm, Q(to=Post.To.ALL))
        | _where(reader.knows_everything, ~Q(witnesses=""))
        | reader.is_witness
    )


def may_read_words(reader: Reader) -> Q:
    """An unlisted post has open words when a story is added to sealed orders."""
    return (Q(to=Post.To.ALL) & may_see(reader)) | _whispered_to(reader)


def _whispered_to(reader: Reader) -> Q:
    """A GM who has since taken a side keeps only what was said to them."""
    is_named = Q(gm_readers__contains=reader.mark)
    return (
        Q(author_id=reader.user_id)
        | Q(recipient_id=reader.user_id)
        | Q(readers__contains=reader.mark)
        | _where(reader.sees_as_gm, is_named)
        | _where(reader.is_gm, is_named & Q(to=Post.To.GM))
    )


def _where(condition: bool | Q, posts: Q) -> Q:
    if isinstance(condition, Q):
        return condition & posts
    return posts if condition else NONE


def reads_words(viewer: Viewer, post: Post) -> bool:
    """Of a post that they may see. A whisper stays one for good: archiving reveals only the battle's secrets."""
    if post.to == Post.To.ALL:
        return True
    if viewer.user_id is None:
        return False
    if viewer.user_id in (post.author_id, post.recipient_id) or id_mark(viewer.user_id) in post.readers:
        return True
    is_named = viewer.role.is_gm and id_mark(viewer.user_id) in post.gm_readers
    return is_named and (viewer.sees_as_gm or post.to == Post.To.GM)


def reads_passage(viewer: Viewer, post: Post, passage: Passage) -> bool:
    """Of a post whose words they read."""
    if viewer.user_id is None:
        return False
    if passage.for_any_gm:
        return viewer.role.is_gm
    if viewer.user_id in (post.author_id, *passage.readers):
        return True
    return viewer.sees_as_gm and viewer.user_id in passage.gm_readers


def side_marks(sides: Iterable[str]) -> list[str]:
    return [f"{SIDE_MARK}{side}{SIDE_MARK}" for side in sides]


def witness_of(marks: Iterable[Any]) -> Q:
    witness = NONE
    for mark in marks:
        witness |= Q(witnesses__contains=mark)
    return witness


def reader_of_all_threads(user_id: int | None) -> Reader:
    """`Viewer`'s answers, for a post's thread."""
    user_id = user_id or 0
    run = Membership.objects.filter(user_id=user_id, is_gm=True, active=True)
    viewed = Battle.objects.filter(thread__campaign__in=run.values("campaign")).exclude(gm_views=[])
    opened = [battle_id for battle_id, gm_ids in viewed.values_list("pk", "gm_views") if user_id in gm_ids]
    return plain_reader(user_id, id_mark(user_id), opened)


def plain_reader(user_id: int, mark: str, opened: Sequence[int] = ()) -> Reader:
    """With no query of its own. Unless told where they have `opened` the GM's view, it sees less there."""
    run = Membership.objects.filter(user_id=user_id, is_gm=True, active=True)
    seats = Seat.objects.filter(Q(player_id=user_id) | Q(owner_id=user_id))
    is_neutral = Q(thread__campaign__in=run.filter(faction=None).values("campaign"))
    sees_as_gm = (is_neutral & ~Q(thread__in=seats.values("battle"))) | Q(thread__in=opened)

    held = Seat.objects.filter(battle=OuterRef("thread_id"), player_id=user_id)
    held = held.alias(witnesses=ExpressionWrapper(OuterRef("witnesses"), TextField()))
    side_mark = Concat(Value(SIDE_MARK), "side", Value(SIDE_MARK), output_field=TextField())
    return Reader(
        user_id=user_id,
        mark=mark,
        is_gm=Q(thread__campaign__in=run.values("campaign")),
        sees_as_gm=sees_as_gm,
        knows_everything=sees_as_gm | Q(thread__battle__phase=Phase.ARCHIVED),
        is_witness=Q(Exists(held.filter(witnesses__contains=side_mark))),
    )
