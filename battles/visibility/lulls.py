"""Who has gone quiet, and which scenes have stalled, as far as a GM may know."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from battles.models import Campaign, Character, Membership, Post, Thread
from battles.visibility.access import threads_for

QUIET_AFTER = timedelta(days=7)
AWAITED_FOR = timedelta(days=3)
FORGOTTEN_AFTER = timedelta(days=30)  # a scene that waits for nobody has then simply ended
MOST_SHOWN = 20


def quiet_players(gm_id: int, campaigns: QuerySet[Campaign]) -> list[Membership]:
    """Each with `last_post_at`. Only posts that bear their name, in threads that this GM reads, are counted."""
    readable = threads_for(gm_id).filter(pk=OuterRef("thread"))
    is_signed = (Q(to=Post.To.ALL) & ~Q(text="")) | Q(action__sealed=False, action__audience__isnull=True)
    posts = Post.objects.filter(is_signed, Exists(readable), author=OuterRef("user"), listed=True)
    last = posts.filter(thread__campaign=OuterRef("campaign")).order_by("-created_at").values("created_at")
    since = timezone.now() - QUIET_AFTER
    players = Membership.objects.filter(campaign__in=campaigns, active=True, is_gm=False, user__date_joined__lt=since)
    players = players.annotate(last_post_at=Subquery(last[:1])).filter(Q(last_post_at__lt=since) | Q(last_post_at=None))
    players = players.select_related("user", "campaign").order_by(F("last_post_at").desc(nulls_last=True), "pk")
    return list(players[:MOST_SHOWN])


def stalled_scenes(gm_id: int, campaigns: QuerySet[Campaign]) -> list[Thread]:
    now = timezone.now()
    scenes = threads_for(gm_id).filter(campaign__in=campaigns, board__in_character=True, battle=None, locked=False)
    is_awaited = Q(waiting_on__isnull=False, listed_at__lt=now - AWAITED_FOR)
    has_cast = Exists(Character.scenes.through.objects.filter(thread=OuterRef("pk")))
    has_lapsed = Q(has_cast, listed_at__range=(now - FORGOTTEN_AFTER, now - QUIET_AFTER))
    scenes = scenes.filter(is_awaited | has_lapsed).select_related("waiting_on__player", "waiting_on__borrower")
    return list(scenes.order_by("-listed_at")[:MOST_SHOWN])
