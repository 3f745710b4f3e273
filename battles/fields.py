"""Form fields that several forms share: names, prose, and the games' common options."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import checked_name, fold, tidy
from battles.prose.markup import plain


class LineField(forms.CharField):
    """One line of visible text."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NamesField(forms.CharField):
    """Several names, one a line."""

    widget = forms.Textarea({"rows": 3})

    def clean(self, value: Any) -> list[str]:
        lines = [line for line in super().clean(value).splitlines() if tidy(line)]
        try:
            return list({fold(line): checked_name(line, "side or faction") for line in lines}.values())
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class ParagraphsField(forms.CharField):
    """Plain text. A browser sends a line break as two characters, but counts it as one."""

    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return super().to_python(plain(value or "")) or ""


class ProseField(ParagraphsField):
    widget = forms.Textarea({"rows": 8})

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="Markdown and BBCode both work.", **options)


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
