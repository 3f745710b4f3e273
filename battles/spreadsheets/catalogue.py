"""A campaign's list of things, and what a file would change in it."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import msgspec
from django import forms
from django.db import transaction
from django.db.models import Model
from django.forms.models import model_to_dict

from battles.engine.names import fold
from battles.models import Campaign
from battles.models.campaigns import lock_campaign
from battles.spreadsheets.layout import Layout
from battles.spreadsheets.reading import Row, first_of
from battles.spreadsheets.sheet import MOST_ENTRIES, SheetError, shown

Entry = TypeVar("Entry", bound=Model)


@dataclass(frozen=True)
class Change:
    """One row of a file, beside the entry of the same name."""

    name: str
    is_new: bool
    cells: list[tuple[str, object, object]]  # those that differ: the heading, what it was and what it will be

    @property
    def is_due(self) -> bool:
        return self.is_new or bool(self.cells)


def digest(changes: Sequence[Change]) -> str:
    return hashlib.sha256(msgspec.json.encode(changes)).hexdigest()


@dataclass(frozen=True, kw_only=True)
class Catalogue(Generic[Entry]):
    title: str  # in the plural, as its page is headed
    route: str  # the name of that page's route, which takes a campaign's id
    layout: Layout
    entries: Callable[[Campaign], Sequence[Entry]]  # the stock ones too, unsaved
    blank: Callable[[Campaign], Entry]
    form: Callable[[Mapping[str, Any] | None, Entry], forms.ModelForm[Entry]]
    same: Callable[[str], str] = fold  # the spelling under which two names are one
    most: int = MOST_ENTRIES  # with the stock ones

    def for_campaign(self, campaign: Campaign) -> "Catalogue[Entry]":
        """Its columns then take the kinds in the campaign's armoury."""
        return replace(self, layout=self.layout.with_fields(self.form(None, self.blank(campaign)).fields))

    def table(self, campaign: Campaign) -> list[list[object]]:
        """The headings, and a row for each entry."""
        columns = self.layout.columns
        listed = [self.values(entry) for entry in self.entries(campaign)]
        rows: list[list[object]] = [[column.written(values[column.name]) for column in columns] for values in listed]
        return [[column.heading for column in columns], *rows]

    def merge(self, campaign: Campaign, rows: Sequence[Row], previewed: str = "") -> list[Change]:
        """What the rows change. It is kept only if it is just what was previewed, as `digest` has it."""
        while True:
            stored = self._stored(campaign)
            changes, due = self.judge(campaign, rows)
            if digest(changes) != previewed:
                return changes
            with transaction.atomic():
                lock_campaign(campaign.pk)
                if self._stored(campaign) == stored:  # or it was edited while the rows were being judged
                    for form in due:
                        form.save()
                    return changes

    def _stored(self, campaign: Campaign) -> list[dict[str, Any]]:
        return [model_to_dict(entry) for entry in self.entries(campaign)]

    def judge(self, campaign: Campaign, rows: Sequence[Row]) -> tuple[list[Change], list[forms.ModelForm[Entry]]]:
        """It is slow, and so holds no lock and saves nothing."""
        key = self.layout.key.name
        known = {self.same(getattr(entry, key)): entry for entry in self.entries(campaign)}
        total = len(known.keys() | {self.same(row.values[key]) for row in rows})
        if (total := max(total, len(rows))) > max(self.most, len(known)):
            raise SheetError(f"A list can have {self.most} entries, and this file would make it {total:,}.")
        changes, due, faults = [], [], []
        usual = self.values(self.blank(campaign))
        places: dict[str, str] = {}
        for row in rows:
            name = self.same(row.values[key])
            if (first := places.setdefault(name, row.place)) != row.place:
                faults.append(f"{row.place}: {shown(row.values[key])} is too like another name. {first} has it.")
                continue
            old = known.get(name)
            change, form = self._change(row, old or self.blank(campaign), self.values(old) if old else usual, not old)
            changes.append(change)
            if change.is_due and form.is_valid():
                due.append(form)
            elif change.is_due:
                faults += [f"{row.place}: {message}" for errors in form.errors.values() for message in errors]
        if faults:
            raise SheetError(*first_of(faults))
        return changes, due

    def _change(
        self, row: Row, entry: Entry, before: dict[str, Any], is_new: bool
    ) -> tuple[Change, forms.ModelForm[Entry]]:
        """A row fills in the same form as an edit by hand. A column that the file lacks is left as it is."""
        key, *columns = self.layout.columns
        after = before | row.values | ({} if is_new else {key.name: before[key.name]})
        cells: list[tuple[str, object, object]] = [
            (column.heading, "" if is_new else column.written(before[column.name]), column.written(after[column.name]))
            for column in columns
            if column.name in row.values
        ]
        change = Change(after[key.name], is_new, [cell for cell in cells if cell[1] != cell[2]])
        typed = {column.name: column.written(after[column.name]) for column in columns if column.is_text}
        return change, self.form(after | typed, entry)

    def values(self, entry: Entry) -> dict[str, Any]:
        return {field.name: field.initial for field in self.form(None, entry)}
