"""A list that has a spreadsheet. Its entries have the form's own fields, and pass the same checks."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from battles.engine.errors import FormatError
from battles.models import Campaign
from battles.packs.sections import Change, Entry, Section
from battles.spreadsheets.catalogue import Catalogue
from battles.spreadsheets.layout import Column
from battles.spreadsheets.numbers import Notation
from battles.spreadsheets.reading import Row
from battles.spreadsheets.sheet import Cell


class CatalogueSection(Section):
    def __init__(self, key: str, catalogue: Catalogue[Any]) -> None:
        self.key, self.title, self.catalogue = key, catalogue.title, catalogue

    def entries(self, campaign: Campaign) -> list[Entry]:
        """Whatever is as a new entry would have it is left out."""
        catalogue = self.catalogue.for_campaign(campaign)
        columns = catalogue.layout.columns
        own = [catalogue.values(entry) for entry in catalogue.entries(campaign) if entry.pk]
        return [
            {column.name: values[column.name] for column in columns if _is_unusual(column, values[column.name])}
            for values in own
        ]

    def judge(self, campaign: Campaign, user_id: int, entries: Sequence[Entry]) -> list[Change]:
        catalogue = self.catalogue.for_campaign(campaign)
        columns = {column.name: column for column in catalogue.layout.columns}
        rows = [_row(f"{self.key} {number}", entry, columns) for number, entry in enumerate(entries, 1)]
        changes, forms = catalogue.judge(campaign, rows)
        saves = iter(form.save for form in forms)
        return [Change(change.name, change.is_new, next(saves) if change.is_due else None) for change in changes]


def _is_unusual(column: Column, value: Any) -> bool:
    return column.required or column.written(value) != column.written(column.field.initial)


def _row(place: str, entry: Entry, columns: dict[str, Column]) -> Row:
    if unknown := sorted(entry.keys() - columns.keys()):
        raise FormatError(f"{place}: unknown field `{unknown[0][:40]}`")
    values, notation = {}, Notation(set(), ",")
    for name, column in columns.items():
        try:
            values[name] = column.read(_cell(entry.get(name, column.field.initial)), notation)
        except ValueError as error:
            raise FormatError(f"{place}, {name}: {error}") from None
    return Row(place, values)


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return Decimal(str(value))
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
