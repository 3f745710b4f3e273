"""CSV, with the separators that spreadsheets save."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from battles.engine.errors import FormatError
from battles.engine.text import decode
from battles.spreadsheets.sheet import WIDEST, Cells, Sheet, SheetError

DELIMITERS = ",;\t|"
SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# What a spreadsheet would run. An apostrophe makes it text, and is itself escaped so that it can be taken off again.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
SAMPLE_CHARACTERS = 20_000
END = "\x00"  # no text that has been decoded holds one
RESAVE = "Save it as “CSV UTF-8” or xlsx"


def text_of(data: bytes, encoding: str) -> tuple[str, str]:
    """The text, and the character set that it was read in."""
    try:
        text, encoding = decode(data, encoding)
    except FormatError as error:
        raise SheetError(f"This file cannot be read: {error}. {RESAVE}, or name its character set.") from None
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if END in text:
        line = text.count("\n", 0, text.index(END)) + 1
        raise SheetError(f"Row {line} holds a NUL byte, so this is not a CSV file, or is a damaged one. {RESAVE}.")
    return text, encoding


def delimiter_of(text: str, headings_in: Callable[[Cells], int]) -> str:
    """Whichever finds the most headings in one row."""

    def score(delimiter: str) -> int:
        best = 0
        with suppress(csv.Error):
            for record in _records(text[:SAMPLE_CHARACTERS], delimiter):
                best = max(best, headings_in(_cells(record)))
        return best

    named = SEP_LINE.match(text)
    return max(dict.fromkeys((named[1] if named else "").strip('" ') + DELIMITERS), key=score)


def read(text: str, headings_in: Callable[[Cells], int]) -> Sheet:
    delimiter = delimiter_of(text, headings_in)
    sheet, number, record = Sheet({}, delimiter=delimiter), 0, [END]
    try:
        for number, record in enumerate(_records(text, delimiter), 1):
            if record != [END] and (cells := _cells(record)):
                sheet.rows[number], sheet.widths[number] = cells, len(record)
    except csv.Error:
        raise SheetError(f"Row {number + 1} has a cell that never ends. Is a closing quotation mark missing?") from None
    if record != [END]:
        raise SheetError(f"Row {number} opens a quotation mark that is never closed.")
    return sheet


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Ends with END as a record of its own, unless an open quotation mark has swallowed it."""
    return csv.reader(chain(io.StringIO(text, newline=""), [END]), delimiter=delimiter, skipinitialspace=True)


def _cells(record: list[str]) -> Cells:
    return {column: _unguarded(text) for column, typed in enumerate(record[:WIDEST], 1) if (text := typed.strip())}


def _unguarded(text: str) -> str:
    if kept := KEPT_AS_TEXT.fullmatch(text):
        return kept[1]
    return text.removeprefix("'") if FORMULA.match(text) else text


def write(rows: Iterable[Sequence[object]]) -> bytes:
    """With the BOM that Excel needs to see UTF-8. All text is quoted, so no other separator can split it."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
