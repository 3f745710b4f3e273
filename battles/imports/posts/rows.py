"""From a file's rows to posts."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import islice
from typing import IO, Any, NamedTuple
from zoneinfo import ZoneInfo

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import fold, tidy
from battles.imports.posts import phpbb
from battles.imports.posts.dates import read_date
from battles.prose.markup import plain, render_old
from battles.prose.pictures import without_pictures
from battles.spreadsheets.layout import spelling
from battles.spreadsheets.reading import HEADER_WITHIN, MOST_FAULTS, first_of
from battles.spreadsheets.sheet import Cells, SheetError
from battles.spreadsheets.streaming import Record, records

HEADINGS = {
    "board": ("board", "forum", "forum name", "category"),
    "thread": ("thread", "topic", "topic title", "thread title", "title"),
    "author": ("author", "user", "username", "poster"),
    "character": ("character",),
    "date": ("date", "time", "posted", "post time", "post date", "created at", "timestamp"),
    "text": ("text", "post text", "message", "body", "content"),
    "thread id": ("thread id", "topic id"),
    "post id": ("post id",),
    "bbcode uid": ("bbcode uid",),
}
COLUMNS = {spelling(heading): column for column, headings in HEADINGS.items() for heading in headings}
NEEDED = ("thread", "author", "date", "text")
NULLS = ("NULL", "\\N")
USUAL_BOARD, NOBODY = "Old threads", "A guest"
PART = re.compile(rf".{{1,{limits.PROSE_CHARACTERS - 1}}}(?:\n|\Z)|.{{{limits.PROSE_CHARACTERS}}}", re.DOTALL)


class OldPost(NamedTuple):
    thread_key: str
    at: float
    order: int  # among posts of one moment
    part: int
    identity: str
    board: str
    title: str
    author: str
    character: str
    text: str
    html: str
    is_hidden: bool


@dataclass
class Oddities:
    """What was not taken just as it stood: for each note, how many rows, and the first."""

    notes: list[str] = field(default_factory=list)
    rows: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, note: str, row: int) -> None:
        count, first = self.rows.get(note, (0, row))
        self.rows[note] = count + 1, first

    def in_words(self) -> list[str]:
        def where(count: int, first: int) -> str:
            return f"Row {first}" if count == 1 else f"{count:,} rows, from row {first}"

        return self.notes + [f"{where(*found)}: {note}." for note, found in self.rows.items()]


def read_posts(file: IO[bytes], options: Mapping[str, Any], oddities: Oddities) -> Iterator[tuple[OldPost, float]]:
    """Each with how much of the file has been read. Faults are raised together, at the end."""
    rows = records(file, options.get("encoding", ""), _headings_in, oddities.notes)
    header, places = _find_header(rows)
    zone, faults = ZoneInfo(options.get("zone") or "UTC"), list[str]()
    for record in rows:
        if record.cells == header.cells or not any(str(cell or "").strip() for cell in record.cells):
            continue
        try:
            cells = _cells(record, header, places)
            for post in _posts_of(cells, record.number, zone, options.get("date_order", ""), oddities):
                yield post, record.share
        except ValueError as error:
            faults.append(f"Row {record.number}{error}.")
            if len(faults) > MOST_FAULTS:
                break
    if faults:
        raise SheetError(*first_of(faults))


def _column(cell: object) -> str:
    return COLUMNS.get(spelling(cell), "") if isinstance(cell, str) else ""


def _headings_in(cells: Cells) -> int:
    return len(set(map(_column, cells.values())) - {""})


def _find_header(rows: Iterator[Record]) -> tuple[Record, dict[str, int]]:
    for record in islice(rows, HEADER_WITHIN):
        columns = [_column(cell) for cell in record.cells]
        places = {column: place for place, column in enumerate(columns) if column}
        if len(places) < 3:
            continue
        faults = [f"Row {record.number}: the {column} column is missing." for column in NEEDED if column not in places]
        twice = [column for column in places if columns.count(column) > 1]
        faults += [f"Row {record.number}: two headings both mean the {column}. Keep one." for column in twice]
        if faults:
            raise SheetError(*faults)
        return record, places
    raise SheetError("No row has the headings that are needed. Name the columns thread, author, date and text.")


def _cells(record: Record, header: Record, places: Mapping[str, int]) -> dict[str, Any]:
    cells = record.cells
    if record.is_exact and any(cells[len(header.cells) :]):
        raise ValueError(f" has {len(cells)} cells under {len(header.cells)} headings. Is a text missing its quotes?")
    found = {column: cells[place] if place < len(cells) else None for column, place in places.items()}
    return {column: "" if cell is None or cell in NULLS else cell for column, cell in found.items()}


def _posts_of(cells: Mapping[str, Any], row: int, zone: ZoneInfo, order: str, oddities: Oddities) -> Iterator[OldPost]:
    """A text that is too long for one post makes several."""

    def line(column: str, longest: int) -> str:
        return tidy(phpbb.name(str(cells.get(column, ""))))[:longest]

    title, board = line("thread", 120), line("board", 80) or USUAL_BOARD
    if not title:
        raise ValueError(", thread: it is empty, and a title is needed")
    try:
        at = read_date(cells["date"], zone, order).timestamp()
    except ValueError as error:
        raise ValueError(f", date: {error}") from None
    author, post_id = line("author", limits.NAME_CHARACTERS) or NOBODY, line("post id", 40)
    text = without_pictures(plain(phpbb.typed(str(cells["text"]).strip(), "bbcode uid" in cells))).strip()
    if not text:
        oddities.add("left out, with no text", row)
    if len(text) > limits.PROSE_CHARACTERS:
        oddities.add(f"split, at over {limits.PROSE_CHARACTERS:,} characters", row)
    parts = [part for part in PART.findall(text) if part.strip()]
    drawn = [_drawn(part, row, oddities) for part in parts]
    is_hidden = any(hides for _, hides in drawn)
    if is_hidden:
        oddities.add("hidden from all but GMs, for a tag such as [hide] or [private]", row)
    for number, (part, (html, _)) in enumerate(zip(parts, drawn, strict=True)):
        yield OldPost(
            thread_key=digest(fold(board), line("thread id", 40) or fold(title)),
            at=at,
            order=int(post_id) if post_id.isascii() and post_id.isdecimal() and len(post_id) < 18 else row,
            part=number,
            identity=digest(post_id, number) if post_id else digest(author, at, part),
            board=board,
            title=title,
            author=author,
            character=line("character", limits.NAME_CHARACTERS),
            text=part.strip(),
            html=html,
            is_hidden=is_hidden,
        )


def _drawn(text: str, row: int, oddities: Oddities) -> tuple[str, bool]:
    try:
        prose, hides = render_old(text)
    except Refusal:
        oddities.add("shown as typed, with more formatting than a post can have here", row)
        return f"<pre><code>{escape(text)}</code></pre>", bool(re.search(r"\[(hid|priv|whisp)", text, re.IGNORECASE))
    return prose.html, hides


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
