"""From a file's bytes to checked rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from typing import Any

from openpyxl.utils import get_column_letter

from battles.engine.names import fold
from battles.engine.text import UNICODE
from battles.spreadsheets import csv_files, xlsx_files
from battles.spreadsheets.charsets import CHARSETS
from battles.spreadsheets.layout import Column, Layout, spelling
from battles.spreadsheets.numbers import Notation
from battles.spreadsheets.sheet import FILE_BYTES, MOST_ENTRIES, Cells, Sheet, SheetError, shown

HEADER_WITHIN = 100  # rows that are not empty
MOST_FAULTS = 20
TOTALS = {"total", "totals", "sum", "grandtotal", "subtotal", "average"}
OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel (xls) file, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


@dataclass(frozen=True)
class Row:
    place: str
    values: dict[str, Any]  # by form field, for the columns that the file has


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # whatever was left out or guessed
    encoding: str = ""  # of a CSV file


def read(data: bytes, layout: Layout, most_rows: int | None = None, encoding: str = "") -> Reading:
    """Every row, or a SheetError."""
    reading = Reading(encoding=encoding)
    tables = [SheetTable(sheet, layout) for sheet in _sheets(data, layout, reading) if sheet.rows]
    if not tables:
        raise SheetError("This file is empty.")
    usable = [table for table in tables if len(table.columns) > 1 and not table.missing]
    usable = usable or [max(tables, key=lambda table: len(table.columns))]
    for table in tables:
        if table not in usable:
            lacks = f"{table.missing[0]} column" if table.missing else "row of headings"
            reading.notes.append(f"Sheet {shown(table.sheet.name)} is left out: it has no {lacks}.")
    if most_rows and (length := sum(len(table.body) for table in usable)) > most_rows:
        raise SheetError(f"A list can have {MOST_ENTRIES} entries, and this file has {length:,} rows.")
    places: dict[str, str] = {}
    faults = list(islice((fault for table in usable for fault in table.read(reading, places)), MOST_FAULTS + 1))
    if faults:
        raise SheetError(*first_of(faults))
    if not reading.rows:
        raise SheetError("There is nothing under the headings.", *first_of(reading.notes))
    return Reading(reading.rows, first_of(reading.notes), reading.encoding)


def first_of(sentences: list[str]) -> list[str]:
    if len(sentences) <= MOST_FAULTS:
        return sentences
    return [*sentences[:MOST_FAULTS], "There is more after these."]


def is_workbook(start: bytes) -> bool:
    """Otherwise it is text, or is refused."""
    for mark, kind in OTHER_FILES.items():
        if start.startswith(mark):
            raise SheetError(f"This is {kind}. Save the list as xlsx or CSV.")
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _sheets(data: bytes, layout: Layout, reading: Reading) -> list[Sheet]:
    """A file is known by its content, whatever it is called."""
    if len(data) > FILE_BYTES:
        raise SheetError("A file can be 2 MB, and this is more.")
    if is_workbook(data):
        reading.encoding = ""
        return xlsx_files.read(data)
    was_chosen = bool(reading.encoding)
    text, reading.encoding = csv_files.text_of(data, reading.encoding)
    if not was_chosen and reading.encoding not in UNICODE:
        guess = CHARSETS.get(reading.encoding, reading.encoding)
        reading.notes.append(f"This file is not Unicode, and was read as {guess}. If a name looks wrong, change that.")
    return [csv_files.read(text, layout.headings_in)]


class SheetTable:
    """A sheet, with its row of headings found."""

    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet, self.layout = sheet, layout
        self.top = max(islice(sheet.rows, HEADER_WITHIN), key=lambda number: layout.headings_in(sheet.rows[number]))
        self.header = sheet.rows[self.top]
        self.columns = {at: column for at, cell in self.header.items() if (column := layout.column(cell))}
        self.body = {number: cells for number, cells in sheet.rows.items() if number > self.top}
        self.missing = [
            column.heading for column in layout.columns if column.required and column not in self.columns.values()
        ]

    def read(self, reading: Reading, places: dict[str, str]) -> Iterator[str]:
        """Adds to the reading, and yields faults. `places` has where each name was first seen."""
        if faults := list(self._header_faults(reading.notes)):
            yield from faults
            return
        figures = (
            (cell.rstrip("% "), column.is_whole)
            for cells in self.body.values()
            for at, cell in cells.items()
            if isinstance(cell, str) and (column := self.columns.get(at)) and column.is_figure and cell[-1:] != "%"
        )
        notation = Notation(set(figures), self.sheet.delimiter)
        for number, cells in self.body.items():
            place = self.sheet.place(number)
            if cells == self.header or not cells.keys() & self.columns.keys():
                continue
            if reason := self._no_entry(cells):
                reading.notes.append(f"{place} is left out: {reason}.")
                continue
            width, expected = self.sheet.widths.get(number, 0), self.sheet.widths.get(self.top, 0)
            if width > expected and max(cells) > max(self.header):
                yield f"{place} has {width} cells under {expected} headings. Put “1,200” and the like in quotes."
                continue
            if 0 < width < max(self.columns):
                reading.notes.append(f"{place} has only {width} cells. The rest are taken to be empty.")
            values = {}
            for at, column in self.columns.items():
                try:
                    values[column.name] = column.read(cells.get(at, ""), notation)
                except ValueError as error:
                    yield f"{place}, {column.heading}: {error}."
            name = values.get(self.layout.key.name)
            if name and (first := places.setdefault(fold(name), place)) != place:
                yield f"{place}: {shown(name)} is listed twice. {first} has it too."
            reading.rows.append(Row(place, values))

    def _header_faults(self, notes: list[str]) -> Iterator[str]:
        place, found = self.sheet.place(self.top), list(self.columns.values())
        if len(found) < 2:
            needed = ", ".join(column.heading for column in self.layout.columns if column.required)
            yield f"No row of headings was found. One row must name the columns, with at least: {needed}."
            return
        absent = {spelt: column for spelt, column in self.layout.by_spelling.items() if column not in found}
        for at in sorted({at for cells in (self.header, *self.body.values()) for at in cells} - self.columns.keys()):
            heading = str(self.header.get(at, ""))
            # Left out, a misspelt “Sheilds” would quietly leave every ship without any.
            if close := get_close_matches(spelling(heading), absent, n=1, cutoff=0.8):
                yield f"{place}: no column is called {shown(heading)}. Is it {absent[close[0]].heading}?"
            why = f"{shown(heading)} is not a heading of this list" if heading else "it has no heading"
            notes.append(f"Column {get_column_letter(at)} is left out: {why}.")
        yield from (f"{place}: the {heading} column is missing." for heading in self.missing)
        for column in self.layout.columns:
            if len(twins := [shown(self.header[at]) for at, other in self.columns.items() if other is column]) > 1:
                yield f"{place}: {' and '.join(twins[:2])} are both the {column.heading} column. Keep one."

    def _no_entry(self, cells: Cells) -> str:
        """Why a row is a subheading, a footnote or a sum; empty if it is none of these."""
        filled: list[Column] = [self.columns[at] for at in cells if at in self.columns]
        first = cells[min(cells)]
        if len(set(cells.values())) == 1 and len(filled) == 1 and isinstance(first, str):
            return f"it has only {shown(first)}"
        only_figures = all(column.is_figure for column in filled[1:])
        return "it is a total" if only_figures and spelling(str(first)) in TOTALS else ""
