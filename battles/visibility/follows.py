"""What a user follows, and who follows a thread. A thread's own choice comes before its board's and its campaign's."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from battles.lib.prepared import prepared
from battles.models import Follow, Post, ReadMark, Thread
from battles.models.threads import id_mark
from battles.visibility.access import roles_of, threads_for
from battles.visibility.listings import last_poster, unread_count

NEWS_SHOWN = 15
SCOPES = (("thread", "pk"), ("board", "board"), ("board", "board__parent"), ("campaign", "campaign"))


class News(NamedTuple):
    pk: int
    title: str
    campaign__name: str
    battle__rules_id: str | None
    listed_at: datetime
    last_poster: str | None
    unread: int


def followers_of(thread: Thread) -> dict[int, str]:
    """The level of each who follows or watches it, and may read it. `level_for` asks the same as a query."""
    parent_id = thread.board.parent_id if thread.board else None
    scopes = [("campaign", thread.campaign_id), ("board", parent_id), ("board", thread.board_id), ("thread", thread.pk)]
    levels: dict[int, str] = {}
    for scope, key in scopes:
        levels |= Follow.objects.filter(**{scope: key}).values_list("user_id", "level") if key else {}
    roles = roles_of(thread.campaign_id, [user_id for user_id, level in levels.items() if level != Follow.Level.MUTE])
    readers = (role for role in roles if role.opens(thread) and (role.is_member or not thread.campaign.private))
    return {role.user_id: levels[role.user_id] for role in readers if role.user_id}


def level_for(user_id: int) -> Coalesce:
    """For annotating threads. It is empty where they have made no choice."""
    mine = Follow.objects.filter(user_id=user_id).values("level")
    return Coalesce(*(Subquery(mine.filter(**{scope: OuterRef(path)})) for scope, path in SCOPES), Value(""))


def unread_threads(user_id: int, mark: str) -> QuerySet[Thread]:
    """Those that they follow, and in which someone else has posted openly since they last read."""
    mine = Follow.objects.filter(user_id=user_id).exclude(level=Follow.Level.MUTE)
    read = ReadMark.objects.filter(user_id=user_id, thread=OuterRef("pk")).values("place")
    direct = mine.filter(thread__isnull=False).values("thread")
    wider = [
        Thread.objects.filter(**{f"{path}__in": mine.filter(**{f"{scope}__isnull": False}).values(scope)}).values("pk")
        for scope, path in SCOPES[1:]
    ]
    threads = threads_for(user_id, mark).filter(pk__in=direct.union(*wider)).exclude(kind=Thread.Kind.LORE)
    threads = threads.alias(read_to=Coalesce(Subquery(read), 0)).filter(length__gt=F("read_to"))
    later = Post.objects.filter(thread=OuterRef("pk"), place__gt=OuterRef("read_to"), listed=True)
    threads = threads.alias(level=level_for(user_id)).filter(~Q(level=Follow.Level.MUTE))
    return threads.filter(Exists(later.exclude(author_id=user_id)))


def news_for(user_id: int) -> list[News]:
    """One more than is shown, if there are more."""
    return [News(*row) for row in _news(user_id, id_mark(user_id))]


@prepared
def _news(user_id: int, mark: str) -> QuerySet[Thread, Any]:
    latest = unread_threads(user_id, mark).order_by("-listed_at").values("pk")[: NEWS_SHOWN + 1]
    threads = Thread.objects.filter(pk__in=latest)
    threads = threads.annotate(last_poster=last_poster(), unread=unread_count(user_id, mark))
    return threads.order_by("-listed_at").values_list(*News._fields)
