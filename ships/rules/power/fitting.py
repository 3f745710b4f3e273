"""A ship's kinds of shield and weapon must be in the battle's armoury."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from battles.engine.armoury import Kinds
from battles.engine.errors import FormatError
from ships.rules.power.armoury import EMITTER_KINDS, SHIELD_KINDS, TORPEDOES, Armoury
from ships.rules.power.figures import Figures


def fitted(figures: Figures, armoury: Armoury, place: str) -> Figures:
    """A file may name a kind as people read it. The figures that come back have its key."""

    def key(kinds: Kinds[Any], changes: Mapping[str, Any], name: str, field: str) -> str:
        known = kinds.with_changes(changes)
        if found := name if name in known else kinds.key_of(changes, name):
            return found
        raise FormatError(f"{place}, {field}: unknown value {name!r}; the armoury has {', '.join(known)}")

    more = [
        replace(bank, emitter_type=key(EMITTER_KINDS, armoury.emitter, bank.emitter_type, f"more_emitters {number}"))
        for number, bank in enumerate(figures.more_emitters, 1)
    ]
    torpedoes = [
        key(TORPEDOES, armoury.torpedo, name, f"torpedoes {number}") for number, name in enumerate(figures.torpedoes, 1)
    ]
    figures = replace(
        figures,
        shield_type=key(SHIELD_KINDS, armoury.shield, figures.shield_type, "shield_type"),
        emitter_type=key(EMITTER_KINDS, armoury.emitter, figures.emitter_type, "emitter_type"),
        more_emitters=tuple(more),
        torpedoes=tuple(torpedoes),
    )
    if len({bank.emitter_type for bank in figures.banks}) < len(figures.banks):
        raise FormatError(f"{place}, more_emitters: orders could not tell two batteries of one kind apart")
    return figures
