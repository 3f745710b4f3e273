"""A list's columns. What each may hold is for the list's own form to say."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms

from battles.engine.names import fold, tidy
from battles.spreadsheets.numbers import Notation
from battles.spreadsheets.sheet import Cell, Cells, Unreadable, shown

NOTHING = {"", "-", "--", "n/a", "na", "none", "null"}
YES, NO = {"yes", "y", "true", "1", "x", "✓", "✔", "on"}, {"no", "n", "false", "0", "off"}
BETWEEN_CHOICES = re.compile(r"[,;/|+&]|\band\b")
HEADING_CHARACTERS = 80


def spelling(heading: str) -> str:
    """“Min. crew”, “min_crew” and “MinCrew (people)” are one heading."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", unicodedata.normalize("NFKC", heading[:HEADING_CHARACTERS]).casefold())


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    field: forms.Field
    percent: bool

    @property
    def required(self) -> bool:
        return self.field.required and self.field.initial is None

    @property
    def is_figure(self) -> bool:
        return isinstance(self.field, forms.IntegerField)  # of which decimal and float fields are kinds

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.field, forms.DecimalField | forms.FloatField)

    @property
    def is_text(self) -> bool:
        return isinstance(self.field, forms.CharField)

    @property
    def if_empty(self) -> Any:
        """An empty cell among ticks is a no, whatever a new entry would have."""
        return False if isinstance(self.field, forms.BooleanField) else self.field.initial

    @cached_property
    def choices(self) -> dict[str, str]:
        """Each value, with its label."""
        return {str(value): str(label) for value, label in getattr(self.field, "choices", ())}

    @property
    def holds(self) -> str:
        """For the guide on the import page."""
        if self.choices:
            many = isinstance(self.field, forms.MultipleChoiceField)
            choices = ", ".join(filter(None, self.choices))
            return f"any of {choices}" if many else choices
        if self.is_figure:
            if self.percent:
                return "a percentage"
            return "a whole number" if self.is_whole else "a number"
        return "yes or no" if isinstance(self.field, forms.BooleanField) else "text"

    @property
    def default(self) -> str | int | Decimal:
        return self.written(self.if_empty)

    def read(self, cell: Cell, notation: Notation) -> Any:
        """The cell as its form field cleans it. A ValueError has the cause."""
        if isinstance(cell, Unreadable):
            raise ValueError(cell.cause)
        text = tidy(cell) if isinstance(cell, str) else f"{cell:f}"
        if not text or (not self.is_text and fold(text) in NOTHING and fold(text) not in self.choices):
            if self.required:
                raise ValueError(f"it is {shown(text) if text else 'empty'}, and a value is needed")
            return self.field.clean(self.if_empty)
        try:
            return self.field.clean(self._meaning(cell, text, notation))
        except forms.ValidationError as error:
            raise ValueError(f"{shown(text)} will not do. {' '.join(error.messages).rstrip('.')}") from None

    def _meaning(self, cell: Cell, text: str, notation: Notation) -> object:
        if self.is_figure:
            if text.endswith("%") and not self.percent:
                raise ValueError(f"{shown(text)} is a percentage, where a plain number is needed")
            number = cell if isinstance(cell, Decimal) else notation.read(text.rstrip("% "), self.is_whole)
            if not number.is_finite() or (self.is_whole and number != int(number)):
                raise ValueError(f"{shown(text)} is not {self.holds if not self.percent else 'a whole percentage'}")
            return f"{number.normalize():f}"
        if isinstance(self.field, forms.BooleanField):
            if text.casefold() not in YES | NO:
                raise ValueError(f"{shown(text)} is not yes or no")
            return text.casefold() in YES
        if isinstance(self.field, forms.MultipleChoiceField):
            parts = [part for part in BETWEEN_CHOICES.split(text.casefold()) if part.strip()]
            words = [word for part in parts for word in ([part] if spelling(part) in self._spelt else part.split())]
            chosen = {self._choice(word) for word in words}
            return [value for value in self.choices if value in chosen]
        if self.choices:
            return self._choice(text)
        return cell if isinstance(cell, str) else text  # line breaks and all, which a list of names needs

    @cached_property
    def _spelt(self) -> dict[str, str]:
        labels = {spelling(label): value for value, label in self.choices.items()}
        return labels | {spelling(value): value for value in self.choices if value}

    def _choice(self, word: str) -> str:
        for spelt in (spelling(word), spelling(word).removesuffix("s")):
            if spelt in self._spelt:
                return self._spelt[spelt]
        advice = getattr(self.field, "if_unknown", "")
        raise ValueError(f"{shown(word)} is not one of {', '.join(filter(None, self.choices))}{advice}")

    def written(self, value: Any) -> str | int | Decimal:
        """A form's value as an exported cell."""
        if isinstance(self.field, forms.BooleanField):
            return "yes" if value else "no"
        if isinstance(self.field, forms.MultipleChoiceField):
            return ", ".join(choice for choice in self.choices if choice in (value or ()))
        if value is None or value == "" or not self.is_figure:
            return "" if value is None else str(self.field.prepare_value(value))
        number = Decimal(str(value))
        return int(number) if number == int(number) else number.normalize()


class Layout:
    def __init__(
        self,
        form: "type[forms.Form | forms.ModelForm[Any]]",
        headings: Mapping[str, str],
        percentages: Sequence[str] = (),
    ) -> None:
        """`headings` has the form's fields in order, the name first: {"hull": "Hull | Other names | It goes by"}."""
        self._headings, self._percentages = headings, percentages
        self._lay_out(form.base_fields)

    def with_fields(self, fields: Mapping[str, forms.Field]) -> "Layout":
        """For a form whose choices are a campaign's own."""
        layout = copy(self)
        layout._lay_out(fields)
        return layout

    def _lay_out(self, fields: Mapping[str, forms.Field]) -> None:
        self.columns: list[Column] = []
        self.by_spelling: dict[str, Column] = {}
        for name, spellings in self._headings.items():
            heading, *others = spellings.split(" | ")
            column = Column(name, heading, fields[name], name in self._percentages)
            self.columns.append(column)
            also = {spelling(str(heading)): column for heading in (name, column.field.label or name, *others)}
            self.by_spelling = also | self.by_spelling | {spelling(heading): column}
        self.key = self.columns[0]

    def column(self, heading: Cell) -> Column | None:
        return self.by_spelling.get(spelling(heading)) if isinstance(heading, str) else None

    def headings_in(self, cells: Cells) -> int:
        return len({column.name for cell in cells.values() if (column := self.column(cell))})
