"""A public campaign's latest posts, as a stranger sees them. It is the same for whoever asks."""

from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet

from battles.lib.prepared import prepared
from battles.models import Campaign, Post, Thread
from battles.visibility.access import threads_for
from battles.visibility.search import Found, found


def latest_posts(campaign: Campaign, most: int) -> list[Found]:
    latest = _latest_threads(campaign.pk, most=most)
    thread_ids, numbers = [thread_id for thread_id, _ in latest], [listed - most for _, listed in latest]
    return found(None, _latest_posts(thread_ids, numbers, most=most))


@prepared
def _latest_threads(campaign_id: int, *, most: int) -> QuerySet[Thread, Any]:
    threads = threads_for(None).filter(campaign_id=campaign_id, kind=Thread.Kind.TALK)
    return threads.order_by("-listed_at").values_list("pk", "listed")[:most]


@prepared
def _latest_posts(thread_ids: list[int], numbers: list[int], *, most: int) -> QuerySet[Post, int]:
    tails = (Q(thread_id=thread_id, number__gt=number) for thread_id, number in zip(thread_ids, numbers, strict=True))
    posts = Post.objects.filter(reduce(or_, tails), listed=True).order_by("-created_at", "-pk")
    return posts.values_list("pk", flat=True)[:most]
