"""The form for a correction (C9): one unit's facts, of which only those that the GM changes are sent on."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from battles.engine import limits
from battles.engine.protocol import Fact
from battles.fields import LineField
from battles.lib.edit_forms import EditMixin


class ListField(LineField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        return [part.strip() for part in text.split(",") if part.strip()] if "," in text else text.split()


class FactsForm(EditMixin, forms.Form):
    """Each field carries the value that the GM was shown, so a move made meanwhile is not corrected away."""

    template_name = "battles/gm/facts_form.html"

    def __init__(self, group: str, facts: Mapping[str, Fact], data: QueryDict | None) -> None:
        super().__init__(data, auto_id=False)
        for number, (name, value) in enumerate(facts.items()):
            label = name.removeprefix(f"{group}.").replace(".", ": ").replace("_", " ").capitalize()
            field = _field(value, label=label, required=False)
            field.widget.attrs["id"] = f"fact-{number}"
            self.fields[f"fact:{name}"] = field

    def corrections(self) -> dict[str, Fact]:
        return {name.removeprefix("fact:"): self.cleaned_data[name] for name in self.changed_data}

    def in_its_words(self, text: str) -> str:
        """The rules name a fact as a battle file does, as in `Hood.hull`. The GM sees only its label."""
        labels = {name.removeprefix("fact:"): f"“{field.label}”" for name, field in self.fields.items() if "." in name}
        if not labels:
            return text
        names = "|".join(re.escape(name) for name in sorted(labels, key=len, reverse=True))
        return re.sub(f"“?({names})”?", lambda found: labels[found[1]], text)

    def clean(self) -> None:
        for name in self.changed_data:
            if self.cleaned_data.get(name, "") is None:
                self.add_error(name, "Give a number.")


def _field(value: Fact, **options: Any) -> forms.Field:
    if isinstance(value, bool):
        words = [("True", "Yes"), ("False", "No")]
        return forms.TypedChoiceField(choices=words, coerce="True".__eq__, initial=str(value), **options)
    if isinstance(value, int):
        return forms.IntegerField(min_value=-limits.FIGURE, max_value=limits.FIGURE, initial=value, **options)
    if isinstance(value, float):
        return forms.FloatField(initial=value, **options)
    if isinstance(value, list):
        return ListField(initial=", ".join(value), max_length=20_000, **options)
    return LineField(initial=value, max_length=limits.ORDER_CHARACTERS, **options)
