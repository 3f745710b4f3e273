"""The chart of each side's strength. Its lines stretch to any width, and its words stay their own size."""

from collections.abc import Mapping
from dataclasses import dataclass

from battles.visibility.strength_history import StrengthHistory

STEPS = (1, 2, 5)
MOST_TICKS = 5


@dataclass(frozen=True)
class Tick:
    value: int
    at: str  # per cent, from the left or the top


@dataclass(frozen=True, kw_only=True)
class Line:
    side: str
    colour: str
    points: str  # in a box of 100 by 100
    first: int
    last: int


@dataclass(frozen=True)
class Row:
    key: str
    number: int
    totals: list[int]


@dataclass(frozen=True, kw_only=True)
class Chart:
    lines: list[Line]
    levels: list[Tick]
    posts: list[Tick]
    rows: list[Row]  # the same in figures, where anything changed


def chart(fortunes: StrengthHistory, colours: Mapping[str, str]) -> Chart | None:
    samples = fortunes.samples
    sides = [side for side in colours if any(sample.total(side) for sample in samples)]
    if not sides:
        return None
    rows = [Row(sample.key, sample.number, [sample.total(side) for side in sides]) for sample in samples]
    most = max(max(row.totals) for row in rows)
    level = _step(most)
    top = -(-most // level) * level
    start, span = rows[0].number, rows[-1].number - rows[0].number

    def x(number: int) -> str:
        return f"{100 * (number - start) / max(1, span):.4g}"

    def y(total: int) -> str:
        return f"{100 - 100 * total / top:.4g}"

    def line(place: int, side: str) -> Line:
        totals = [row.totals[place] for row in rows]
        points = [f"0,{y(totals[0])}"]
        for row, before, after in zip(rows[1:], totals, totals[1:], strict=False):
            # Strength changes at a post, all at once. Between samples, nobody knows at which.
            if fortunes.is_complete:
                points.append(f"{x(row.number)},{y(before)}")
            points.append(f"{x(row.number)},{y(after)}")
        points.append(f"100,{y(totals[-1])}")
        return Line(side=side, colour=colours[side], points=" ".join(points), first=totals[0], last=totals[-1])

    stride = _step(span)
    return Chart(
        lines=[line(place, side) for place, side in enumerate(sides)],
        levels=[Tick(total, y(total)) for total in range(0, top + 1, level)],
        posts=[Tick(number, x(number)) for number in range(-(-start // stride) * stride, start + span + 1, stride)],
        rows=[row for place, row in enumerate(rows) if place == 0 or row.totals != rows[place - 1].totals],
    )


def _step(span: int) -> int:
    """The smallest round number that covers a span in a few strides."""
    rounds = (step * 10**power for power in range(len(str(span)) + 1) for step in STEPS)
    return int(next(step for step in rounds if step * MOST_TICKS >= span))
