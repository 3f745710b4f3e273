"""Keeping the index cards up to date. A card is due when its battle's log has grown, however that came about."""

import time
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Q

from battles.archive.cards import guests, particulars
from battles.archive.models import Card
from battles.engine.names import fold
from battles.games import GAMES
from battles.lib.faults import BrokenBattleError, watching
from battles.models import Battle
from battles.models.battles import OVER
from battles.referee import halting


def catch_up(seconds: float) -> None:
    """The latest first, for about so long."""
    stop_at = time.monotonic() + seconds
    began = Q(state__isnull=False) | Q(imported__isnull=False)
    fought = Battle.objects.filter(began, phase__in=OVER, rules_id__in=list(GAMES), set_aside=False)
    due = fought.exclude(card__head=F("head")).order_by("-thread__listed_at")
    for battle_id in list(due.values_list("pk", flat=True)):
        try:
            with watching(battle_id):
                if battle := fought.select_related("thread").filter(pk=battle_id).first():
                    _file(battle)
        except BrokenBattleError as fault:
            halting.set_aside(fault)
        if time.monotonic() > stop_at:
            return


def _file(battle: Battle) -> None:
    known = particulars(battle)
    fields = {
        "head": battle.head,
        "ended_at": known.ended_at,
        "units": known.units,
        "unit_names": lines(name for name, _ in known.units),
        "side_names": lines(name for name, _ in battle.sides),
        "guest_names": lines(guests(battle)),
    }
    with transaction.atomic():
        card, _ = Card.objects.update_or_create(fields, battle=battle)
        card.players.set(known.player_ids)


def lines(names: Iterable[str]) -> str:
    return "\n".join(["", *map(fold, names), ""])
