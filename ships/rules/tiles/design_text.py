"""Designs as text: typed, or pasted from a spreadsheet or a forum."""

import re
import unicodedata
from collections.abc import Mapping
from math import gcd

from battles.engine.errors import Refusal
from battles.engine.orders import split_lines
from ships.rules.tiles import parts
from ships.rules.tiles.grid import Cell, cell_name

LARGEST = 40
LONGEST_TEXT = 50_000
EMPTY = " .·-_"
WRAPPING = re.compile(
    r"\[/?(?:code|pre)(?:=\w*)?\]|^\s*```\w*|^[ |:-]*\|[ :]*-{3,}[ |:-]*$|[\ufeff\u200b\"]", re.IGNORECASE
)


def read_tiles(text: str) -> dict[Cell, str]:
    """The tiles in reading order, counted from the corner of the smallest box that holds them."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("T2", f"A design can be {LARGEST} × {LARGEST}, and this text has {len(text):,} characters")
    lines = [WRAPPING.sub("", line) for line in split_lines(unicodedata.normalize("NFKC", text))]
    # An empty line is a forum's double spacing. A row with no tiles is written with dots.
    rows = _rows([line for line in lines if line.strip(" ")])
    found = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark not in EMPTY}
    if not found:
        return {}
    top, left = min(r for r, _ in found), min(c for _, c in found)
    height, width = max(r for r, _ in found) - top + 1, max(c for _, c in found) - left + 1
    if max(height, width) > LARGEST:
        raise Refusal("T2", f"A design can be {LARGEST} × {LARGEST}, and this is {width:,} wide and {height:,} long")
    tiles = {}
    for (r, c), mark in found.items():
        cell = (r - top, c - left)
        if mark.upper() not in parts.LETTERS:
            raise Refusal(
                "T2", f"{cell_name(cell)} holds “{mark}”, which is no component. Use {' '.join(parts.LETTERS)} or a dot"
            )
        tiles[cell] = mark.upper()
    return tiles


def write_tiles(tiles: Mapping[Cell, str]) -> str:
    height, width = (max((cell[axis] + 1 for cell in tiles), default=0) for axis in (0, 1))
    return "\n".join("".join(tiles.get((r, c), ".") for c in range(width)) for r in range(height))


def _rows(lines: list[str]) -> list[str]:
    """One character for each cell."""
    for separator in ",;|\t":
        if any(separator in line for line in lines):
            table = [line.split(separator) for line in lines]
            used = {column for row in table for column, cell in enumerate(row) if cell.strip()}
            if len(used) == 1:  # the separator is only a margin, as with an indent
                return _rows(["".join(row) for row in table])
            return ["".join(cell.strip() or "." for cell in row) for row in table]
    if any(re.search(r"\S\S", line) for line in lines):
        return lines
    # Every letter stands alone, so spaces part the cells; where they line up in columns, they also mark empty ones.
    places = [found.start() for line in lines for found in re.finditer(r"\S", line)]
    margin = min(places, default=0)
    stride = gcd(*(place - margin for place in places))
    return [line[margin::stride] if stride > 1 else "".join(line.split()) for line in lines]
