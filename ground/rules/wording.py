"""Figures as reports write them."""

from decimal import Decimal
from fractions import Fraction


def figure(number: Decimal | Fraction | float) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")
