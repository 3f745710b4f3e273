"""A public campaign's latest posts, as a stranger sees them. It is the same for whoever asks."""

from functools import reduce
from operator import or_

from django.db.models import Q

from battles.models import Campaign, Post, Thread
from battles.visibility.access import threads_for
from battles.visibility.search import Found, found


def latest_posts(campaign: Campaign, most: int) -> list[Found]:
    threads = threads_for(None).filter(campaign=campaign, kind=Thread.Kind.TALK)
    latest = threads.order_by("-listed_at").values_list("pk", "listed")[:most]
    tails = (Q(thread_id=thread_id, number__gt=listed - most) for thread_id, listed in latest)
    posts = Post.objects.filter(reduce(or_, tails, Q(pk__in=[])), listed=True).order_by("-created_at", "-pk")
    return found(None, posts.values_list("pk", flat=True)[:most])
