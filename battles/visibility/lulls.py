"""Who has gone quiet, and which scenes have stalled, as far as a GM may know."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from battles.lib.prepared import prepared
from battles.models import Character, Membership, Post, Thread
from battles.models.threads import id_mark
from battles.visibility.access import campaigns_run_by, threads_for

QUIET_AFTER = timedelta(days=7)
AWAITED_FOR = timedelta(days=3)
FORGOTTEN_AFTER = timedelta(days=30)  # a scene that waits for nobody has then simply ended
MOST_SHOWN = 20


def quiet_players(gm_id: int) -> list[Membership]:
    """Each with `last_post_at`. Only posts that bear their name, in threads that this GM reads, are counted."""
    return _quiet(gm_id, id_mark(gm_id), timezone.now() - QUIET_AFTER)


@prepared
def _quiet(gm_id: int, mark: str, since: datetime) -> QuerySet[Membership]:
    readable = threads_for(gm_id, mark).filter(pk=OuterRef("thread"))
    is_signed = (Q(to=Post.To.ALL) & ~Q(text="")) | Q(action__sealed=False, action__audience__isnull=True)
    posts = Post.objects.filter(is_signed, Exists(readable), author=OuterRef("user"), listed=True)
    last = posts.filter(thread__campaign=OuterRef("campaign")).order_by("-created_at").values("created_at")
    campaigns = campaigns_run_by(gm_id)
    players = Membership.objects.filter(campaign__in=campaigns, active=True, is_gm=False, user__date_joined__lt=since)
    players = players.annotate(last_post_at=Subquery(last[:1])).filter(Q(last_post_at__lt=since) | Q(last_post_at=None))
    players = players.select_related("user", "campaign").order_by(F("last_post_at").desc(nulls_last=True), "pk")
    return players[:MOST_SHOWN]


def stalled_scenes(gm_id: int) -> list[Thread]:
    now = timezone.now()
    return _stalled(gm_id, id_mark(gm_id), now - AWAITED_FOR, now - QUIET_AFTER, now - FORGOTTEN_AFTER)


@prepared
def _stalled(gm_id: int, mark: str, awaited: datetime, quiet: datetime, forgotten: datetime) -> QuerySet[Thread]:
    scenes = threads_for(gm_id, mark).filter(campaign__in=campaigns_run_by(gm_id))
    scenes = scenes.filter(board__in_character=True, battle=None, locked=False)
    is_awaited = Q(waiting_on__isnull=False, listed_at__lt=awaited)
    has_cast = Exists(Character.scenes.through.objects.filter(thread=OuterRef("pk")))
    has_lapsed = Q(has_cast, listed_at__gte=forgotten, listed_at__lte=quiet)
    scenes = scenes.filter(is_awaited | has_lapsed).select_related("waiting_on__player", "waiting_on__borrower")
    return scenes.order_by("-listed_at")[:MOST_SHOWN]
