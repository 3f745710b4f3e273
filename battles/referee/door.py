"""The way in: one transaction, with the battle locked and up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction

from battles.engine.errors import Refusal
from battles.faults import BrokenBattleError, watching
from battles.models import Phase
from battles.referee import clock, computer, halting, news, salting
from battles.referee.table import Table
from battles.referee.timekeeping import catch_up

OUT_OF_PHASE: dict[str, tuple[str, str]] = {
    Phase.MUSTER: ("C2", "The battle has not begun"),
    Phase.RUNNING: ("C2", "The battle is under way"),
    Phase.FINISHED: ("C6", "The battle is over"),
    Phase.ARCHIVED: ("C6", "The battle is archived, and nothing more can be added to it"),
}


@contextmanager
def enter(battle_id: int, even_if_set_aside: bool = False) -> Iterator[Table]:
    """A refusal raised inside undoes everything. The computer answers once the lock is let go."""
    with ExitStack() as visit:
        try:
            table = visit.enter_context(_visit(battle_id))
        except BrokenBattleError as fault:
            halting.set_aside(fault)
            table = visit.enter_context(_visit(battle_id))
        if table.battle.set_aside and not even_if_set_aside:
            raise Refusal("C16", f"{halting.SET_ASIDE}. A GM can rewind it, end it or try it again")
        yield table
    computer.answer(table)


def look_in(battle_id: int) -> None:
    """Only to catch a battle up."""
    try:
        with watching(battle_id), _visit(battle_id):
            pass
    except BrokenBattleError as fault:
        halting.set_aside(fault)


@contextmanager
def _visit(battle_id: int) -> Iterator[Table]:
    now = clock.read()
    with transaction.atomic():
        table = Table.locked(battle_id, now)
        before = news.Status.of(table)
        if table.battle.needs_salt:
            salting.add_salt(table)
        if not table.battle.set_aside:
            with watching(battle_id):
                catch_up(table)
                if linkage := table.battle.game.linkage:
                    linkage.bring_back(table)
        yield table
        news.announce(table, before)
        table.save()


def require_phase(table: Table, *phases: Phase) -> None:
    if table.battle.phase not in phases:
        raise Refusal(*OUT_OF_PHASE[table.battle.phase])
