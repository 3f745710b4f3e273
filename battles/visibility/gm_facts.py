"""A battle's facts and setup, which hold every secret and so are only for someone with the GM's view."""

from typing import Any

from django.http import Http404

from battles.clock import Clock
from battles.engine.protocol import Fact
from battles.models import Battle
from battles.visibility.access import Viewer

WHOLE_BATTLE = "The battle"


def grouped_facts(viewer: Viewer, battle: Battle, clock: Clock) -> dict[str, dict[str, Fact]]:
    """By the unit that each is about. The winner is left out, since it is never corrected (C9)."""
    _require_gm_view(viewer)
    if (stored := battle.load_state()) is None:
        return {}
    facts = battle.rules.facts(battle.rules.advance(stored, clock.battle_time(battle)))
    # A unit's name can have full stops of its own.
    dotted = sorted(
        (outcome.name for outcome in battle.rules.outcomes(stored) if "." in outcome.name), key=len, reverse=True
    )
    groups: dict[str, dict[str, Fact]] = {}
    for name, value in facts.items():
        unit = next((unit for unit in dotted if name.startswith(f"{unit}.")), name.partition(".")[0])
        if name != "winner":
            groups.setdefault(WHOLE_BATTLE if unit == name else unit, {})[name] = value
    return dict(sorted(groups.items(), key=lambda group: group[0] == WHOLE_BATTLE))


def whole_setup(viewer: Viewer, battle: Battle) -> dict[str, Any]:
    _require_gm_view(viewer)
    return dict(battle.setup)


def _require_gm_view(viewer: Viewer) -> None:
    if not (viewer.role.is_gm and viewer.knowledge.everything):
        raise Http404
