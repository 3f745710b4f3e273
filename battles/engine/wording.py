"""Counts and lists in words."""

from collections.abc import Sequence

MOST_LISTED = 5


def plural(number: int, noun: str, plural_noun: str = "") -> str:
    return noun if number == 1 else plural_noun or f"{noun}s"


def counted(number: int, noun: str, plural_noun: str = "") -> str:
    return f"{number:,} {plural(number, noun, plural_noun)}"


def listed(names: Sequence[str], most: int = MOST_LISTED) -> str:
    shown = list(names)
    if len(names) > most + 1:
        shown = [*names[:most], f"{len(names) - most} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"
