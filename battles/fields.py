"""Form fields that several forms share: names, prose, and the games' common options."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.text import slugify

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import checked_name, fold, tidy
from battles.prose.markup import plain


@contextmanager
def as_field_error() -> Iterator[None]:
    """For a field that is judged by something that refuses."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


class LineField(forms.CharField):
    """One line of visible text."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NamesField(forms.CharField):
    """Several names, one a line."""

    widget = forms.Textarea({"rows": 3})

    def clean(self, value: Any) -> list[str]:
        lines = [line for line in super().clean(value).splitlines() if tidy(line)]
        with as_field_error():
            return list({fold(line): checked_name(line, "side or faction") for line in lines}.values())


class ParagraphsField(forms.CharField):
    """Plain text. A browser sends a line break as two characters, but counts it as one."""

    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return super().to_python(plain(value or "")) or ""


class ProseField(ParagraphsField):
    widget = forms.Textarea({"rows": 8})

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "Markdown and BBCode both work.")
        super().__init__(**options)


class RowField(forms.TypedChoiceField):
    """One of a few rows, by name. Unlike a model field it never sends what was typed to the database."""

    def __init__(self, rows: Any, nothing: str = "", **options: Any) -> None:
        by_id = {str(row.pk): row for row in rows}
        choices = [(key, str(row)) for key, row in by_id.items()]
        if nothing:
            choices.append(("", nothing))
        super().__init__(choices=choices, coerce=by_id.get, empty_value=None, required=not nothing, **options)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not self.disabled and str(getattr(initial, "pk", initial) or "") != str(data or "")


class RowsField(forms.MultipleChoiceField):
    """Any of a few rows, ticked."""

    widget = forms.CheckboxSelectMultiple({"class": "ticks"})

    def __init__(self, rows: Any, **options: Any) -> None:
        self.rows = {str(row.pk): row for row in rows}
        super().__init__(choices=[(key, str(row)) for key, row in self.rows.items()], required=False, **options)

    def clean(self, value: Any) -> list[Any]:
        return [self.rows[key] for key in dict.fromkeys(super().clean(value))]


class LinesField(ParagraphsField):
    """A short list, one item a line."""

    def __init__(self, most: int, longest: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most, self.longest = most, longest

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[str]:
        lines = list(dict.fromkeys(filter(None, map(tidy, super().clean(value).splitlines()))))
        if len(lines) > self.most or any(len(line) > self.longest for line in lines):
            raise forms.ValidationError(f"There can be {self.most} lines, of up to {self.longest} characters each.")
        return lines


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    zones = ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]
    return [(zone, zone.replace("_", " ")) for zone in zones]


def stalemate_field(counted: str) -> forms.IntegerField:
    """Every game's option for C8. `counted` says which rounds count."""
    about = f"{counted} 0 turns it off."
    return forms.IntegerField(
        label="Rounds to a stalemate", min_value=0, max_value=limits.FIGURE, initial=20, help_text=about
    )


def name_of_copy(name: str) -> str:
    """Short enough to be saved as it is."""
    return f"{name[: limits.NAME_CHARACTERS - 3]} II"


def field_name(prefix: str, label: str, taken: Container[str]) -> str:
    """By its label, so that a form that was open while a GM changed the list still means the same."""
    name = f"{prefix}-{slugify(label, allow_unicode=True)}"
    while name in taken:
        name += "-"
    return name
