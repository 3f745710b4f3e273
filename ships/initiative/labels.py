"""Room on the plot for words, beside their ships and clear of each other."""

from collections.abc import Iterable

from battles.engine.squares import Square
from ships.initiative.chart import CELL, Point, Window, middle

LETTER, LINE = 7, 12  # about the size of a character
Box = tuple[int, int, int, int]


class Labels:
    def __init__(self, window: Window, ships: Iterable[Square]) -> None:
        self._window = window.box
        self._taken: list[Box] = [(ship.column * CELL, ship.row * CELL, CELL, CELL) for ship in ships]

    def place(self, square: Square, text: str) -> Point:
        """Where the middle of the text's baseline goes, from the middle of its square. Below it, if that is clear."""
        (x, y), width = middle(square), LETTER * len(text)
        aside, beside = max(0, width - CELL) // 2, (width + CELL) // 2 + 1
        near = [box for box in self._taken if abs(box[0] - x) < 6 * CELL and abs(box[1] - y) < 2 * CELL]

        def box(spot: Point) -> Box:
            return x + spot[0] - width // 2, y + spot[1] - LINE + 2, width, LINE

        def crowding(spot: Point) -> int:
            return sum(_overlap(box(spot), other) for other in near) - _overlap(box(spot), self._window)

        spots = [(across, down) for across in (0, -aside, aside) for down in (26, -18)]
        best = min([*spots, (-beside, 4), (beside, 4), (0, 38), (0, -30)], key=crowding)
        self._taken.append(box(best))
        return best


def _overlap(one: Box, other: Box) -> int:
    across, down = (min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]) for n in (0, 1))
    return max(0, across) * max(0, down)
