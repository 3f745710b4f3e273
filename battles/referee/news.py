"""Telling players that a battle needs them, or is over. Each is told only of their own seats and the open result."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth import get_user_model

from battles.engine.events import Knowledge
from battles.engine.protocol import DRAW
from battles.models import Seat
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.referee.locked_battle import LockedBattle
from battles.referee.pace import Pace, expiry, next_warning
from battles.visibility.recap import turn_of_fate


@dataclass(frozen=True)
class Status:
    """What there may be news of, to compare before and after a visit to the table."""

    calls: frozenset[tuple[str, int]]  # each awaited player, with the turn
    over: bool
    deadline: tuple[object, ...]  # all that says when it falls
    state: Any

    @classmethod
    def of(cls, locked: LockedBattle) -> "Status":
        battle = locked.battle
        rows = locked.rows.values() if battle.is_running else ()
        calls = frozenset((battle.turn, row.player_id) for row in rows if row.awaited and row.player_id)
        return cls(calls, battle.finished_at is not None, (battle.deadline, Pace.of(battle)), locked.state)


def announce(locked: LockedBattle, before: Status, also_present: Set[int | None] = frozenset()) -> None:
    """Whoever has just posted is looking at the page, and needs no notice."""
    after, battle = Status.of(locked), locked.battle
    if released := {player_id for _, player_id in before.calls - after.calls}:
        notifying.call_off(released, [NoticeKind.TURN, NoticeKind.DEADLINE], locked.thread)
    if before.deadline != after.deadline and (waiting := {player_id for _, player_id in before.calls & after.calls}):
        notifying.call_off(waiting, [NoticeKind.DEADLINE], locked.thread)
    present = {post.author_id for post in locked.posts} | also_present
    if called := {player_id for _, player_id in after.calls - before.calls} - present:
        post = next((post for post in reversed(locked.posts) if post.listed), None)  # reading it reads the notice
        notifying.notify(called, NoticeKind.TURN, locked.thread, f"It is your move: {battle.label}.", post)
    _warn_of_deadline(locked)
    _tell_of_losses(locked, before.state, present)
    if after.over and not before.over:
        result = "The battle is a draw." if battle.winner == DRAW else f"{battle.winner} has won."
        notify_players(
            locked, [row for row in locked.rows.values() if row.player_id not in present], NoticeKind.RESULT, result
        )


def _tell_of_losses(locked: LockedBattle, earlier: Any, present: Set[int | None]) -> None:
    """A player whose unit is out of the fight is never awaited again, and so would hear nothing."""
    if not locked.posts or earlier is None or locked.state is None or locked.state is earlier:
        return
    game, rules, everything = locked.battle.game, locked.rules, Knowledge(everything=True)
    before = {condition.unit: condition for condition in game.conditions(rules.view(earlier, everything))}
    for condition in game.conditions(rules.view(locked.state, everything)):
        if fate := turn_of_fate(before.get(condition.unit, condition), condition):
            keys = [seat.key for seat in rules.seats(earlier) if seat.unit == condition.unit and seat.active]
            rows = [row for key in keys if (row := locked.rows.get(key)) and row.player_id not in present]
            notify_players(locked, rows, NoticeKind.RESULT, f"Your {game.unit_noun} {condition.name}: {fate}.")


def _warn_of_deadline(locked: LockedBattle) -> None:
    """With a clock time, since a notice may be read hours later."""
    battle = locked.battle
    warning = next_warning(battle)
    if warning is None or warning > locked.now or battle.paused or battle.deadline is None:
        return
    battle.warned_at = locked.now
    is_late = battle.deadline <= locked.now
    due = locked.clock.when(battle, expiry(battle) if is_late else battle.deadline)
    awaited = {row.player_id for row in locked.rows.values() if row.awaited and row.player_id}
    if due is None or not awaited:
        return
    notifying.call_off(awaited, [NoticeKind.DEADLINE], locked.thread)
    for user_id, zone in get_user_model().objects.filter(pk__in=awaited).values_list("pk", "time_zone"):
        local = due.astimezone(ZoneInfo(zone))
        when = f"{local:%a} {local.day} {local:%b, %H:%M %Z}"
        text = f"Your deadline has passed. The grace ends on {when}." if is_late else f"Your move is due on {when}."
        notifying.notify([user_id], NoticeKind.DEADLINE, locked.thread, text)


def notify_players(locked: LockedBattle, rows: Iterable[Seat], kind: NoticeKind, text: str) -> None:
    if players := {row.player_id for row in rows if row.player_id}:
        notifying.notify(players, kind, locked.thread, text)
