from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.db.models import Prefetch, QuerySet

from battles.war.models import Posting, Unit

GONE = "That is no longer at hand. Choose again."


def in_full(units: QuerySet[Unit]) -> QuerySet[Unit]:
    """With all that a list needs to say where each is, and what it is doing."""
    near = ("faction", "loyalty", "place", "errand__destination", "carrier__errand__destination")
    current = Posting.objects.filter(is_open=True).select_related("post")
    return units.select_related(*near).prefetch_related(Prefetch("postings", current, "open_postings"))


def alongside(unit: Unit) -> list[Unit]:
    """Its faction's other units at its place that are in no battle."""
    others = Unit.objects.filter(place=unit.place, faction=unit.faction, fate=Unit.Fate.SERVING).exclude(pk=unit.pk)
    return [other for other in in_full(others) if not other.posting]


def _choices(units: Iterable[Unit], label: Callable[[Unit], str]) -> dict[str, Any]:
    by_key = {unit.key: unit for unit in units}
    choices = [(key, label(unit)) for key, unit in by_key.items()]
    return {"choices": choices, "coerce": by_key.get, "error_messages": {"invalid_choice": GONE}}


def one_of(units: Iterable[Unit], name: Callable[[Unit], str], *more: tuple[str, str], label: str) -> forms.Field:
    """It cleans to a unit, or to None for one of `more`."""
    options = _choices(units, name)
    options["choices"] += more
    only = options["choices"][0][0] if len(options["choices"]) == 1 else None
    return forms.TypedChoiceField(label=label, widget=forms.RadioSelect, initial=only, **options)


def some_of(units: Iterable[Unit], name: Callable[[Unit], str], **options: Any) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.TypedMultipleChoiceField(widget=widget, required=False, **_choices(units, name), **options)


def how_many(most: int, label: str = "How many") -> forms.Field:
    """There is nothing to ask of one person."""
    widget = forms.HiddenInput if most == 1 else forms.NumberInput
    return forms.IntegerField(label=label, min_value=1, max_value=most, initial=most, widget=widget)
