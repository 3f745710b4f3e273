"""Maps as text: a grid of letters, then a line for each thing on it."""

import re
from string import ascii_uppercase

from battles.engine.errors import Refusal
from battles.engine.grammar import SQUARE
from battles.engine.names import checked_name, fold, tidy
from ground.maps.layouts import BLANK, MOST_SDF, STOCK_LEGEND, DeckLayout, GroundLayout, Layout, in_order
from ground.maps.pasted import NUMBER, SEPARATORS, Row, as_pasted, grid_of, lines_of, row_of, without_note
from ground.rules.armoury import STOCK_ARMOURY, Armoury
from ground.rules.deck_plan import BRIDGE, door
from ground.rules.garrison import SHIELDED_SDF
from ground.rules.grid import COLUMNS, PAIR, SIZE, SQUARES, read_box, read_pair, read_square
from ground.rules.tables import LANDING, SHIELD_GENERATOR, STRUCTURES
from ground.rules.wording import capitalised

EMPTY = ("", BLANK, "·", "-", "_")
PADDING = f" :={SEPARATORS}"
HEADINGS = {
    "ground": {
        "sdf": "sdf",
        "landing": "landing(?:[- ]zone)?",
        **{kind: kind.replace("-", "[-_ ]").replace("center", "cent(?:er|re)") + "s?" for kind in STRUCTURES},
    },
    "deck": {"room": "room(?= [a-z]\\b)", "doors": "doors?"},
}
NOUNS = {"ground": "a planetary map", "deck": "a deck"}

Heading = tuple[str, str, str]  # the kind of map that has it, its key, and its pattern
Entry = tuple[int, str, str]  # a line's number, its heading, and the rest of it


def read_map(text: str, kind: str, armoury: Armoury = STOCK_ARMOURY) -> Layout:
    """Any map that can be read, legal or not."""
    rule = "G4" if kind == "ground" else "D3"
    rows: list[Row] = []
    entries: list[Entry] = []
    titled = False
    headings = _headings(kind, armoury)
    for number, line in lines_of(text):
        if entry := _entry(number, line, kind, headings):
            entries.append(entry)
        elif row := row_of(number, line):
            rows.append(row)
        elif not any(row.filled for row in rows) and not re.search(r"(?i)[:=\t]\s*[a-t][0-9]", line):
            titled = True
        else:
            example = "Bunker: J4" if kind == "ground" else "Room C: Hangar"
            words = tidy(line).strip(PADDING)[:40]
            raise Refusal(rule, f"“{words}” is neither a row of the map nor a line such as “{example}”", number)
    if titled and not entries and not any(row.filled for row in rows):
        raise Refusal(rule, f"There is no map in this text: it needs {SIZE} rows of {SIZE} letters or dots")
    cells = grid_of(rows, titled, rule)
    return _ground(cells, entries, armoury) if kind == "ground" else _deck(cells, entries)


def write_map(layout: Layout, armoury: Armoury = STOCK_ARMOURY) -> str:
    """static/js/map-sheet.js writes the same shape."""
    marks = layout.marks_in(armoury) if isinstance(layout, GroundLayout) else layout.marks
    rows = [f"{row + 1:2} {' '.join(marks[row * SIZE : (row + 1) * SIZE])}" for row in range(SIZE)]
    if isinstance(layout, GroundLayout):
        built = [(kind.name, sites) for key, kind in armoury.structures.items() if (sites := layout.sites_of(key))]
        entries = [f"SDF: {layout.sdf}", f"Landing: {layout.landing}"]
        entries += [f"{capitalised(name)}: {', '.join(sites)}" for name, sites in built]
    else:
        entries = [f"Room {letter}: {name}" for letter, name in sorted(layout.rooms.items())]
        entries += [f"Doors: {', '.join(layout.doors[at : at + 5])}" for at in range(0, len(layout.doors), 5)]
    return "\n".join([f"   {' '.join(COLUMNS)}", *rows, "", *entries])


def _headings(kind: str, armoury: Armoury) -> list[Heading]:
    """A campaign's names come first, and the longest of those, since one can start as another does."""
    renamed = armoury.structure if kind == "ground" else {}
    names = {key: as_pasted(figures.name) for key, figures in renamed.items()}
    own = [("ground", key, re.escape(names[key])) for key in sorted(names, key=lambda key: -len(names[key]))]
    return own + [(owner, *heading) for owner, headings in HEADINGS.items() for heading in headings.items()]


