"""Where a room's name fits on its floor."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from textwrap import wrap

from ground.maps.regions import Point, runs
from ground.rules.grid import POSITIONS

LETTERS_A_SQUARE = 4.3


@dataclass(frozen=True)
class Label:
    x: float  # of its middle, in squares
    y: float
    lines: tuple[str, ...]
    upright: bool


@lru_cache(maxsize=1024)  # a battle's rooms are the same at every view
def label(name: str, squares: frozenset[str]) -> Label:
    """Whole if it can be, level rather than upright, and as near the room's middle as that allows."""
    middle = _middle([POSITIONS[square] for square in squares])

    def flaws(fit: Label) -> tuple[int, bool, float]:
        lost = max(0, len(name) - len(" ".join(fit.lines).rstrip("…")))
        return lost, fit.upright, abs(fit.x - middle[0]) + abs(fit.y - middle[1]) + len(fit.lines) / 2

    ways = (((1, 0), False), ((0, 1), True))
    fits = (
        Label(*_middle(run), _lines(name, len(run)), upright) for way, upright in ways for run in runs(squares, way)
    )
    return min(fits, key=flaws)


def _middle(cells: list[Point]) -> tuple[float, float]:
    return fmean(x for x, _ in cells) + 0.5, fmean(y for _, y in cells) + 0.5


def _lines(name: str, squares: int) -> tuple[str, ...]:
    width = int(squares * LETTERS_A_SQUARE)
    lines = wrap(name, width, break_long_words=False)
    if len(lines) <= 2 and all(len(line) <= width for line in lines):
        return tuple(lines)
    return (f"{name[: width - 1].rstrip()}…",)
