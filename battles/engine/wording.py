"""Counts and lists in words."""

from collections.abc import Sequence

from battles.engine.names import fold

MOST_LISTED = 5


def plural(number: int, noun: str, plural_noun: str = "") -> str:
    return noun if number == 1 else plural_noun or f"{noun}s"


def plural_of(name: str) -> str:
    """Of a name that a user chose. One that ends in "s" is taken to serve for both."""
    ending = name.lower()
    if ending.endswith("y") and ending[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    if ending.endswith(("ss", "x", "ch", "sh", "torpedo")):
        return f"{name}es"
    return name if ending.endswith("s") else f"{name}s"


def article(name: str) -> str:
    return "an" if fold(name)[0] in "aeiou" else "a"


def counted(number: int, noun: str, plural_noun: str = "") -> str:
    return f"{number:,} {plural(number, noun, plural_noun)}"


def listed(names: Sequence[str], most: int = MOST_LISTED) -> str:
    shown = list(names)
    if len(names) > most + 1:
        shown = [*names[:most], f"{len(names) - most} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"
