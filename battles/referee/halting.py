"""The referee pauses a battle that may store no more by itself (C10), and sets aside one whose rules fail (C16)."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.events import Event, Weight
from battles.faults import BrokenBattleError, watching
from battles.forum import ledger
from battles.models import Action, Battle, Phase
from battles.notices import telling
from battles.notices.kinds import Kind
from battles.referee import clock, news
from battles.referee.table import Table

logger = logging.getLogger(__name__)
SET_ASIDE = "The rules have failed in this battle, so the referee has set it aside"


def pause_if_unpaid(table: Table) -> bool:
    """Before the clock or the computer makes a move."""
    if table.thread.length >= limits.POSTS:
        why = "its thread is full"
    elif table.sponsor is None and not table.thread.campaign.is_sample:
        why = "its players have left the site, or have had all their automatic moves until midnight, UTC"
    else:
        return False
    _halt(table, Event("C10", f"The referee pauses the battle: {why}", Weight.NOTABLE))
    return True


def set_aside(fault: BrokenBattleError) -> bool:
    """Whether that is news. The transaction that met the fault must have been rolled back."""
    now = clock.read()
    with transaction.atomic():
        ledger.lock(fault.battle_id)
        if not Battle.objects.filter(pk=fault.battle_id, set_aside=False).update(set_aside=True):
            return False
        logger.error("Battle %s is set aside", fault.battle_id, exc_info=fault)
        table = Table.locked(fault.battle_id, now)
        if table.battle.phase != Phase.ARCHIVED:  # whose chain is closed
            before = news.Status.of(table)
            _halt(table, Event("C16", SET_ASIDE, Weight.DECISIVE))
            news.announce(table, before)
            table.save()
    return True


def take_up(table: Table) -> None:
    """Try a battle that was set aside again, as it stands."""
    if table.battle.set_aside:
        with refusing_faults(table, "The battle cannot be opened as it stands. Rewind it, or archive it"):
            table.state = table.battle.load_state()
        table.battle.set_aside = False


@contextmanager
def refusing_faults(table: Table, words: str) -> Iterator[None]:
    """For the GM's remedies, which may meet the same fault."""
    try:
        with watching(table.battle.pk):
            yield
    except BrokenBattleError as fault:
        if isinstance(fault.__cause__, Refusal):
            raise fault.__cause__ from None
        logger.exception("A ruling failed in battle %s", table.battle.pk)
        raise Refusal("C16", words) from None


def _halt(table: Table, event: Event) -> None:
    table.battle.paused = table.battle.phase == Phase.RUNNING
    table.note(Action.Kind.PAUSE, event)
    gms = table.thread.campaign.memberships.filter(is_gm=True, active=True)
    telling.tell(gms.values_list("user_id", flat=True), Kind.GM, table.thread, f"{event.text}.")
