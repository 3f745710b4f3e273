"""What a seat does while its player is away (C7): at a deadline, or as its power rises."""

from collections.abc import Mapping

from battles.engine.errors import Refusal
from battles.engine.events import Event
from battles.engine.protocol import Seat, Step
from battles.models import Action, Phase
from battles.notices.kinds import Kind
from battles.referee import news
from battles.referee.table import Table


def power_is_watched(table: Table) -> bool:
    return any(row.orders_at_power or row.tell_at_power for row in table.rows.values())


def watched_powers(table: Table) -> dict[str, int | None]:
    """The power of each seat that waits on it, by the seat's key."""
    keys = {key for key, row in table.rows.items() if row.orders_at_power or row.tell_at_power}
    if not keys:
        return {}
    return {seat.key: _running_power(table, seat) for seat in table.seats() if seat.key in keys}


def follow_power(table: Table, before: Mapping[str, int | None]) -> None:
    """Act on each rise since `watched_powers` gave `before`."""
    if not before:
        return
    for seat in table.seats():
        if seat.key in before:
            _follow_rise(table, seat, before[seat.key])


def save(table: Table, seat: Seat, orders: str, orders_at_power: int | None, tell_at_power: int | None) -> None:
    """They are for all that the seat's player holds in its unit."""
    for held in table.held_with(seat):
        row = table.rows[held.key]
        row.standing_orders, row.orders_stopped = orders, ""
        row.orders_at_power, row.tell_at_power = orders_at_power, tell_at_power
        row.save()
    _follow_rise(table, seat, None)


def _running_power(table: Table, seat: Seat) -> int | None:
    """None while the clock stands still."""
    if table.battle.phase != Phase.RUNNING or table.battle.paused:
        return None
    return seat.power


def _follow_rise(table: Table, seat: Seat, old: int | None) -> None:
    """`old` is None as a watch begins. After that only a rise counts, so free orders cannot repeat without end."""
    row, power = table.rows[seat.key], _running_power(table, seat)
    if power is None:
        return
    if row.tell_at_power and (old or 0) < row.tell_at_power <= power:
        news.tell(table, [row], Kind.POWER, f"{seat.name} has {power:,} of {seat.full_power:,} power.")
    # A full ship has no rise to wait for. Any other does wait, since its weapons may have fired this turn.
    is_due = power >= seat.full_power if old is None else power > old
    if is_due and row.orders_at_power and row.orders_at_power <= power:
        follow(table, seat, Action.Kind.STANDING, f"reaches {power:,} power")


def follow(table: Table, seat: Seat, kind: Action.Kind, occasion: str) -> None:
    """Post a seat's standing orders. If they are refused they stop, and their owner is told."""
    row = table.rows[seat.key]
    if not row.standing_orders or row.orders_stopped or row.computer:
        return
    seats = table.held_with(seat)
    try:
        step = table.rules.play(table.state, [one.key for one in seats], row.standing_orders, table.dice, table.now)
    except Refusal as refusal:
        table.discard_dice()
        for one in seats:
            table.rows[one.key].orders_stopped = f"{refusal} ({refusal.rule})"
            table.rows[one.key].save()
        news.tell(table, [row], Kind.ORDERS, f"The standing orders of {seat.unit_name} have stopped. {refusal}")
        return
    audience = (seat.side,) if step.sealed else seat.audience
    why = Event("C7", f"{seat.name} {occasion}, and follows standing orders", audience=audience)
    table.append(kind, Step(step.state, [why, *step.events], step.sealed), seats=seats, orders=row.standing_orders)
