"""Excel workbooks: the values that their visible sheets show."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser

from battles.spreadsheets.sheet import FILE_BYTES, WIDEST, Cell, Cells, Sheet, SheetError, Unreadable

MOST_SHEETS = 50
LITERALS = re.compile(r'"[^"]*"|\\.')  # in a number format
NEEDS_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]")
UNCALCULATED = Unreadable("its formula has no saved result. Open the file in a spreadsheet, and save it again")


def read(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that are not read anyway
            book = load_workbook(_unpacked(data), read_only=True, keep_links=False)
            visible = [page for page in book.worksheets if page.sheet_state == "visible"]
            return [Sheet(_rows(page), page.title if len(visible) > 1 else "") for page in visible]
    except SheetError:
        raise
    except Exception:  # a damaged file can fail in the zip, XML or workbook reader, each in many ways
        raise SheetError("This file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from None


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy made by bounded reads, since a zip's stated sizes need not be true."""
    copy, room = io.BytesIO(), FILE_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if "content.xml" in packed.namelist():
            raise SheetError("This is an OpenDocument file. Save it as xlsx or CSV.")
        for member in packed.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(member) as file:
                content = file.read(room + 1)
            if (room := room - len(content)) < 0:
                raise SheetError("A file can be 2 MB once unpacked, and this is more. Save the one sheet as CSV.")
            if member.filename.endswith("workbook.xml") and len(re.findall(rb"[<:]sheet\s", content)) > MOST_SHEETS:
                raise SheetError(f"A workbook can have {MOST_SHEETS} sheets. Save the one sheet as CSV.")
            plain.writestr(member.filename, content)
    return copy


def _parser(page: Any, results: bool) -> Any:
    """openpyxl's public rows fill in every gap, so one stray cell in a far corner would cost billions."""
    dates = page.parent._date_formats
    return WorkSheetParser(page._get_source(), page._shared_strings, data_only=results, date_formats=dates)


def _found(parser: Any) -> Iterator[dict[str, Any]]:
    return (cell for _, cells in parser.parse() for cell in cells if cell["column"] <= WIDEST)


def _rows(page: Any) -> dict[int, Cells]:
    formulas = {(cell["row"], cell["column"]) for cell in _found(_parser(page, False)) if cell["data_type"] == "f"}
    parser = _parser(page, True)
    rows: dict[int, Cells] = {}
    for found in _found(parser):
        row, column = found["row"], found["column"]
        uncalculated = found["value"] is None and found["data_type"] == "n" and (row, column) in formulas
        if (cell := UNCALCULATED if uncalculated else _value(ReadOnlyCell(page, **found))) != "":
            rows.setdefault(row, {})[column] = cell
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        # A cell merged down several rows stands in each of them.
        column, top = merged.min_col, rows.get(merged.min_row, {})
        for row in range(merged.min_row + 1, merged.max_row + 1):
            if column not in top or row not in rows or column in rows[row]:
                break
            rows[row][column] = top[column]
    return dict(sorted(rows.items()))


def _value(cell: Any) -> Cell:
    if cell.value is None:
        return ""
    if cell.data_type == "e":
        return Unreadable(f"it shows the error {cell.value}")
    if cell.data_type == "d":
        return Unreadable("the spreadsheet has made it a date. Format the cell as text or a number, and type it again")
    if cell.data_type == "b":
        return "TRUE" if cell.value else "FALSE"
    if cell.data_type != "n":
        return unescape(str(cell.value)).strip()
    number = Decimal(f"{cell.value:.15g}")  # as many digits as a spreadsheet shows: 0.1 × 3 is 0.3
    return f"{(number * 100).normalize():f}%" if "%" in LITERALS.sub("", cell.number_format) else number


def write(title: str, rows: Sequence[Sequence[Any]]) -> bytes:
    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes = title[:31], "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = page.cell(number, column, NEEDS_ESCAPE.sub(lambda odd: f"_x{ord(odd[0]):04X}_", value))
                # Or “=1+1” would be a formula: at once, or as soon as its cell was edited.
                cell.data_type, cell.number_format = "s", "@"
            else:
                page.cell(number, column, value)
    for column, values in enumerate(zip(*rows, strict=True), 1):
        page.cell(1, column).font = Font(bold=True)
        page.column_dimensions[get_column_letter(column)].width = min(60, 3 + max(len(str(cell)) for cell in values))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
