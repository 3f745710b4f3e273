"""The tables that a campaign or a battle may change: movement, terrain and structures (G2, G4, G8)."""

from collections.abc import Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.armoury import Changes, Kinds
from battles.engine.errors import FormatError
from battles.engine.names import fold
from battles.engine.shapes import shaped
from ground.rules.tables import (
    BUNKER,
    GUN_HOLDERS,
    GUNS,
    MOVEMENT,
    STRUCTURES,
    TERRAINS,
    Kind,
    Movement,
    Percent,
    StructureType,
    Terrain,
    UnitType,
)

LANDING_KEY = "Z"  # in the map editor, so no terrain can have it
LETTERS = tuple(letter for letter in ascii_uppercase if letter != LANDING_KEY)
Percents = tuple[tuple[str, int], ...]  # of one kind of unit, by terrain


class TerrainKinds(Kinds[Terrain]):
    def read(self, given: Mapping[str, Mapping[str, Any]], place: str) -> dict[str, Terrain]:
        """Each has a letter of its own. One that is given none takes a free one, from its name if it can."""
        changes = super().read(given, place)
        owners = {terrain.mark: key for key, terrain in self.stock.items()}
        for key, terrain in sorted(changes.items(), key=lambda item: not item[1].mark):
            mark = self._mark_for(key, terrain, owners, f"{place}, {key}")
            owners[mark] = key
            changes[key] = replace(terrain, mark=mark)
        return {key: terrain for key, terrain in changes.items() if terrain != self.stock.get(key)}

    def _mark_for(self, key: str, terrain: Terrain, owners: Mapping[str, str], place: str) -> str:
        mark = terrain.mark.upper()
        if stock := self.stock.get(key):
            if mark not in ("", stock.mark):
                raise FormatError(f"{place}: a stock terrain keeps its mark, “{stock.mark}”")
            return stock.mark
        free = [letter for letter in (*terrain.name.upper(), *LETTERS) if letter in LETTERS and letter not in owners]
        if not free:
            raise FormatError(f"{place}: every letter is taken, so there can be no more kinds of terrain")
        if mark in owners:
            raise FormatError(f"{place}: “{mark}” already stands for {owners[mark]}; {free[0]} is free for either")
        if mark and mark not in LETTERS:
            raise FormatError(f"{place}: its mark must be one letter, from A to {LETTERS[-1]}")
        return mark or free[0]


class StructureKinds(Kinds[StructureType]):
    def read(self, given: Mapping[str, Mapping[str, Any]], place: str) -> dict[str, StructureType]:
        changes = super().read(given, place)
        for key, figures in changes.items():
            if key not in GUNS and (figures.attack or figures.range):
                raise FormatError(f"{place}, {key}: only a gun has an attack or a range")
            if key in GUNS and figures.crew > GUN_HOLDERS:
                raise FormatError(f"{place}, {key}: a gun has room for a crew of {GUN_HOLDERS}")
            if key == BUNKER and figures.crew:
                raise FormatError(f"{place}, {key}: a bunker has no crew of its own")
        return changes


MOVEMENT_KINDS = Kinds("kind of unit", MOVEMENT)
TERRAIN_KINDS = TerrainKinds("terrain", TERRAINS, is_open=True, reserved=("move",))
# A map's text has lines that start with these words.
STRUCTURE_KINDS = StructureKinds("structure", STRUCTURES, reserved=("sdf", "landing", "landing zone", "landing-zone"))


class Armoury(Struct, frozen=True, dict=True, omit_defaults=True):
    """Its fields hold only what differs from stock."""

    movement: dict[str, Movement] = {}
    terrain: dict[str, Terrain] = {}
    structure: dict[str, StructureType] = {}

    @cached_property
    def terrains(self) -> Mapping[str, Terrain]:
        return TERRAIN_KINDS.with_changes(self.terrain)

    @cached_property
    def structures(self) -> Mapping[str, StructureType]:
        return STRUCTURE_KINDS.with_changes(self.structure)

    @cached_property
    def percents(self) -> dict[Kind, Percents]:
        return {kind: tuple((key, terrain.percent(kind)) for key, terrain in self.terrains.items()) for kind in Kind}

    def rating(self, kind: Kind) -> float:
        return self.movement.get(kind, MOVEMENT[kind]).move

    def move_of(self, unit: UnitType) -> float:
        return self.rating(unit.kind) if unit.move is None else unit.move

    def terrain_key(self, typed: str) -> str:
        """Empty if none has that key or name."""
        return _key_in(self.terrains, typed)

    def structure_key(self, typed: str) -> str:
        return _key_in(self.structures, typed)


STOCK_ARMOURY = Armoury()


class _Given(Struct, forbid_unknown_fields=True):
    movement: Changes = {}
    terrain: Changes = {}
    structure: Changes = {}


def read_armoury(tables: Mapping[str, Any]) -> Armoury:
    if not tables:
        return STOCK_ARMOURY
    given = shaped(tables, _Given, "armoury")
    return Armoury(
        MOVEMENT_KINDS.read(given.movement, "armoury, movement"),
        TERRAIN_KINDS.read(given.terrain, "armoury, terrain"),
        STRUCTURE_KINDS.read(given.structure, "armoury, structure"),
    )


def with_movement(armoury: Armoury, rows: Mapping[str, Mapping[str, Any]]) -> Armoury:
    """A battle file's `movement` has the same figures by kind of unit, and they come before its armoury's."""
    if not rows:
        return armoury
    ratings, terrains = dict(armoury.movement), dict(armoury.terrains)
    for typed, row in rows.items():
        kind = fold(typed)
        if kind not in MOVEMENT:
            raise FormatError(f"movement: unknown field `{typed}`; the kinds are {', '.join(Kind)}")
        for column, figure in row.items():
            if fold(column) == "move":
                ratings[kind] = shaped({"name": kind, "move": figure}, Movement, f"movement, {kind}")
            elif key := armoury.terrain_key(column):
                percent: int = shaped(figure, Percent, f"movement, {kind}, {key}")
                terrains[key] = replace(terrains[key], **{kind: percent})
            else:
                raise FormatError(f"movement, {kind}: unknown field `{column[:40]}`")
    return Armoury(
        {key: rating for key, rating in ratings.items() if rating != MOVEMENT[key]},
        {key: terrain for key, terrain in terrains.items() if terrain != TERRAINS.get(key)},
        armoury.structure,
    )


def _key_in(kinds: Mapping[str, Terrain | StructureType], typed: str) -> str:
    if typed in kinds:
        return typed
    word = _word(typed)
    return next((key for key, kind in kinds.items() if word in (_word(key), _word(kind.name))), "")


def _word(typed: str) -> str:
    return fold(typed).replace(" ", "-").replace("_", "-").replace("centre", "center")
