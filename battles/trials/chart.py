"""A trial's tally, laid out for its two charts and put into words. Lengths are percentages of a chart's width."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt

from battles.engine.simulation import Tally
from battles.models import Colour
from battles.trials.models import Trial

EVEN = 0.55  # the most that a side of an even battle wins
ENOUGH = 20  # battles, before there is a verdict
Z = 1.96  # for 95% confidence
MOST_COLUMNS = 20
MOST_LABELS = 10
PLOT_HEIGHT = 110  # in pixels, as in the template


@dataclass(frozen=True)
class Share:
    name: str
    colour: str
    count: int
    battles: int

    @property
    def percent(self) -> int:
        return round(100 * self.count / self.battles)

    @property
    def likely(self) -> tuple[int, int]:
        """Wilson's interval, in percent: where the share of very many battles would probably lie."""
        share, weight = self.count / self.battles, Z * Z / self.battles
        reach = sqrt(weight * (share * (1 - share) + weight / 4))
        low, high = ((share + weight / 2 + side * reach) / (1 + weight) for side in (-1, 1))
        return round(100 * low), round(100 * high)


@dataclass(frozen=True)
class Column:
    rounds: str
    count: int
    label: str
    left: str
    middle: str
    width: str
    top: int
    height: int


class Chart:
    def __init__(self, trial: Trial) -> None:
        self.tally: Tally = trial.tally
        self._colours = trial.colours

    @cached_property
    def sides(self) -> list[Share]:
        return [Share(side, colour, self.tally.wins[side], self.tally.battles) for side, colour in self._colours]

    @property
    def shares(self) -> list[Share]:
        rest = {"Draws": self.tally.draws, "Unfinished": self.tally.unfinished}
        return self.sides + [Share(name, Colour.GREY, n, self.tally.battles) for name, n in rest.items() if n]

    @property
    def verdict(self) -> str:
        battles, best = self.tally.battles, max(self.sides, key=lambda side: side.count)
        decided = sum(side.count for side in self.sides)
        if battles < ENOUGH:
            return "Too few battles to judge by"
        if 2 * decided < battles:
            return "Most battles end with no winner"
        # With more than two sides, even is the same margin over an equal share.
        share, equal_share = best.count / decided, 1 / len(self.sides)
        if share <= 2 * EVEN * equal_share:
            return "An even fight"
        if share - equal_share < Z * sqrt(equal_share * (1 - equal_share) / decided):
            return f"{best.name} leads, but by no more than luck could give"
        return f"{best.name} {'nearly always wins' if best.count >= 0.9 * battles else 'has the better of it'}"

    @property
    def spread(self) -> dict[str, int | None]:
        return {name: self.tally.percentile(percent) for name, percent in (("low", 5), ("median", 50), ("high", 95))}

    @cached_property
    def columns(self) -> list[Column]:
        if not (rounds := self.tally.rounds):
            return []
        step = ceil((max(rounds) - min(rounds) + 1) / MOST_COLUMNS)
        spans = [range(first, first + step) for first in range(min(rounds), max(rounds) + 1, step)]
        counts = [sum(rounds.get(length, 0) for length in span) for span in spans]
        # A few columns keep to the middle, and do not swell to fill the chart.
        slot = 100 / max(len(spans), MOST_LABELS)
        margin, columns = (100 - slot * len(spans)) / 2, []
        for place, (span, count) in enumerate(zip(spans, counts, strict=True)):
            height, middle = ceil(PLOT_HEIGHT * count / max(counts)), margin + slot * (place + 0.5)
            columns.append(
                Column(
                    rounds=str(span[0]) if step == 1 else f"{span[0]} to {span[-1]}",
                    count=count,
                    label="" if place % ceil(len(spans) / MOST_LABELS) else str(span[0]),
                    left=f"{middle - 0.42 * slot:.2f}%",
                    middle=f"{middle:.2f}%",
                    width=f"{0.84 * slot:.2f}%",
                    top=PLOT_HEIGHT - height,
                    height=height,
                )
            )
        return columns
