"""The deck and the figures that a space battle's boardings are fought with (B4)."""

import zlib
from collections.abc import Iterable
from typing import Any

import msgspec

from battles.engine.names import fold
from battles.models import Battle, Campaign
from ground.boarding.models import BoardingKit
from ground.maps.catalogue import Listed, approved_maps, generic_map, stock_maps
from ground.maps.generic import MOST_SEED
from ground.rules.setup import unit_table
from ground.rules.tables import UnitType
from ground.tables.catalogue import changed_units, movement_aboard, units_added_to


def decks_of(campaign: Campaign) -> list[Listed]:
    return [listed for listed in (*approved_maps(campaign), *stock_maps()) if listed.layout.kind == "deck"]


def kit_of(battle: Battle) -> BoardingKit:
    """An imported battle has none, and gets an unsaved one."""
    return BoardingKit.objects.filter(battle=battle).first() or _packed(battle)


def pack(battle: Battle, brought: Iterable[dict[str, Any]] = ()) -> None:
    """As the battle opens, and again for any type that the GM has added since. What it already has stays as it is.

    A roster's troops bring their own figures, for a type that the GM has deleted.
    """
    kit = kit_of(battle)
    added = units_added_to(units_in(kit), battle.thread.campaign)
    kit.units += msgspec.to_builtins(added)
    for figures in brought:
        if fold(figures["name"]) not in units_in(kit):
            kit.units.append(figures)
    kit.save()


def units_in(kit: BoardingKit) -> dict[str, UnitType]:
    return unit_table(kit.units, [])


def deck_in(kit: BoardingKit, chosen: str, ship_name: str) -> dict[str, Any]:
    """With none chosen, a ship has the generic deck that its name gives."""
    seed = zlib.crc32(fold(ship_name).encode()) % (MOST_SEED + 1)
    return kit.deck or _deck_named(stock_maps(), chosen) or _as_setup(generic_map(None, seed))


def _packed(battle: Battle) -> BoardingKit:
    campaign = battle.thread.campaign
    chosen = battle.setup.get("options", {}).get("boarding_deck")
    deck = _deck_named(approved_maps(campaign), str(chosen)) if chosen else None
    return BoardingKit(battle=battle, deck=deck, units=changed_units(campaign), movement=movement_aboard(campaign))


def _deck_named(maps: Iterable[Listed], name: str) -> dict[str, Any] | None:
    for listed in maps:
        if listed.layout.kind == "deck" and fold(listed.name) == fold(name):
            return _as_setup(listed)
    return None


def _as_setup(deck: Listed) -> dict[str, Any]:
    return {"map": deck.name, **deck.layout.setup()}
