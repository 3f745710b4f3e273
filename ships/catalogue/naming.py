"""What a class may be called, in either game that has classes."""

from collections.abc import Iterable

from django import forms

from battles.engine.names import fold


def require_free_name(name: str, old_name: str, own: Iterable[str], stock: Iterable[str]) -> None:
    """`own` names the campaign's other classes. Only an edit of a stock class may stand in for it."""
    if fold(name) in map(fold, own):
        raise forms.ValidationError("This campaign already has a class of that name.")
    if fold(name) != fold(old_name) and fold(name) in map(fold, stock):
        raise forms.ValidationError("A stock class has that name. Choose another, or edit that class.")
