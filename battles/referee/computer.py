"""The computer captain's turns (C15). It sees its side's view, and its order lines are checked as anyone's are.

It thinks with no lock held. If anyone has entered the battle meanwhile, its move is dropped, and it thinks again.
"""

import logging
import time
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from battles.engine.protocol import Seat, Step
from battles.faults import BrokenBattleError, watching
from battles.forum.draft import Writing
from battles.models import Action, Battle
from battles.referee import clock, halting, news
from battles.referee.table import REFEREE, Table

logger = logging.getLogger(__name__)
POSTS_A_VISIT = 8
SECONDS_A_VISIT = 0.5  # after which it begins no more moves
SMALL_STATE = 20_000  # bytes
Present = Set[int | None]  # the players who are looking at the page, and need no notice


@dataclass(frozen=True)
class Move:
    step: Step[Any]
    dice: Dice
    seats: Sequence[Seat] = ()  # with none, it lets the turn expire
    orders: str = ""


def answer(table: Table) -> None:
    """After a player's own visit, so that the reply comes with it. A large battle is left to beat."""
    battle = table.battle
    has_player = any(row.player_id for row in table.rows.values())
    if battle.computer_due_at is not None and has_player and len(battle.state or b"") <= SMALL_STATE:
        take_turns(battle.pk, present={post.author_id for post in table.posts})


def take_turns(battle_id: int, present: Present = frozenset()) -> None:
    """Post for each unit of the computer's that is awaited or, on the power clock, fully charged."""
    done: set[str] = set()

    def think(table: Table) -> Move | None:
        if move := _own_move(table, done):
            return move
        _as_seen(table).update(computer_due_at=None)
        return None

    _play(battle_id, think, time.monotonic() + SECONDS_A_VISIT, present)


def cover(battle_id: int, seats: Sequence[Seat], turn: str) -> None:
    """Play the rest of a turn for seats that are not the computer's."""

    def think(table: Table) -> Move | None:
        awaited = any(seat.key in table.rows and table.rows[seat.key].awaited for seat in seats)
        return _orders(table, seats) if table.is_running and table.battle.turn == turn and awaited else None

    _play(battle_id, think, float("inf"), frozenset())


def _play(battle_id: int, think: Callable[[Table], Move | None], stop_at: float, present: Present) -> None:
    try:
        with watching(battle_id):
            for _ in range(POSTS_A_VISIT):
                table = _unlocked(battle_id)
                if table is None or (move := think(table)) is None:
                    return
                _make(table, move, present)
                if time.monotonic() > stop_at:
                    return
    except BrokenBattleError as fault:
        halting.set_aside(fault)


def _unlocked(battle_id: int) -> Table | None:
    """Only to be read."""
    battle = Battle.objects.select_related("thread").filter(pk=battle_id, needs_salt=False).first()
    return Table(battle.thread, battle, clock.read()) if battle else None


def _as_seen(seen: Table) -> QuerySet[Battle]:
    return Battle.objects.filter(pk=seen.battle.pk, head=seen.battle.head, at=seen.now)


def _make(seen: Table, move: Move, present: Present) -> None:
    now = clock.read()
    with transaction.atomic():
        table = Table.locked(seen.battle.pk, now)
        if (table.battle.head, table.now) != (seen.battle.head, seen.now):
            return
        before = news.Status.of(table)
        if not halting.pause_if_unpaid(table):
            table.dice = move.dice
            kind = Action.Kind.ORDERS if move.seats else Action.Kind.DEADLINE
            writing = Writing(by_computer=True) if move.seats else REFEREE
            table.append(kind, move.step, writing, seats=move.seats, orders=move.orders)
        news.announce(table, before, present)
        table.save()


def _own_move(table: Table, done: set[str]) -> Move | None:
    """`done` has the units that are not to be asked again in this visit."""
    wanting = table.computers_seats()
    for seat in wanting:
        if seat.unit in done:
            continue
        move = _orders(table, table.held_with(seat))
        if move is None or not seat.awaited:
            done.add(seat.unit)
        if move:
            return move
    awaited = [row for row in table.rows.values() if row.awaited]
    if not (wanting and awaited and all(row.computer for row in awaited)):
        return None
    # It has found nothing legal to order. A battle must not wait for it, so it holds.
    done.clear()
    table.discard_dice()
    return Move(table.rules.expire(table.state, table.dice, table.now), table.dice)


def _orders(table: Table, seats: Sequence[Seat]) -> Move | None:
    rules, keys = table.rules, [seat.key for seat in seats]
    view = rules.view(table.state, Knowledge(frozenset({seats[0].side})))
    orders = rules.captain(view, keys, table.now, table.battle.pk)
    if not orders:
        return None
    table.discard_dice()
    try:
        step = rules.play(table.state, keys, orders, table.dice, table.now)
    except Refusal as refusal:
        logger.warning("The computer's orders in battle %s were refused under %s", table.battle.pk, refusal.rule)
        return None
    idle = not any(seat.awaited for seat in seats) and all(seat in rules.seats(step.state) for seat in seats)
    if idle and rules.standing(step.state) == rules.standing(table.state):
        return None  # on the clock, orders that spend nothing would be posted again and again
    return Move(step, table.dice, seats, orders)
