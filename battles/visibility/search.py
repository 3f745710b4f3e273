"""Which posts a search may find: those whose words, or whose report, the searcher could read in their thread."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from battles.models import Post, Thread
from battles.visibility.access import threads_for
from battles.visibility.audience import may_read_words, reader_of_all_threads
from battles.visibility.bulk import viewers_in
from battles.visibility.posts import VisiblePost, visible_post


@dataclass(frozen=True)
class Found:
    thread: Thread
    entry: VisiblePost


def readable_posts(user_id: int | None) -> QuerySet[Post]:
    """Hidden words are found by nobody, nor are the earlier versions of lore."""
    posts = Post.objects.filter(thread__in=threads_for(user_id).values("pk"), hidden=False)
    posts = posts.exclude(thread__kind=Thread.Kind.LORE, struck=True)
    return posts.filter(may_read_words(reader_of_all_threads(user_id))).order_by("-created_at", "-pk")


def reported_posts(user_id: int | None) -> QuerySet[Post]:
    posts = Post.objects.filter(thread__in=threads_for(user_id).values("pk"), listed=True, struck=False)
    return posts.order_by("-created_at", "-pk")


def found(user_id: int | None, post_ids: Iterable[int]) -> list[Found]:
    """In the order given, for posts from `readable_posts` or `reported_posts`."""
    places = {post_id: place for place, post_id in enumerate(post_ids)}
    posts = Post.objects.filter(pk__in=places).select_related("author", "recipient", "action")
    listed = sorted(posts.defer("action__rolls", "action__detail"), key=lambda post: places[post.pk])
    threads = threads_for(user_id).filter(pk__in={post.thread_id for post in listed})
    viewers = {
        viewer.thread.pk: viewer for viewer in viewers_in(user_id, threads.defer("battle__state", "battle__setup"))
    }
    readable = [(viewers[post.thread_id], post) for post in listed if post.thread_id in viewers]
    return [Found(viewer.thread, visible_post(viewer, post)) for viewer, post in readable]
