"""The referee pauses a battle that may store no more by itself (C10), and sets aside one whose rules fail (C16)."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction

from battles import clock
from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.events import Event, Weight
from battles.forum import thread_log
from battles.lib.faults import BrokenBattleError, watching
from battles.models import Action, Battle, Phase, Snapshot
from battles.models.campaigns import gms_of
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.referee import news
from battles.referee.locked_battle import LockedBattle

logger = logging.getLogger(__name__)
SET_ASIDE = "The rules have failed in this battle, so the referee has set it aside"


def pause_if_unpaid(locked: LockedBattle) -> bool:
    """Before the clock or the computer makes a move."""
    if locked.thread.length >= limits.POSTS:
        why = "its thread is full"
    elif locked.sponsor is None and not locked.thread.campaign.is_sample:
        why = "its players have left the site, or have had all their automatic moves until midnight, UTC"
    else:
        return False
    _halt(locked, Event("C10", f"The referee pauses the battle: {why}", Weight.NOTABLE))
    return True


def set_aside(fault: BrokenBattleError) -> bool:
    """Whether that is news. The transaction that met the fault must have been rolled back."""
    now = clock.read()
    with transaction.atomic():
        thread_log.lock_thread(fault.battle_id)
        if not Battle.objects.filter(pk=fault.battle_id, set_aside=False).update(set_aside=True):
            return False
        logger.error("Battle %s is set aside", fault.battle_id, exc_info=fault)
        locked = LockedBattle.locked(fault.battle_id, now)
        if locked.battle.phase != Phase.ARCHIVED:  # whose chain is closed
            before = news.Status.of(locked)
            _halt(locked, Event("C16", SET_ASIDE, Weight.DECISIVE))
            news.announce(locked, before)
            locked.save()
    return True


def take_up(locked: LockedBattle) -> None:
    """Try a battle that was set aside again, as it stands."""
    if locked.battle.set_aside:
        with refusing_faults(locked, "The battle cannot be opened as it stands. Rewind it, or archive it"):
            locked.state = _last_state(locked)
        locked.battle.set_aside = False


@contextmanager
def refusing_faults(locked: LockedBattle, words: str) -> Iterator[None]:
    """For the GM's remedies, which may meet the same fault."""
    try:
        with watching(locked.battle.pk):
            yield
    except BrokenBattleError as fault:
        if isinstance(fault.__cause__, Refusal):
            raise fault.__cause__ from None
        logger.exception("A ruling failed in battle %s", locked.battle.pk)
        raise Refusal("C16", words) from None


def _last_state(locked: LockedBattle) -> Any:
    """The battle's own copy is only its last snapshot, brought up to its clock."""
    battle = locked.battle
    with suppress(BrokenBattleError):
        return battle.load_state()
    snapshot = Snapshot.objects.filter(action__battle=battle).latest("action__number")
    return locked.rules.advance(snapshot.load_state(battle), battle.at)


def _halt(locked: LockedBattle, event: Event) -> None:
    locked.battle.paused = locked.battle.phase == Phase.RUNNING
    locked.append_note(Action.Kind.PAUSE, event)
    notifying.notify(gms_of(locked.thread.campaign_id), NoticeKind.GM, locked.thread, f"{event.text}.")
