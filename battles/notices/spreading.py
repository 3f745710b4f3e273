"""Telling a thread's followers of its new posts. Beat does it, so a post costs the same however many there are."""

from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from battles.engine.wording import counted
from battles.models import Action, Follow, Post, ReadMark, Seat, Thread
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.notices.models import Announcement, Herald, Notice
from battles.notices.reading import UNREAD
from battles.visibility.follows import followers_of

MOST_THREADS = 200
MOST_POSTS = 100
NEWS_FOR = timedelta(days=2)  # an imported post is no news
KINDS: dict[str, NoticeKind] = {Follow.Level.WATCH: NoticeKind.WATCHED, Follow.Level.FOLLOW: NoticeKind.FOLLOWED}


def spread() -> None:
    untold = Thread.objects.filter(listed__gt=F("told")).select_related("campaign", "board__parent")
    for thread in untold[:MOST_THREADS]:
        with transaction.atomic():
            # Of two workers, only one finds it still untold.
            is_mine = Thread.objects.filter(pk=thread.pk, told=thread.told).update(told=thread.listed)
            if is_mine and not (thread.removed or thread.campaign.practice_of_id or thread.kind == Thread.Kind.LORE):
                _spread(thread)


def _spread(thread: Thread) -> None:
    fresh = thread.posts.filter(listed=True, number__gt=thread.told, number__lte=thread.listed)
    has_words = Q(to=Post.To.ALL, hidden=False) & ~Q(text="")
    news = fresh.filter(has_words | Q(action__kind=Action.Kind.AFTERMATH), created_at__gt=timezone.now() - NEWS_FOR)
    posts = list(news.only("author_id", "place", "thread_id").order_by("-place")[:MOST_POSTS])[::-1]
    if not posts:
        return
    writers = {post.author_id for post in posts if post.author_id}
    Follow.objects.bulk_create([Follow(user_id=user_id, thread=thread) for user_id in writers], ignore_conflicts=True)
    if herald := Herald.objects.filter(pk=thread.campaign_id, stopped=False).first():
        Announcement.objects.bulk_create(Announcement(herald=herald, post=post) for post in posts)
    _tell_followers(thread, posts)


def _tell_followers(thread: Thread, posts: list[Post]) -> None:
    """Each has one unread line for the thread, which grows. So a busy scene is one mail, until they have read it."""
    levels = followers_of(thread)
    marks = dict(ReadMark.objects.filter(thread=thread).values_list("user_id", "place"))
    unread = Notice.objects.filter(UNREAD, thread=thread, over=False)
    lines = {notice.user_id: notice for notice in unread.filter(kind__in=KINDS.values())}
    # These have been called to the thread already.
    called = set(unread.exclude(kind__in=KINDS.values()).filter(post__in=posts).values_list("user_id", flat=True))
    called |= set(Seat.objects.filter(battle_id=thread.pk, awaited=True).values_list("player_id", flat=True))

    fresh, grown = defaultdict(list), defaultdict(list)
    for user_id, level in levels.items():
        own = max((post.place for post in posts if post.author_id == user_id), default=0)
        count = sum(post.place > max(own, marks.get(user_id, 0)) for post in posts)
        if count and (line := lines.get(user_id)):
            grown[line.posts + count].append(line.pk)
        elif count and user_id not in called:
            fresh[KINDS[level], count].append(user_id)
    about = {"read_at_place": posts[-1].place, "address": f"{thread.get_absolute_url()}?page=unread#unread"}
    for (kind, count), user_ids in fresh.items():
        notifying.write(user_ids, kind, _worded(count), thread=thread, posts=count, **about)
    for count, keys in grown.items():
        Notice.objects.filter(pk__in=keys).update(text=_worded(count), posts=count, created_at=timezone.now(), **about)


def _worded(count: int) -> str:
    return f"{counted(count, 'new post')}."
