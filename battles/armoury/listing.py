"""A table of the armoury, in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from battles.engine.armoury import Changes
from battles.games import ArmouryTable, Game


@dataclass(frozen=True)
class Row:
    key: str
    cells: list[str]  # the name first
    is_own: bool


@dataclass(frozen=True)
class Listing:
    table: ArmouryTable
    headings: list[str]
    rows: list[Row]

    @property
    def is_changed(self) -> bool:
        return any(row.is_own for row in self.rows)


def listings(game: Game, armoury: Mapping[str, Changes]) -> list[Listing]:
    return [listing_of(table, table.kinds.read(armoury.get(table.key, {}), table.title)) for table in game.armoury]


def listing_of(table: ArmouryTable, changes: Mapping[str, Any]) -> Listing:
    rows = [Row(key, cells_of(table, kind), key in changes) for key, kind in table.kinds.with_changes(changes).items()]
    return Listing(table, headings_of(table), rows)


def headings_of(table: ArmouryTable) -> list[str]:
    return [str(field.label or name.replace("_", " ").capitalize()) for name, field in table.form.base_fields.items()]


def cells_of(table: ArmouryTable, kind: Any) -> list[str]:
    return [_cell(field, getattr(kind, name)) for name, field in table.form.base_fields.items()]


def _cell(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if labels := {str(choice): str(label) for choice, label in getattr(field, "choices", ())}:
        return labels.get(str(value), str(value))
    if isinstance(value, int | float):
        return f"{value:,.10g}"
    return "–" if value is None else str(value)
