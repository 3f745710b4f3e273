"""Figures and names as reports write them."""

from decimal import Decimal
from fractions import Fraction


def figure(number: Decimal | Fraction | float) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def capitalised(name: str) -> str:
    """The rest stays as it was typed, as in “AA battery”."""
    return name[:1].upper() + name[1:]


def in_plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun if noun.endswith("s") else f"{noun}s"


def own_move(move: float | None) -> str:
    """To end a unit's figures with."""
    return "" if move is None else f" · move {figure(move)}"
