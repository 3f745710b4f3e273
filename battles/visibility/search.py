"""Which posts a search may find: those whose words, or whose report, the searcher could read in their thread."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from battles.models import Post, Thread
from battles.visibility.access import thread_ids_for
from battles.visibility.audience import may_read_words, reader_of_all_threads
from battles.visibility.bulk import posts_by_id, viewers_by_id
from battles.visibility.posts import VisiblePost, visible_post


@dataclass(frozen=True)
class Found:
    thread: Thread
    entry: VisiblePost
    post_id: int


def readable_posts(user_id: int | None) -> QuerySet[Post]:
    """Hidden words are found by nobody, nor are the earlier versions of lore."""
    posts = Post.objects.filter(thread__in=thread_ids_for(user_id), hidden=False)
    posts = posts.exclude(thread__kind=Thread.Kind.LORE, struck=True)
    return posts.filter(may_read_words(reader_of_all_threads(user_id))).order_by("-created_at", "-pk")


def reported_posts(user_id: int | None) -> QuerySet[Post]:
    posts = Post.objects.filter(thread__in=thread_ids_for(user_id), listed=True, struck=False)
    return posts.order_by("-created_at", "-pk")


def found(user_id: int | None, post_ids: Iterable[int]) -> list[Found]:
    """In the order given, for posts from `readable_posts` or `reported_posts`."""
    ids = list(post_ids)
    viewers = viewers_by_id(user_id, Post.objects.filter(pk__in=ids).values_list("thread_id", flat=True))
    posts = posts_by_id(user_id, viewers, ids)
    readable = [(viewers[post.thread_id], post) for post_id in ids if (post := posts.get(post_id))]
    return [Found(viewer.thread, visible_post(viewer, post), post.pk) for viewer, post in readable]
