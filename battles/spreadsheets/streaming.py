"""The rows of a file that is too large to hold, one at a time."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import IO, Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from battles.engine.text import UNICODE
from battles.spreadsheets import csv_files
from battles.spreadsheets.charsets import CHARSETS
from battles.spreadsheets.reading import is_workbook
from battles.spreadsheets.sheet import WIDEST, Cells, SheetError

SAMPLE_BYTES = 4 * 2**20
UNPACKED_BYTES = 300 * 2**20
LONGEST_CELL = 1_000_000
csv.field_size_limit(LONGEST_CELL)


class Record(NamedTuple):
    number: int
    cells: Sequence[Any]  # text; and from a workbook, numbers, dates and None too
    share: float  # of the file, that has been read
    is_exact: bool = False  # a row of CSV, whose cells can be counted


def records(file: IO[bytes], encoding: str, headings_in: Callable[[Cells], int], notes: list[str]) -> Iterator[Record]:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    sample = file.read(SAMPLE_BYTES)
    file.seek(0)
    if is_workbook(sample):
        return _from_workbook(file)
    if size > len(sample) and b"\0" not in sample:
        sample = sample.rpartition(b"\n")[0]  # so that it does not end within a character
    text, found = csv_files.text_of(sample, encoding)
    if not encoding and found not in UNICODE:
        notes.append(
            f"It is not Unicode, and was read as {CHARSETS[found]}. If letters look wrong, undo it and choose."
        )
    return _from_csv(file, size, "utf_8_sig" if found == "utf_8" else found, csv_files.delimiter_of(text, headings_in))


def _from_csv(file: IO[bytes], size: int, encoding: str, delimiter: str) -> Iterator[Record]:
    lines = io.TextIOWrapper(file, encoding, newline="")
    number, cells = 0, [csv_files.END]
    try:
        rows = csv.reader(chain(lines, [csv_files.END]), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(rows, 1):
            if cells[-1:] and cells[-1].endswith(csv_files.END):
                break
            yield Record(number, cells, file.tell() / size, is_exact=True)
    except csv.Error:
        raise SheetError(f"Row {number + 1} has a cell that never ends. Is a closing quotation mark missing?") from None
    except UnicodeError:
        raise SheetError(f"Soon after row {number} it is no longer {encoding}. Choose its character set.") from None
    finally:
        if not file.closed:
            lines.detach()  # or it would close the caller's file
    if cells != [csv_files.END]:
        raise SheetError(f"Row {number} opens a quotation mark that is never closed, or ends in a NUL byte.")


def _from_workbook(file: IO[bytes]) -> Iterator[Record]:
    """Its first visible sheet."""
    try:
        with zipfile.ZipFile(file) as packed:
            if sum(member.file_size for member in packed.infolist()) > UNPACKED_BYTES:
                raise SheetError(f"A workbook can be {UNPACKED_BYTES // 2**20} MB once unpacked. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about features that are not read anyway
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        page: Any = next(page for page in book.worksheets if page.sheet_state == "visible")
        length = page.max_row or 1
        page.reset_dimensions()  # some programs write wrong ones
        for number, row in enumerate(page.iter_rows(values_only=True), 1):
            cells = [unescape(cell) if isinstance(cell, str) else cell for cell in row[:WIDEST]]
            yield Record(number, cells, number / max(number, length))
    except SheetError:
        raise
    except Exception:  # a damaged file can fail in the zip, XML or workbook reader, each in many ways
        raise SheetError("This file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from None
