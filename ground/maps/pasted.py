"""The 20 × 20 grid of a map's text: typed, or pasted from a spreadsheet or a forum."""

import re
import unicodedata
from dataclasses import dataclass

from battles.engine.errors import Refusal
from battles.engine.grammar import SQUARE
from battles.engine.names import LOOKALIKES, tidy
from battles.engine.orders import split_lines
from ground.maps.layouts import BLANK
from ground.rules.grid import COLUMNS, SIZE

LONGEST_TEXT = 20_000
WRAPPING = re.compile(r"\[/?(?:code|pre|table|t[rdh]|[biu])(?:=\w*)?\]|'''\w*|\*\*|[\ufeff\u200b\"]", re.IGNORECASE)
NUMBER = re.compile(r"([0-9]{1,3})(?:[.,]0+)?")
SEPARATORS = "\t|;,"
LONGEST_CELL = len("heavy forest")


@dataclass(frozen=True)
class Row:
    line: int
    number: int | None
    cells: list[str]  # after the number, if there is one
    ruled: bool  # its cells are parted by separators, so an empty one keeps its place

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_ruler(self) -> bool:
        return self.number is None and COLUMNS in "".join(cell for cell in self.cells if len(cell) == 1).upper()


def lines_of(text: str) -> list[tuple[int, str]]:
    """The numbered lines that hold anything, without their markup."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("C10", f"A map’s text can have {LONGEST_TEXT:,} characters, and this has {len(text):,}")
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    text = re.sub(r"(?i)\[/tr\]\n?", "\n", re.sub(r"(?i)\[/t[dh]\]\s*", "\t", text))
    lines = enumerate((WRAPPING.sub("", line).lstrip("> ") for line in split_lines(text)), 1)
    return [(number, line) for number, line in lines if line.strip(" ") and not _is_rule(line)]


def as_pasted(name: str) -> str:
    """A name, as `lines_of` leaves it."""
    return WRAPPING.sub("", unicodedata.normalize("NFKC", name).translate(LOOKALIKES))


def _is_rule(line: str) -> bool:
    """The line under a Markdown table's heading."""
    return "|" in line and "--" in line and not line.strip(" |:-")


def without_note(line: str) -> str:
    """Words far to the right in a spreadsheet are a note, unless they name a square."""
    start, *note = re.split(f"[{SEPARATORS}]{{{SIZE // 2},}}", line, maxsplit=1)
    return line if note and SQUARE.search(note[0].lower()) else start


def row_of(line: int, text: str) -> Row | None:
    """Nothing, if the line is words."""
    separator = next((mark for mark in SEPARATORS if mark in text), "")
    cells = [tidy(cell) for cell in text.strip(" ").removeprefix("|").split(separator)] if separator else []
    # A whole row can also sit in one cell of a spreadsheet.
    ruled = bool(cells) and (all(len(cell) <= LONGEST_CELL for cell in cells) or _is_annotated(cells))
    if not ruled:
        cells = re.findall(rf"^[0-9]{{1,3}}|[^\s{SEPARATORS}]+", tidy(text))
    first = next((index for index, cell in enumerate(cells) if cell), 0)
    number = NUMBER.fullmatch(cells[first]) if cells else None
    cells = cells[first + 1 :] if number else cells
    if not ruled and len(cells) == 1 and len(cells[0]) > LONGEST_CELL:
        cells = list(cells[0])
    row = Row(line, int(number[1]) if number else None, cells, ruled)
    words = sum(len(cell) > 1 for cell in cells)
    return (
        row if not words or (len(cells) >= SIZE // 2 and (ruled or words < 3) and (number or row.filled[4:])) else None
    )


def _is_annotated(cells: list[str]) -> bool:
    return len(cells) > SIZE and all(len(cell) <= LONGEST_CELL for cell in cells[:SIZE])


def grid_of(rows: list[Row], titled: bool, rule: str) -> list[str]:
    """A cell for each square, in reading order. `titled` says that there were words above the first row."""
    ruler = next((row for row in rows if row.is_ruler), None)
    if ruler and not any(row.filled for row in rows[: rows.index(ruler)]):
        rows = rows[rows.index(ruler) :]
    rows = [row for row in rows if not row.is_ruler]
    drawn = [row for row in rows if row.filled or row.number]
    if not drawn:
        return [""] * SIZE * SIZE
    # With no numbers to go by, a spreadsheet's empty rows count, unless one may be only the gap under a title.
    sparse = len(drawn) < SIZE and not any(row.number for row in rows) and (ruler or not titled or rows[0] in drawn)
    if sparse and not any(row.filled for row in rows[SIZE:]):
        drawn = rows[:SIZE]
    for place, row in enumerate(drawn, 1):
        if row.number not in (None, place):
            raise Refusal(rule, f"Row {place} should come next, and this is row {row.number}", row.line)
    if len(drawn) != SIZE:
        reason = f"A map has {SIZE} rows, and this has {len(drawn)}. Mark each empty square with a dot"
        raise Refusal(rule, reason, drawn[min(len(drawn) - 1, SIZE)].line)
    margin = [cell.upper() for cell in ruler.cells].index("A") if ruler and ruler.ruled else 0
    return [cell for place, row in enumerate(drawn, 1) for cell in _cells(row, place, margin, rule)]


def _cells(row: Row, place: int, margin: int, rule: str) -> list[str]:
    """Words to the right of the map are notes."""
    if len(row.filled) == SIZE and all(len(cell) == 1 for cell in row.filled):
        return row.filled
    start = 0 if row.number else margin
    cells = (row.cells[start:] + [""] * SIZE)[:SIZE]
    stray = [cell for cell in row.cells[:start] + row.cells[start + SIZE :] if len(cell) == 1]
    if row.filled and (stray or _is_short(row)):
        count = SIZE + len(stray) if stray else len(row.cells)
        raise Refusal(rule, f"Row {place} has {count} squares, and needs {SIZE}: A{place} to T{place}", row.line)
    return cells


def _is_short(row: Row) -> bool:
    """A spreadsheet may leave off a row's last empty cells, but whoever types dots has dropped one."""
    return len(row.cells) < SIZE and (BLANK in row.cells or not row.ruled)
