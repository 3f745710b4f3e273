"""What the computer captains share: levels and styles, close choices without dice, and the writing of an order."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable
from zlib import crc32

from battles.engine.grammar import Form
from battles.engine.names import spelt
from battles.engine.protocol import RuleSet

Orders = Callable[[Any, Sequence[str], int, int], str]  # as `RuleSet.captain`
VETERAN, CADET = "veteran", "cadet"
ALL_GUNS, TURTLE, BOARD_EARLY, AIM_AT_WEAPONS = "all-guns", "turtle", "board-early", "aim-at-weapons"
LEVELS = (VETERAN, CADET)  # which can hold a seat; the other captains are plain styles, for trials


class Captain(NamedTuple):
    about: str
    orders: Orders


@runtime_checkable
class HasCaptains(Protocol):
    """A rule set with more than one captain. Its own `captain` is the veteran."""

    captains: Mapping[str, Captain]


def captains_of(rules: RuleSet[Any]) -> Mapping[str, Captain]:
    return rules.captains if isinstance(rules, HasCaptains) else {}


def captain_of(rules: RuleSet[Any], key: str) -> Orders:
    """The game's own, if it has none of that name."""
    captain = captains_of(rules).get(key)
    return captain.orders if captain else rules.captain


def level_named(name: str, usual: str) -> str:
    return name if name in LEVELS else usual


def whim(temper: int, *about: object) -> float:
    """From 0 to 1, and the same whenever it is asked."""
    return crc32(str(crc32(repr((temper, *about)).encode())).encode()) / 2**32


def written(form: Form, details: Mapping[str, str | int], ships: Collection[str]) -> str:
    """The line that the order reader would read as these details."""

    def word(slot: str, kind: str) -> str:
        if kind == "ship":
            return spelt(str(details[slot]), ships)
        if kind == "count":
            return f"x{details[slot]}" if details[slot] != 1 else ""
        return str(details[slot]) if kind else slot

    first, *rest = filter(None, (word(slot, kind) for slot, kind in form.parts))
    return first + "".join(word if word == ":" else f" {word}" for word in rest)
