"""Between an armoury's names, which orders are written in, and its keys, which the rules work with."""

from collections.abc import Mapping

from msgspec.structs import replace

from battles.engine.names import Names
from battles.engine.orders import Order
from ships.rules.power.armoury import STOCK_ARMOURY, Armoury
from ships.rules.power.figures import HULL, SHIELDS, Figures

Words = dict[str, dict[str, str]]  # for each kind of slot, the name of each key


def _words(armoury: Armoury) -> Words:
    systems = {key: system.name for key, system in armoury.systems.items()}
    return {
        "torpedo": {key: kind.name for key, kind in armoury.torpedoes.items()},
        "emitter": {key: kind.name for key, kind in armoury.emitters.items()},
        "part": {SHIELDS: SHIELDS, HULL: HULL} | systems,
        "system": systems,
    }


def _names(armoury: Armoury) -> dict[str, Names]:
    return {slot: Names(slot, words.values(), aliases=words) for slot, words in _words(armoury).items()}


STOCK_NAMES = _names(STOCK_ARMOURY)


def names_for(figures: Figures, armoury: Armoury) -> dict[str, Names]:
    """Any weapon can be named, but a refusal suggests only those that the ship has."""
    names = STOCK_NAMES if armoury == STOCK_ARMOURY else _names(armoury)
    fitted = {
        "emitter": [armoury.emitters[bank.emitter_type].name for bank in figures.banks],
        "torpedo": [armoury.torpedoes[key].name for key in figures.torpedoes],
    }
    return names | {slot: names[slot].guessing(own) for slot, own in fitted.items()}


def with_keys(order: Order, armoury: Armoury) -> Order:
    if armoury == STOCK_ARMOURY:
        return order
    keys = {slot: {name: key for key, name in words.items()} for slot, words in _words(armoury).items()}
    details = {slot: keys[slot][value] if slot in keys else value for slot, value in order.details.items()}
    return replace(order, details=details)


def with_names(details: Mapping[str, str | int], armoury: Armoury) -> Mapping[str, str | int]:
    if armoury == STOCK_ARMOURY:
        return details
    words = _words(armoury)
    return {slot: words[slot][str(value)] if slot in words else value for slot, value in details.items()}
