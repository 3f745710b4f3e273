"""One post for several units of a side (C17). A line such as `Columbia:` says whose orders follow."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from battles.engine import limits
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Event
from battles.engine.names import Names, tidy
from battles.engine.orders import BULLET, has_orders, split_lines
from battles.engine.protocol import Forecast, Preview, RuleSet, Seat, Step

MOST_SKIPPED = 20  # lines of one unit, before the rest of its orders go too


class Line(NamedTuple):
    unit: str
    order: str  # without its heading
    is_headed: bool = False


class FleetOrders:
    """A post's lines, each with its unit. Those above any heading are for `first`."""

    def __init__(self, text: str, seats: Sequence[Seat], side: str, first: str) -> None:
        self.text, self._seats, self._side, self._first = text, seats, side, first
        self.names = {seat.unit: seat.unit_name for seat in seats if seat.side == side and seat.active}
        self.lines = self._assigned(first)
        self.has_headings = any(line.is_headed for line in self.lines)
        self.units = list(dict.fromkeys(line.unit for line in self.lines if has_orders(line.order)))

    def again(self, text: str) -> "FleetOrders":
        """Other lines, of the same post."""
        return FleetOrders(text, self._seats, self._side, self._first)

    def of(self, unit: str) -> str:
        """The others' lines are left blank, so that each keeps its number."""
        return "\n".join(line.order if line.unit == unit else "" for line in self.lines).rstrip()

    def heading(self, unit: str) -> str:
        return f"{self.names[unit]}:"

    def without(self, numbers: Collection[int]) -> list[str]:
        """The other orders, each run of them under its heading."""
        kept = [line for number, line in enumerate(self.lines, 1) if line.order.strip() and number not in numbers]
        written = []
        for unit, run in groupby(kept, key=lambda line: line.unit):
            written += [self.heading(unit), *(line.order for line in run)]
        return written

    def first_line(self, unit: str) -> int:
        return next(number for number, line in enumerate(self.lines, 1) if line.unit == unit and has_orders(line.order))

    def _assigned(self, unit: str) -> list[Line]:
        typed = split_lines(self.text)
        if len(self.names) < 2 or ":" not in self.text:
            return [Line(unit, line) for line in typed]
        units = {name: key for key, name in self.names.items()}
        names, lines = Names("unit", units), []
        for line in typed:
            name, order = _heading_of(line, names)
            unit = units.get(name, unit)
            lines.append(Line(unit, order, is_headed=bool(name)))
        return lines


def _heading_of(line: str, names: Names) -> tuple[str, str]:
    """The name, if any, and the rest of the line. It may be cut short only on a line of its own."""
    bare = BULLET.sub("", tidy(line)) if ":" in line else ""
    for place, character in enumerate(bare[: 2 * limits.NAME_CHARACTERS]):
        if character == ":":
            typed, order = bare[:place], bare[place + 1 :].strip()
            found = names.whole(typed) or ([] if order else names.begun(typed))
            if len(found) == 1:
                return found[0], order
    return "", line


def speaking(orders: FleetOrders, held: Sequence[Seat]) -> list[Seat]:
    """The seats that give these orders, the first unit's first."""
    seats = []
    for unit in orders.units:
        crew = [seat for seat in held if seat.unit == unit and seat.active]
        if not crew:
            raise Refusal("C2", f"You hold no seat of {orders.names[unit]}", orders.first_line(unit))
        seats += crew
    if not seats:
        raise Refusal("C17", "There are names here, but no orders under them")
    return seats


def whole_preview(
    own: Preview, others: Mapping[str, Preview], orders: FleetOrders, more: Sequence[Forecast]
) -> Preview:
    """One unit's offers and cost, with the lines of all, and the first refusal."""
    if not others and not more:
        return own
    lines, refusals = [*own.lines, *more], [own.refusal] if own.refusal else []
    for unit, preview in others.items():
        lines += preview.lines
        if preview.refusal:
            refusals.append(preview.refusal.on_line(preview.refusal.line or orders.first_line(unit)))
    return replace(
        own,
        lines=sorted(lines, key=lambda forecast: forecast.line),
        refusal=min(refusals, key=lambda refusal: refusal.line or limits.FIGURE, default=None),
        unused=" ".join(preview.unused for preview in [own, *others.values()] if preview.lines and preview.unused),
    )


def play(
    rules: RuleSet[Any], state: Any, orders: FleetOrders, seats: Sequence[Seat], dice: Dice, now: int
) -> Step[Any]:
    """`seats` are those that `speaking` gives."""
    crews = {unit: [seat.key for seat in seats if seat.unit == unit] for unit in orders.units}
    if not orders.has_headings:
        return rules.play(state, [seat.key for seat in seats], orders.text, dice, now)
    _check(rules, state, orders, crews, now)
    # A round resolves with its last awaited unit, so those that only change their orders go before it.
    awaited = {seat.unit for seat in seats if seat.awaited}
    turn, events = rules.standing(state).turn, list[Event]()
    is_sealed = any(seat.audience is not EVERYONE for seat in seats)
    side = (seats[0].side,)
    for unit in sorted(crews, key=awaited.__contains__):
        name = orders.names[unit]
        if rules.standing(state).turn != turn:
            events.append(Event("C17", f"{name}’s orders are skipped, since the turn has ended", audience=side))
            continue
        step = _play_what_is_left(rules, state, crews[unit], orders.of(unit), dice, now, name, side)
        state, is_sealed = step.state, is_sealed or step.sealed
        events += step.events
    return Step(state, events, is_sealed)


def _check(rules: RuleSet[Any], state: Any, orders: FleetOrders, crews: dict[str, list[str]], now: int) -> None:
    """With dice that count for nothing. A refusal after a true roll would tell its author what the dice hold."""
    dice = Dice(b"", 0)
    for unit, keys in crews.items():
        try:
            step = rules.play(state, keys, orders.of(unit), dice, now)
        except Refusal as refusal:
            raise refusal.on_line(refusal.line or orders.first_line(unit)) from None
        if not step.sealed and len(dice.log) > limits.FLEET_ROLLS:
            raise Refusal("C10", f"A post for several units can roll {limits.FLEET_ROLLS:,} dice. Post for fewer")


def _play_what_is_left(
    rules: RuleSet[Any], state: Any, keys: list[str], text: str, dice: Dice, now: int, name: str, side: tuple[str]
) -> Step[Any]:
    """Lines that the post's earlier units have made impossible are skipped (C3)."""
    lines, skips = split_lines(text), list[Event]()
    while has_orders(text := "\n".join(lines)):
        try:
            step = rules.play(state, keys, text, dice, now)
        except Refusal as refusal:
            if not refusal.line or len(skips) == MOST_SKIPPED:
                skips.append(Event("C3", f"{name}’s orders are skipped. {refusal.reason}", audience=side))
                break
            skipped, lines[refusal.line - 1] = lines[refusal.line - 1].strip(), ""
            skips.append(Event("C3", f"{name}’s “{skipped}” is skipped at no cost. {refusal.reason}", audience=side))
        else:
            return Step(step.state, [*skips, *step.events], step.sealed)
    return Step(state, skips)
