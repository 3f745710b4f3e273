"""Figures and names as reports write them."""

from decimal import Decimal
from fractions import Fraction

from battles.engine.wording import article


def figure(number: Decimal | Fraction | float) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def with_article(noun: str) -> str:
    return f"{article(noun)} {noun}"


def capitalised(name: str) -> str:
    """The rest stays as it was typed, as in “AA battery”."""
    return name[:1].upper() + name[1:]


def own_move(move: float | None) -> str:
    """To end a unit's figures with."""
    return "" if move is None else f" · move {figure(move)}"
