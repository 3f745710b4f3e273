"""Lists of threads, with unread counts that notice only what the viewer can see."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When

from battles.models import Campaign, Faction, Membership, Phase, Post, ReadMark, Seat, Thread
from battles.visibility.access import Viewer, campaigns_for, threads_for
from battles.visibility.audience import SIGNED_FOR_A_SEAT
from battles.visibility.bulk import viewers_in
from battles.visibility.post_queries import seen_by

SHOWN = 30
MUSTERS = 15


@dataclass(frozen=True, kw_only=True)
class ThreadRow:
    url: str
    title: str
    campaign: str
    faction: Faction | None
    posts: int
    last_post_at: datetime
    unread: int
    pinned: bool
    locked: bool
    viewer: Viewer
    game: str = ""
    icon: str = ""
    phase: str = ""
    paused: bool = False
    label: str = ""
    winner: str = ""
    sides: Iterable[tuple[str, str]] = ()
    my_move: bool = False


def campaign_threads(user_id: int | None, campaign_id: int) -> QuerySet[Thread]:
    return _listed(user_id).filter(campaign_id=campaign_id).order_by("-pinned", "-listed_at", "-pk")


def battles_held_by(user_id: int) -> QuerySet[Thread]:
    """Those that wait for the player come first, by their deadlines."""
    mine = Seat.objects.filter(Q(player_id=user_id) | Q(owner_id=user_id)).values("battle")
    awaited = Seat.objects.filter(player_id=user_id, awaited=True).values("battle")
    waits = Q(pk__in=awaited, battle__paused=False)
    deadline = Case(When(waits, then=F("battle__epoch") + F("battle__deadline")))
    threads = _listed(user_id).filter(pk__in=mine).exclude(battle__phase=Phase.ARCHIVED)
    return threads.order_by(Case(When(waits, then=0), default=1), deadline.asc(nulls_last=True), "-listed_at", "-pk")


def campaigns_to_browse(user_id: int | None) -> QuerySet[Campaign]:
    """The visitor's own, and then the liveliest, so that no flood of empty ones can fill the home page."""
    campaigns = campaigns_for(user_id).filter(practice_of=None).prefetch_related("factions")
    members = Membership.objects.filter(campaign=OuterRef("pk"), active=True).values("campaign")
    size = Subquery(members.annotate(count=Count("pk")).values("count"))
    return campaigns.order_by("-joined", "-is_sample", size.desc(nulls_last=True), "pk")


def open_musters(user_id: int | None) -> list[ThreadRow]:
    """Those of the campaigns that head the home page."""
    seated = Seat.objects.filter(player_id=user_id or 0).values("battle")
    campaigns = campaigns_to_browse(user_id).values("pk")[:SHOWN]
    musters = _listed(user_id).filter(battle__phase=Phase.MUSTER, campaign__in=campaigns).exclude(pk__in=seated)
    return rows(user_id, musters.order_by(F("my_active").desc(nulls_last=True), "-listed_at")[:MUSTERS])


def battles_played_by(player_id: int, user_id: int | None) -> list[ThreadRow]:
    """A seat can be a secret, so others are shown only the battles in which the player has posted openly."""
    seated = Seat.objects.filter(player_id=player_id).values("battle")
    signed = Post.objects.filter(SIGNED_FOR_A_SEAT, thread=OuterRef("pk"), author_id=player_id)
    shown = Exists(signed) | Q(battle__phase=Phase.ARCHIVED)
    return rows(user_id, _listed(user_id).filter(shown, pk__in=seated)[:SHOWN])


def _listed(user_id: int | None) -> QuerySet[Thread]:
    return threads_for(user_id).defer("battle__state", "battle__setup").order_by("-listed_at", "-pk")


def rows(user_id: int | None, threads: Iterable[Thread]) -> list[ThreadRow]:
    viewers = viewers_in(user_id, threads)
    unread: dict[int, int] = {}
    if user_id and viewers:
        ids = [viewer.thread.pk for viewer in viewers]
        read = dict(ReadMark.objects.filter(user_id=user_id, thread__in=ids).values_list("thread", "place"))
        new = reduce(or_, (seen_by(viewer) & Q(place__gt=read.get(viewer.thread.pk, 0)) for viewer in viewers))
        unread = dict(Post.objects.filter(new).exclude(author_id=user_id).values_list("thread").annotate(Count("pk")))

    listed = []
    for viewer in viewers:
        thread, battle = viewer.thread, viewer.battle
        listed.append(
            ThreadRow(
                url=thread.get_absolute_url(),
                title=thread.title,
                campaign=thread.campaign.name,
                faction=thread.faction,
                posts=thread.listed,
                last_post_at=thread.listed_at,
                unread=unread.get(thread.pk, 0),
                pinned=thread.pinned,
                locked=thread.locked,
                viewer=viewer,
                game=battle.game.title if battle else "",
                icon=battle.game.icon if battle else "",
                phase=battle.phase if battle else "",
                paused=bool(battle and battle.paused),
                label=battle.label if battle else "",
                winner=battle.winner if battle else "",
                sides=battle.sides if battle else (),
                my_move=bool(user_id) and any(seat.awaited for seat in viewer.seats),
            )
        )
    return listed
