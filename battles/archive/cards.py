"""The archive's index. Each card is written from a spectator's knowledge, which archiving makes complete."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from battles.archive.models import Card
from battles.models import Action, Battle
from battles.models.battles import OVER
from battles.visibility import replay
from battles.visibility.access import Role, Viewer, may_open


@dataclass(frozen=True)
class Particulars:
    ended_at: datetime
    units: list[tuple[str, str]]  # names and sides
    player_ids: set[int]


def cards_for(user_id: int | None) -> QuerySet[Card]:
    cards = Card.objects.filter(may_open(user_id, "battle"), battle__phase__in=OVER)
    return cards.select_related("battle__thread__campaign").defer("battle__state")


def guests(battle: Battle) -> list[str]:
    """An imported battle's players, who are names and not accounts."""
    return list((battle.imported or {}).get("players", {}).values())


def particulars(battle: Battle) -> Particulars:
    spectator = Viewer(Role(None), battle.thread)
    everyone = battle.rules.seats(battle.load_state()) if battle.state else ()
    seats = [seat for seat in everyone if spectator.knowledge.admits(seat.audience)]
    keys = {seat.key for seat in seats}
    players = {user for row in spectator.all_seats if row.key in keys for user in (row.player_id, row.owner_id)}
    posts = replay.seen_posts(spectator).order_by()
    # Those who were replaced along the way played too. But sealed orders do not always say whose they were.
    orders = posts.filter(action__kind=Action.Kind.ORDERS)
    if not spectator.is_archived:
        orders = orders.filter(action__sealed=False, action__audience__isnull=True)
    players.update(orders.values_list("author_id", flat=True).distinct())
    endings = posts.filter(action__kind=Action.Kind.AFTERMATH, struck=False).order_by("place")
    return Particulars(
        ended_at=endings.values_list("created_at", flat=True).last() or battle.thread.listed_at,
        units=list({seat.unit: (seat.unit_name, seat.side) for seat in reversed(seats)}.values())[::-1],
        player_ids={player for player in players if player},
    )
