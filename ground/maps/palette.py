"""What a map is painted with. The editor's palette is also a map's key."""

from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.text import get_text_list

from ground.maps.layouts import DeckLayout, GroundLayout, Layout
from ground.maps.picture import floor_paint, paint
from ground.rules import tables
from ground.rules.armoury import LANDING_KEY, Armoury
from ground.rules.garrison import BUNKERS, SHIELDED_SDF
from ground.rules.tables import GUNS, Kind, StructureType, Terrain
from ground.rules.wording import capitalised

PURPOSES = {
    tables.COMMAND_CENTER: "An objective",
    tables.POWER_GENERATOR: "An objective",
    tables.SHIELD_GENERATOR: f"From SDF {SHIELDED_SDF}; stops bombardment",
    tables.GUN_CONTROL: "Whoever holds it has every gun",
    tables.BUNKER: f"{BUNKERS} to a garrison; cover for infantry",
}


@dataclass(frozen=True)
class Brush:
    value: str  # a mark, a type of structure or a tool
    name: str
    does: str
    key: str = ""
    paint: str = ""  # a class in the stylesheet
    texture: str = ""  # these two are drawings in static/maps.svg
    icon: str = ""
    is_room: bool = False


LANDING = Brush("landing", "Landing zone", "Drag it, or mark two corners", LANDING_KEY, "tint-teal", icon="landing")
DOOR = Brush("door", "Door", "Click a wall to open or close it", paint="tint-teal", icon="door")
ERASER = Brush("erase", "Eraser", "Takes away what is on top", icon="erase")
LOOK = Brush("look", "Look", "Inspect and scroll, painting nothing", icon="look")


def palette(layout: Layout, armoury: Armoury) -> dict[str, list[Brush]]:
    if isinstance(layout, GroundLayout):
        return {
            "Terrain": terrain_brushes(armoury),
            "Structures": structure_brushes(armoury),
            "Tools": [LANDING, ERASER, LOOK],
        }
    return {"Rooms": room_brushes(layout), "Tools": [DOOR, ERASER, LOOK]}


def terrain_brushes(armoury: Armoury) -> list[Brush]:
    return [
        Brush(kind.mark, capitalised(kind.name), going(kind), kind.mark, paint(kind.look), texture=kind.look)
        for kind in armoury.terrains.values()
    ]


def going(terrain: Terrain) -> str:
    percents = {kind: terrain.percent(kind) for kind in Kind}
    effects = {
        "stops": [kind for kind, percent in percents.items() if not percent],
        "slows": [kind for kind, percent in percents.items() if 0 < percent < 100],
        "speeds": [kind for kind, percent in percents.items() if percent > 100],
    }
    words = "; ".join(f"{verb} {get_text_list(list(kinds), 'and')}" for verb, kinds in effects.items() if kinds)
    return words.capitalize() or "Full speed for all"


def structure_brushes(armoury: Armoury) -> list[Brush]:
    return [
        Brush(key, capitalised(kind.name), _purpose(key, kind), str(digit), f"built-{key}", icon=key)
        for digit, (key, kind) in enumerate(armoury.structures.items(), 1)
    ]


def _purpose(key: str, kind: StructureType) -> str:
    return f"Attack {kind.attack}, range {kind.range}" if key in GUNS else PURPOSES[key]


def room_brushes(deck: DeckLayout) -> list[Brush]:
    """One for every letter. Those that the deck does not use have no name."""
    return [
        Brush(letter, deck.rooms.get(letter, ""), "", letter, floor_paint(letter), is_room=True)
        for letter in ascii_uppercase
    ]
