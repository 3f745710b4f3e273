"""A grid of cells, whichever kind of file it came from."""

from dataclasses import dataclass, field
from decimal import Decimal

FILE_BYTES = 2 * 1024 * 1024
MOST_ENTRIES = 500  # in one campaign's list, so that its export is never too large to import
WIDEST = 200  # columns
SHOWN_CHARACTERS = 40


class SheetError(ValueError):
    """Why a file cannot be used: a sentence for each fault, which names its place."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


@dataclass(frozen=True)
class Unreadable:
    """A cell that is a fault only if its column is wanted."""

    cause: str


Cell = str | Decimal | Unreadable
Cells = dict[int, Cell]  # by column, from 1; an empty cell is left out


@dataclass
class Sheet:
    rows: dict[int, Cells]  # by number, from 1; an empty row is left out
    name: str = ""
    delimiter: str = ""  # this and `widths` are for CSV alone
    widths: dict[int, int] = field(default_factory=dict)

    def place(self, row: int) -> str:
        return f"Sheet {shown(self.name)}, row {row}" if self.name else f"Row {row}"


def shown(cell: object) -> str:
    """A cell, quoted in a message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(cell)[: 2 * SHOWN_CHARACTERS]).split())
    if len(text) > SHOWN_CHARACTERS:
        return f"“{text[:SHOWN_CHARACTERS]}…”"
    return f"“{text}”"
