"""The way in: one transaction, with the battle locked and up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction

from battles import clock
from battles.engine.errors import Refusal
from battles.lib.faults import BrokenBattleError, watching
from battles.models import Phase
from battles.referee import computer, halting, news, salting
from battles.referee.links import returning
from battles.referee.locked_battle import LockedBattle
from battles.referee.timekeeping import catch_up

OUT_OF_PHASE: dict[str, tuple[str, str]] = {
    Phase.MUSTER: ("C2", "The battle has not begun"),
    Phase.RUNNING: ("C2", "The battle is under way"),
    Phase.FINISHED: ("C6", "The battle is over"),
    Phase.ARCHIVED: ("C6", "The battle is archived, and nothing more can be added to it"),
}


@contextmanager
def lock_battle(battle_id: int, even_if_set_aside: bool = False) -> Iterator[LockedBattle]:
    """A refusal raised inside undoes everything. The computer answers once the lock is let go."""
    with ExitStack() as visit:
        try:
            locked = visit.enter_context(_visit(battle_id))
        except BrokenBattleError as fault:
            halting.set_aside(fault)
            locked = visit.enter_context(_visit(battle_id))
        if locked.battle.set_aside and not even_if_set_aside:
            raise Refusal("C16", f"{halting.SET_ASIDE}. A GM can rewind it, end it or try it again")
        yield locked
    computer.answer(locked)


def bring_up_to_date(battle_id: int) -> None:
    """Only to catch a battle up."""
    try:
        with watching(battle_id), _visit(battle_id):
            pass
    except BrokenBattleError as fault:
        halting.set_aside(fault)


@contextmanager
def _visit(battle_id: int) -> Iterator[LockedBattle]:
    now = clock.read()
    with transaction.atomic():
        locked = LockedBattle.locked(battle_id, now)
        before = news.Status.of(locked)
        if locked.battle.needs_salt:
            salting.add_salt(locked)
        if not locked.battle.set_aside:
            with watching(battle_id):
                catch_up(locked)
                if linked_rules := locked.battle.game.linked_rules:
                    returning.bring_back(locked, linked_rules)
        yield locked
        news.announce(locked, before)
        locked.save()


def require_phase(locked: LockedBattle, *phases: Phase) -> None:
    if locked.battle.phase not in phases:
        raise Refusal(*OUT_OF_PHASE[locked.battle.phase])