def _entry(number: int, line: str, kind: str, headings: list[Heading]) -> Entry | None:
    line = tidy(without_note(line.lstrip(f"{PADDING}-*•")))
    for owner, heading, pattern in headings:
        # A title may start with the same word: "Bunker Hill".
        rest = " " if heading == "room" else rf"(?=[{PADDING}]*$| ?[:=]|[{PADDING}]+[a-z]?[- ]?[0-9])"
        if found := re.match(f"(?:{pattern}){rest}", line, re.IGNORECASE):
            if owner != kind:
                reason = f"This is the text of {NOUNS[owner]}, and you are drawing {NOUNS[kind]}"
                raise Refusal("C1", reason, number)
            return number, heading, line[found.end() :].strip(PADDING)
    return None


def _marks(cells: list[str], armoury: Armoury) -> str:
    """A cell may spell out its terrain."""
    terrains = armoury.terrains
    words = {fold(word): terrain.mark for key, terrain in terrains.items() for word in (key, terrain.name)}
    words |= {fold(terrain.mark): terrain.mark for terrain in terrains.values()}
    for square, cell in zip(SQUARES, cells, strict=True):
        if cell not in EMPTY and fold(cell) not in words:
            letters = ", ".join(terrain.mark for terrain in terrains.values() if terrain.mark != BLANK)
            raise Refusal("G4", f"{square} holds “{cell[:20]}”, which is no terrain. Use {letters} or a dot")
    return "".join(BLANK if cell in EMPTY else words[fold(cell)] for cell in cells)


def _ground(cells: list[str], entries: list[Entry], armoury: Armoury) -> GroundLayout:
    marks = _marks(cells, armoury)
    structures: dict[str, str] = {}
    landing, sdf = LANDING, None
    for number, heading, value in entries:
        try:
            if heading == "sdf":
                sdf = _sdf(value)
            elif heading == "landing":
                zone = read_box(value)
                landing = f"{zone[0]}:{zone[-1]}"
            else:
                _build(structures, heading, value, armoury)
        except Refusal as refusal:
            raise refusal.on_line(number) from None
    if sdf is None:
        sdf = SHIELDED_SDF if SHIELD_GENERATOR in structures.values() else GroundLayout.sdf
    own = {terrain.mark: key for key, terrain in armoury.terrain.items() if terrain.mark not in STOCK_LEGEND}
    return GroundLayout(marks, structures, landing, sdf, {mark: key for mark, key in own.items() if mark in marks})


def _sdf(value: str) -> int:
    number = NUMBER.fullmatch(value.rstrip("."))
    if not number or int(number[1]) > MOST_SDF:
        raise Refusal("G13", f"An SDF is a whole number from 0 to {MOST_SDF}, and “{value[:20]}” is not")
    return int(number[1])


def _build(structures: dict[str, str], kind: str, value: str, armoury: Armoury) -> None:
    for typed in _listed(value, SQUARE):
        square = read_square(typed, "G8")
        if structures.setdefault(square, kind) != kind:
            one, other = armoury.structures[structures[square]].name, armoury.structures[kind].name
            raise Refusal("G8", f"{square} can hold one structure, and has both the {one} and the {other}")


def _listed(value: str, shape: re.Pattern[str]) -> list[str]:
    """Whatever is not in shape is listed too, to be refused."""
    return [found[0].upper() for found in re.finditer(rf"{shape.pattern}\b|[^ {SEPARATORS}]+", fold(value))]


def _deck(cells: list[str], entries: list[Entry]) -> DeckLayout:
    marks = [BLANK if cell in EMPTY else cell.upper() for cell in cells]
    for square, mark in zip(SQUARES, marks, strict=True):
        if mark not in (BLANK, *ascii_uppercase):
            raise Refusal("D3", f"{square} holds “{mark[:20]}”. Use a room’s letter, or a dot for space")
    rooms: dict[str, str] = {}
    doors = set()
    for number, heading, value in entries:
        try:
            if heading == "doors":
                doors |= {door(*read_pair(typed, "D3")) for typed in _listed(value, PAIR)}
            elif name := value[1:].strip(PADDING):
                _name_room(rooms, value[0].upper(), name)
        except Refusal as refusal:
            raise refusal.on_line(number) from None
    if not rooms and set(marks) == {BLANK}:
        rooms = DeckLayout().rooms
    unnamed = {letter: f"Room {letter}" for letter in set(marks) - {BLANK}}
    return DeckLayout("".join(marks), dict(sorted((unnamed | rooms).items())), in_order(doors))


def _name_room(rooms: dict[str, str], letter: str, name: str) -> None:
    name = BRIDGE if fold(name) == fold(BRIDGE) else checked_name(name, "room")
    if rooms.setdefault(letter, name) != name:
        raise Refusal("D3", f"Room {letter} is called both {rooms[letter]} and {name}")
