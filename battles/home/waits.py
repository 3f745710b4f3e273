"""One list of all that waits for a player, across campaigns, soonest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from battles import clock
from battles.drafts.together import awaiting_agreement
from battles.engine.names import fold
from battles.forum.inbox import approvals_in
from battles.games import GAMES
from battles.lib.prepared import prepared
from battles.lib.urls import url
from battles.models import Application, Battle, Character, Follow, Membership, Phase, Seat, Thread
from battles.models.battles import UNFINISHED
from battles.models.threads import id_mark
from battles.visibility import dashboard, waiting
from battles.visibility.access import campaigns_run_by, threads_for, viewer_in
from battles.visibility.characters import played_by
from battles.visibility.follows import level_for
from battles.visibility.times import times_of

MOST_OF_A_KIND = 30
BATTLES_SHOWN = 6
SUMMED_UP = 5  # battles, for each of which two states are opened
NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class Wait:
    url: str
    title: str
    what: str
    where: str = ""
    icon: str
    since: datetime
    due: datetime | None = None
    is_overdue: bool = False
    is_practice: bool = False
    summary: str = ""


def waits_for(user_id: int, memberships: Sequence[Membership]) -> list[Wait]:
    waits = [*_moves(user_id), *_posts(user_id), *_musters(user_id, memberships), *_shared_drafts(user_id)]
    if any(member.is_gm for member in memberships):
        waits += _as_gm(user_id)
    return sorted(waits, key=lambda wait: (wait.is_practice, wait.due or NEVER, wait.since))


def memberships_of(user_id: int) -> list[Membership]:
    return _memberships(user_id)


@prepared
def _memberships(user_id: int) -> QuerySet[Membership]:
    mine = Membership.objects.filter(user_id=user_id, active=True, campaign__practice_of=None)
    return mine.select_related("campaign", "faction").order_by("pk")[:MOST_OF_A_KIND]


def battles_of(user_id: int) -> list[tuple[int, str]]:
    """The ids and titles of the liveliest that are not over."""
    return _battles(user_id, id_mark(user_id))


@prepared
def _battles(user_id: int, mark: str) -> QuerySet[Thread, Any]:
    seats = Seat.objects.filter(Q(player_id=user_id) | Q(owner_id=user_id)).values("battle")
    threads = threads_for(user_id, mark).filter(pk__in=seats, battle__phase__in=UNFINISHED)
    return threads.order_by("-listed_at").values_list("pk", "title")[:BATTLES_SHOWN]


def _moves(user_id: int) -> Iterator[Wait]:
    threads = _awaited_battles(user_id, id_mark(user_id))
    now = clock.read() if threads else None
    for place, thread in enumerate(threads):
        assert now
        times = times_of(thread.battle, now)
        yield Wait(
            url=url("thread", thread.pk),
            title=thread.title,
            what=f"Your move: {thread.battle.label}",
            where=thread.campaign.name,
            icon=thread.battle.game.icon,
            since=thread.listed_at,
            due=times.deadline,
            is_overdue=times.grace_until is not None,
            is_practice=thread.campaign.practice_of_id is not None,
            summary=waiting.since_last_post(viewer_in(user_id, thread)) if place < SUMMED_UP else "",
        )


@prepared
def _awaited_battles(user_id: int, mark: str) -> QuerySet[Thread]:
    awaited = Seat.objects.filter(player_id=user_id, awaited=True).values("battle")
    threads = threads_for(user_id, mark).filter(pk__in=awaited, battle__phase=Phase.RUNNING, battle__paused=False)
    soonest = (F("battle__epoch") + F("battle__deadline")).asc(nulls_last=True)
    return threads.defer("battle__setup").order_by(soonest, "listed_at")[:MOST_OF_A_KIND]


def _posts(user_id: int) -> Iterator[Wait]:
    for pk, title, campaign, since, name in _awaited_posts(user_id, id_mark(user_id)):
        what = f"{name}’s post" if name else "A GM asks for changes"
        yield Wait(url=url("thread", pk), title=title, what=what, where=campaign, icon="talk", since=since)


@prepared
def _awaited_posts(user_id: int, mark: str) -> QuerySet[Thread, Any]:
    campaigns = Membership.objects.filter(user_id=user_id, active=True).values("campaign")
    mine = Character.objects.filter(played_by(user_id), campaign__in=campaigns).values("pk")
    scenes = Thread.objects.filter(waiting_on__in=mine, locked=False).values("pk")
    returned = Application.objects.filter(thread__opener_id=user_id, status=Application.Status.RETURNED).values("pk")
    threads = threads_for(user_id, mark).filter(pk__in=scenes.union(returned)).order_by("listed_at")
    return threads.values_list("pk", "title", "campaign__name", "listed_at", "waiting_on__name")[:MOST_OF_A_KIND]


def _musters(user_id: int, memberships: Sequence[Membership]) -> Iterator[Wait]:
    """Whether a side has mustered is no secret, even where its units are."""
    factions = {member.campaign_id: fold(member.faction.name) for member in memberships if member.faction}
    musters = _open_musters(user_id, id_mark(user_id))
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(battle__in=[row[0] for row in musters]) if musters else ():
        seats[seat.battle_id].append(seat)
    for pk, title, campaign, campaign_id, opener_id, since, rules_id, sides in musters:
        ours = next((side for side, _ in sides if fold(side) == factions.get(campaign_id)), None)
        our_seats = [seat for seat in seats[pk] if seat.side == ours]
        is_seated = any(seat.player_id == user_id for seat in seats[pk])
        if ours and not is_seated and (not our_seats or any(seat.is_free for seat in our_seats)):
            what = f"{ours} is called to the muster"
        elif (
            opener_id == user_id
            and len({seat.side for seat in seats[pk]}) > 1
            and not any(seat.is_free for seat in seats[pk])
        ):
            what = "Ready for you to start"
        else:
            continue
        yield Wait(
            url=url("thread", pk), title=title, what=what, where=campaign, icon=GAMES[rules_id].icon, since=since
        )


@prepared
def _open_musters(user_id: int, mark: str) -> QuerySet[Thread, Any]:
    mustering = Battle.objects.filter(phase=Phase.MUSTER).values("pk")
    threads = threads_for(user_id, mark).filter(pk__in=mustering, my_active=True).alias(level=level_for(user_id))
    threads = threads.filter(~Q(level=Follow.Level.MUTE)).order_by("-listed_at")
    fields = ("pk", "title", "campaign__name", "campaign", "opener", "listed_at", "battle__rules_id", "battle__sides")
    return threads.values_list(*fields)[:MOST_OF_A_KIND]


def _shared_drafts(user_id: int) -> Iterator[Wait]:
    for key, title, campaign, since in awaiting_agreement(user_id):
        what = "A shared draft waits for you"
        yield Wait(url=url("shared-draft", key), title=title, what=what, where=campaign, icon="edit", since=since)


def _as_gm(user_id: int) -> Iterator[Wait]:
    for viewer, entry in dashboard.questions(user_id)[:MOST_OF_A_KIND]:
        thread, what = viewer.thread, f"{entry.author} asks the GM"
        address = reverse("post-answer", args=[entry.key])
        yield Wait(
            url=address, title=thread.title, what=what, where=thread.campaign.name, icon="talk", since=entry.created_at
        )
    for approval in approvals_in(campaigns_run_by(user_id))[:MOST_OF_A_KIND]:
        what = f"{approval.noun.capitalize()} by {approval.author}, to approve"
        yield Wait(url=approval.url, title=approval.name, what=what, icon="edit", since=approval.since)
    for complaint in dashboard.complaints(user_id)[:1]:
        yield Wait(
            url=url("dashboard"), title="Reported posts", what="To judge", icon="flag", since=complaint.created_at
        )
