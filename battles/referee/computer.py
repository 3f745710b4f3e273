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

from battles import clock
from battles.engine.captaincy import captain_of
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from battles.engine.protocol import Seat, Step
from battles.forum.draft import ValidatedPost
from battles.lib.faults import BrokenBattleError, watching
from battles.models import Action, Battle
from battles.referee import halting, news
from battles.referee.locked_battle import REFEREE, LockedBattle
from battles.referee.moves import append_move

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


def answer(locked: LockedBattle) -> None:
    """After a player's own visit, so that the reply comes with it. A large battle is left to beat."""
    battle = locked.battle
    has_player = any(row.player_id for row in locked.rows.values())
    if battle.computer_due_at is not None and has_player and len(battle.state or b"") <= SMALL_STATE:
        take_turns(battle.pk, present={post.author_id for post in locked.posts})


def take_turns(battle_id: int, present: Present = frozenset()) -> None:
    """Post for each unit of the computer's that is awaited or, on the power clock, fully charged."""
    done: set[str] = set()

    def think(locked: LockedBattle) -> Move | None:
        if move := _own_move(locked, done):
            return move
        _as_seen(locked).update(computer_due_at=None)
        return None

    _play(battle_id, think, time.monotonic() + SECONDS_A_VISIT, present)


def cover(battle_id: int, seats: Sequence[Seat], turn: str) -> None:
    """Play the rest of a turn for seats that are not the computer's."""

    def think(locked: LockedBattle) -> Move | None:
        awaited = any(seat.key in locked.rows and locked.rows[seat.key].awaited for seat in seats)
        return _orders(locked, seats) if locked.is_running and locked.battle.turn == turn and awaited else None

    _play(battle_id, think, float("inf"), frozenset())


def _play(battle_id: int, think: Callable[[LockedBattle], Move | None], stop_at: float, present: Present) -> None:
    try:
        with watching(battle_id):
            for _ in range(POSTS_A_VISIT):
                locked = _unlocked(battle_id)
                if locked is None or (move := think(locked)) is None:
                    return
                _make(locked, move, present)
                if time.monotonic() > stop_at:
                    return
    except BrokenBattleError as fault:
        halting.set_aside(fault)


def _unlocked(battle_id: int) -> LockedBattle | None:
    """Only to be read."""
    battle = Battle.objects.select_related("thread").filter(pk=battle_id, needs_salt=False).first()
    return LockedBattle(battle.thread, battle, clock.read()) if battle else None


def _as_seen(seen: LockedBattle) -> QuerySet[Battle]:
    return Battle.objects.filter(pk=seen.battle.pk, head=seen.battle.head, at=seen.now)


def _make(seen: LockedBattle, move: Move, present: Present) -> None:
    now = clock.read()
    with transaction.atomic():
        locked = LockedBattle.locked(seen.battle.pk, now)
        if (locked.battle.head, locked.now) != (seen.battle.head, seen.now):
            return
        before = news.Status.of(locked)
        if not halting.pause_if_unpaid(locked):
            locked.dice = move.dice
            kind = Action.Kind.ORDERS if move.seats else Action.Kind.DEADLINE
            validated = ValidatedPost(by_computer=True) if move.seats else REFEREE
            append_move(locked, kind, move.step, validated, seats=move.seats, orders=move.orders)
        news.announce(locked, before, present)
        locked.save()


def _own_move(locked: LockedBattle, done: set[str]) -> Move | None:
    """`done` has the units that are not to be asked again in this visit."""
    wanting = locked.computers_seats()
    for seat in wanting:
        if seat.unit in done:
            continue
        move = _orders(locked, locked.held_with(seat))
        if move is None or not seat.awaited:
            done.add(seat.unit)
        if move:
            return move
    awaited = [row for row in locked.rows.values() if row.awaited]
    if not (wanting and awaited and all(row.computer for row in awaited)):
        return None
    # It has found nothing legal to order. A battle must not wait for it, so it holds.
    done.clear()
    locked.discard_dice()
    return Move(locked.rules.expire(locked.state, locked.dice, locked.now), locked.dice)


def _orders(locked: LockedBattle, seats: Sequence[Seat]) -> Move | None:
    rules, keys = locked.rules, [seat.key for seat in seats]
    view = rules.view(locked.state, Knowledge(frozenset({seats[0].side})))
    captain = captain_of(rules, locked.battle.computer_level)
    orders = captain(view, keys, locked.now, locked.battle.pk)
    if not orders:
        return None
    locked.discard_dice()
    try:
        step = rules.play(locked.state, keys, orders, locked.dice, locked.now)
    except Refusal as refusal:
        logger.warning("The computer's orders in battle %s were refused under %s", locked.battle.pk, refusal.rule)
        return None
    idle = not any(seat.awaited for seat in seats) and all(seat in rules.seats(step.state) for seat in seats)
    if idle and rules.standing(step.state) == rules.standing(locked.state):
        return None  # on the clock, orders that spend nothing would be posted again and again
    return Move(step, locked.dice, seats, orders)
