"""What a seat does while its player is away (C7): at a deadline, or as its power rises."""

from collections.abc import Mapping

from battles.engine.errors import Refusal
from battles.engine.events import Event
from battles.engine.protocol import Seat, Step
from battles.models import Action
from battles.notices.kinds import NoticeKind
from battles.referee import news
from battles.referee.locked_battle import LockedBattle
from battles.referee.moves import append_move


def power_is_watched(locked: LockedBattle) -> bool:
    return any(row.orders_at_power or row.tell_at_power for row in locked.rows.values())


def watched_powers(locked: LockedBattle) -> dict[str, int | None]:
    """The power of each seat that waits on it, by the seat's key."""
    keys = {key for key, row in locked.rows.items() if row.orders_at_power or row.tell_at_power}
    if not keys:
        return {}
    return {seat.key: _running_power(locked, seat) for seat in locked.seats() if seat.key in keys}


def follow_power(locked: LockedBattle, before: Mapping[str, int | None]) -> None:
    """Act on each rise since `watched_powers` gave `before`."""
    if not before:
        return
    for seat in locked.seats():
        if seat.key in before:
            _follow_rise(locked, seat, before[seat.key])


def save(locked: LockedBattle, seat: Seat, orders: str, orders_at_power: int | None, tell_at_power: int | None) -> None:
    """They are for all that the seat's player holds in its unit."""
    for held in locked.held_with(seat):
        row = locked.rows[held.key]
        row.standing_orders, row.orders_stopped = orders, ""
        row.orders_at_power, row.tell_at_power = orders_at_power, tell_at_power
        row.save()
    _follow_rise(locked, seat, None)


def _running_power(locked: LockedBattle, seat: Seat) -> int | None:
    """None while the clock stands still."""
    if not locked.battle.is_running:
        return None
    return seat.power


def _follow_rise(locked: LockedBattle, seat: Seat, old: int | None) -> None:
    """`old` is None as a watch begins. After that only a rise counts, so free orders cannot repeat without end."""
    row, power = locked.rows[seat.key], _running_power(locked, seat)
    if power is None:
        return
    if row.tell_at_power and (old or 0) < row.tell_at_power <= power:
        news.notify_players(locked, [row], NoticeKind.POWER, f"{seat.name} has {power:,} of {seat.full_power:,} power.")
    # A full ship has no rise to wait for. Any other does wait, since its weapons may have fired this turn.
    is_due = power >= seat.full_power if old is None else power > old
    if is_due and row.orders_at_power and row.orders_at_power <= power:
        follow(locked, seat, Action.Kind.STANDING, f"reaches {power:,} power")


def follow(locked: LockedBattle, seat: Seat, kind: Action.Kind, occasion: str) -> None:
    """Post a seat's standing orders. If they are refused they stop, and their owner is told."""
    row = locked.rows[seat.key]
    if not row.standing_orders or row.orders_stopped or row.computer:
        return
    seats = locked.held_with(seat)
    try:
        step = locked.rules.play(
            locked.state, [held_seat.key for held_seat in seats], row.standing_orders, locked.dice, locked.now
        )
    except Refusal as refusal:
        locked.discard_dice()
        for held_seat in seats:
            locked.rows[held_seat.key].orders_stopped = f"{refusal} ({refusal.rule})"
            locked.rows[held_seat.key].save()
        news.notify_players(
            locked, [row], NoticeKind.ORDERS, f"The standing orders of {seat.unit_name} have stopped. {refusal}"
        )
        return
    audience = (seat.side,) if step.sealed else seat.audience
    why = Event("C7", f"{seat.name} {occasion}, and follows standing orders", audience=audience)
    append_move(
        locked, kind, Step(step.state, [why, *step.events], step.sealed), seats=seats, orders=row.standing_orders
    )
