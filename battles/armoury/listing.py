"""A table of the armoury, in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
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
    fields = table.form.base_fields
    headings = [str(field.label or name.replace("_", " ").capitalize()) for name, field in fields.items()]
    rows = []
    for key, kind in table.kinds.with_changes(changes).items():
        figures = msgspec.structs.asdict(kind)
        rows.append(Row(key, [_cell(field, figures[name]) for name, field in fields.items()], key in changes))
    return Listing(table, headings, rows)


def _cell(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if labels := {str(choice): str(label) for choice, label in getattr(field, "choices", ())}:
        return labels.get(str(value), str(value))
    if isinstance(value, int | float):
        return f"{value:,.10g}"
    return "–" if value is None else str(value)
