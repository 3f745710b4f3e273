"""Which posts a search may find: those whose words the searcher could read in their thread.

Results go by date. A rank would weigh each word by how rare it is, counting posts that the searcher may not see.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, ExpressionWrapper, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from battles.models import Battle, Membership, Phase, Post, Seat, Thread
from battles.models.threads import SIDE_MARK, id_mark
from battles.visibility.access import campaigns_run_by, threads_for
from battles.visibility.crowd import viewers_in
from battles.visibility.entries import Entry, entry


@dataclass(frozen=True)
class Found:
    thread: Thread
    entry: Entry


def readable_posts(user_id: int | None) -> QuerySet[Post]:
    """`finding.seen_by` and the audience of the words, for all threads at once. Hidden words are found by nobody."""
    # An unlisted post has open words when a story is added to sealed orders.
    seen = Q(listed=True) | (Q(thread__battle__phase=Phase.ARCHIVED) & ~Q(witnesses=""))
    mine = Q(pk__in=[])
    if user_id:
        my_seats = Seat.objects.filter(battle=OuterRef("thread_id"), player_id=user_id)
        my_seats = my_seats.alias(witnesses=ExpressionWrapper(OuterRef("witnesses"), TextField()))
        marked = Concat(Value(SIDE_MARK), "side", Value(SIDE_MARK), output_field=TextField())
        seen |= Q(Exists(my_seats.filter(witnesses__contains=marked)))
        is_gm, as_gm = Q(thread__campaign__in=campaigns_run_by(user_id)), _as_gm(user_id)
        seen |= as_gm
        for_gm = Q(gm_readers__contains=id_mark(user_id)) & (as_gm | (is_gm & Q(to=Post.To.GM)))
        mine = Q(author_id=user_id) | Q(recipient_id=user_id) | for_gm
    posts = Post.objects.filter(thread__in=threads_for(user_id).values("pk"), hidden=False)
    return posts.filter((Q(to=Post.To.ALL) & seen) | mine).order_by("-created_at", "-pk")


def found(user_id: int | None, post_ids: Iterable[int]) -> list[Found]:
    """For posts from `readable_posts`."""
    posts = Post.objects.filter(pk__in=list(post_ids)).select_related("author", "recipient", "action")
    listed = list(posts.defer("action__rolls", "action__detail").order_by("-created_at", "-pk"))
    threads = threads_for(user_id).filter(pk__in={post.thread_id for post in listed})
    viewers = {one.thread.pk: one for one in viewers_in(user_id, threads.defer("battle__state", "battle__setup"))}
    return [Found(one.thread, entry(one, post)) for post in listed if (one := viewers.get(post.thread_id))]


def _as_gm(user_id: int) -> Q:
    """`Viewer.sees_as_gm`, for a post's thread."""
    run = Membership.objects.filter(user_id=user_id, is_gm=True, active=True)
    seats = Seat.objects.filter(Q(player_id=user_id) | Q(owner_id=user_id))
    neutral = Q(thread__campaign__in=run.filter(faction=None).values("campaign"))
    viewed = Battle.objects.filter(thread__campaign__in=run.values("campaign")).exclude(gm_views=[])
    opened = [battle_id for battle_id, gm_ids in viewed.values_list("pk", "gm_views") if user_id in gm_ids]
    return (neutral & ~Q(thread__in=seats.values("battle"))) | Q(thread__in=opened)
