"""A user's notices, as far as `battles.visibility` still lets them see what each is about."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.expressions import Combinable

from battles.models import Membership, Post, ReadMark
from battles.notices.kinds import NoticeKind
from battles.notices.models import Destination, Notice
from battles.visibility.access import Viewer
from battles.visibility.bulk import posts_by_id, viewers_by_id
from battles.visibility.posts import visible_post

_READ_IN_THREAD = ReadMark.objects.filter(
    user=OuterRef("user"), thread=OuterRef("thread"), place__gte=OuterRef("read_at_place")
)
UNREAD = Q(read=False) & ~Exists(_READ_IN_THREAD)


def bell() -> dict[str, Combinable]:
    """Annotations for a user, so that the header needs no query of its own."""
    unread = Notice.objects.filter(UNREAD, user=OuterRef("pk"), on_site=True, over=False)
    return {
        "unread_notices": Subquery(unread.values(count=Func("pk", function="COUNT", output_field=IntegerField()))),
        "notices_are_failing": Exists(Destination.objects.filter(user=OuterRef("pk"), session_key="", failures__gt=0)),
    }


def notices_of(user_id: int) -> QuerySet[Notice]:
    """Newest first, each with `unread`. Only those that pass `visible` may be shown."""
    notices = Notice.objects.filter(user_id=user_id, over=False).order_by("-created_at", "-pk")
    return notices.annotate(unread=ExpressionWrapper(UNREAD, BooleanField()))


def visible(user_id: int, notices: Iterable[Notice]) -> list[Notice]:
    """Those that the user may see now, each with its thread and post loaded."""
    notices = list(notices)
    viewers = viewers_by_id(user_id, (notice.thread_id for notice in notices))
    found = posts_by_id(user_id, viewers, (notice.post_id for notice in notices))

    campaigns = {notice.campaign_id for notice in notices if notice.campaign_id}
    members = Membership.objects.filter(user_id=user_id, campaign__in=campaigns, active=True).select_related("campaign")
    memberships = {member.campaign_id: member for member in members}

    kept = []
    for notice in notices:
        if member := memberships.get(notice.campaign_id or 0):
            notice.campaign = member.campaign
            kept += [notice] if notice.faction_id in (None, member.faction_id) else []
            continue
        viewer, post = viewers.get(notice.thread_id or 0), found.get(notice.post_id or 0)
        if viewer is None or (notice.post_id and post is None):
            continue
        if post and notice.kind == NoticeKind.MENTION and not finds_words(viewer, post):
            continue
        notice.thread, notice.post = viewer.thread, post
        kept.append(notice)
    return kept


def finds_words(viewer: Viewer, post: Post) -> bool:
    """A whisper can go with open orders, so seeing a post is not enough."""
    words = visible_post(viewer, post).words
    return words is not None and not (words.deleted or words.hidden)


def shown(user_id: int, notices: Iterable[Notice]) -> list[Notice]:
    """`visible`, for a page. The rest stop ringing the bell, since their reader could never open them."""
    notices = list(notices)
    kept = visible(user_id, notices)
    if hidden := [notice.pk for notice in set(notices) - set(kept) if not notice.read]:
        Notice.objects.filter(pk__in=hidden).update(read=True)
    return kept


def mark_all_read(user_id: int, drawn_at: datetime) -> None:
    """A notice that came after the page was drawn has not been read."""
    Notice.objects.filter(user_id=user_id, on_site=True, read=False, created_at__lte=drawn_at).update(read=True)
