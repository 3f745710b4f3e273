"""A map's survey, in words and square by square."""

from dataclasses import asdict
from string import ascii_uppercase
from typing import Any

from django.utils.text import get_text_list

from battles.engine.wording import counted, plural
from ground.maps import picture
from ground.maps.layouts import BLANK, DeckLayout, GroundLayout, Layout
from ground.rules.armoury import STOCK_ARMOURY, Armoury
from ground.rules.grid import SIDES, SIZE, SQUARES, distance, read_box
from ground.rules.tables import GUNS, OBJECTIVES
from ground.rules.wording import capitalised


class Report:
    def __init__(self, layout: Layout, armoury: Armoury = STOCK_ARMOURY) -> None:
        self.layout = layout
        self.armoury = armoury
        self.faults = layout.faults(armoury)
        self.layer = picture.of_layout(layout, armoury)

    @property
    def verdict(self) -> str:
        count = len(self.faults)
        return counted(count, "fault") if count else "Legal"

    @property
    def headline(self) -> str:
        return headline(self.layout)

    @property
    def flags(self) -> list[tuple[int, int, str]]:
        """The corner of each square that is at fault, and the first rule that it breaks."""
        rules = {fault.square: fault.rule for fault in reversed(self.faults) if fault.square}
        return [(*picture.corner(square), rule) for square, rule in rules.items()]

    @property
    def reasons(self) -> dict[str, str]:
        """Why each of those squares is at fault."""
        return {fault.square: f"{fault.reason} ({fault.rule})." for fault in reversed(self.faults) if fault.square}

    @property
    def contents(self) -> list[tuple[str, str, str]]:
        """Each structure or room: its name, what is known of it, and its type if it has one."""
        if isinstance(self.layout, GroundLayout):
            return [(name, *_site(self.layout, square)) for square, name in self.layout.names(self.armoury).items()]
        return [(room, _exits(self.layout, room), "") for room in self.layout.setup()["rooms"]]

    @property
    def squares(self) -> list[str]:
        """What a screen reader says of each square, in reading order."""
        layout = self.layout
        notes = _ground_notes(layout, self.armoury) if isinstance(layout, GroundLayout) else _deck_notes(layout)
        for fault in self.faults:
            notes.get(fault.square, []).append(f"{fault.reason} ({fault.rule})")
        return [f"{square}: {'. '.join(words)}." for square, words in notes.items()]

    @property
    def sheet(self) -> dict[str, Any]:
        """What static/js/map-sheet.js paints on."""
        layout, armoury = self.layout, self.armoury
        if isinstance(layout, GroundLayout):
            marks = layout.marks_in(armoury)
            paints = {terrain.mark: picture.paint(terrain.look) for terrain in armoury.terrains.values()}
        else:
            marks = layout.marks
            paints = {letter: picture.floor_paint(letter) for letter in (BLANK, *ascii_uppercase)}
        return {
            "kind": layout.kind,
            "structures": {},
            "doors": [],
            **asdict(layout),
            "marks": [list(marks[start : start + SIZE]) for start in range(0, len(SQUARES), SIZE)],
            "paints": paints,
            "headings": {key: capitalised(kind.name) for key, kind in armoury.structures.items()},
        }


def headline(layout: Layout) -> str:
    if isinstance(layout, GroundLayout):
        guns = sum(kind in GUNS for kind in layout.structures.values())
        return f"SDF {layout.sdf} · {_counted(guns, 'gun')}"
    rooms = len(set(layout.plan.rooms.values()))
    return f"{_counted(rooms, 'room')} · {_counted(len(layout.plan.doors), 'door')}"


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {plural(count, noun)}"


def _site(ground: GroundLayout, square: str) -> tuple[str, str]:
    kind = ground.structures[square]
    if kind not in OBJECTIVES:
        return f"at {square}", kind
    away = min(distance(square, landing) for landing in read_box(ground.landing))
    return f"at {square}, {_counted(away, 'square')} from the landing zone", kind


def _exits(deck: DeckLayout, room: str) -> str:
    joined = [{deck.plan.rooms[square] for square in door} for door in sorted(deck.plan.doors)]
    others = dict.fromkeys(other for pair in joined if room in pair for other in pair - {room})
    return f"opens on {get_text_list(list(others), 'and')}" if others else "has no door"


def _ground_notes(ground: GroundLayout, armoury: Armoury) -> dict[str, list[str]]:
    names = {terrain.mark: capitalised(terrain.name) for terrain in armoury.terrains.values()}
    notes = {square: [names[mark]] for square, mark in zip(SQUARES, ground.marks_in(armoury), strict=True)}
    for square, name in ground.names(armoury).items():
        notes[square].append(name)
    for square in read_box(ground.landing):
        notes[square].append("Landing zone")
    return notes


def _deck_notes(deck: DeckLayout) -> dict[str, list[str]]:
    notes = {square: [deck.plan.rooms.get(square, "Space")] for square in SQUARES}
    for square in deck.plan.breaches:
        notes[square].append("Can be breached")
    for square, room in deck.plan.rooms.items():
        ways = [side for side in SIDES[square] if deck.plan.is_open(square, side) and deck.plan.rooms[side] != room]
        notes[square] += [f"Door to {deck.plan.rooms[side]} at {side}" for side in ways]
    return notes
