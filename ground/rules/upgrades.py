"""Stored states of earlier formats."""

from typing import Any

import msgspec

from ground.rules.armoury import STOCK_ARMOURY, with_movement


def from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It had the whole movement table, where format 2 has an armoury of changes."""
    armoury = with_movement(STOCK_ARMOURY, stored["movement"])
    rest = {field: value for field, value in stored.items() if field != "movement"}
    return rest | {"armoury": msgspec.to_builtins(armoury)}
