"""The ship games with no map draw their sides up facing each other."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

Ship = TypeVar("Ship")


def flanks(ships: Iterable[Ship], side_of: Callable[[Ship], str], own: str) -> tuple[list[Ship], list[Ship]]:
    """The near flank and the far one. The viewer's own side is near, and each other goes whole to the emptier."""
    sides = defaultdict(list)
    for ship in ships:
        sides[side_of(ship)].append(ship)
    both: tuple[list[Ship], list[Ship]] = ([], [])
    both[0].extend(sides.pop(own, ()))
    for side in sides.values():
        min(both, key=len).extend(side)
    return both
