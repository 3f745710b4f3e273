"""How a war stands, and what has lately happened in it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from battles.models import Faction
from battles.war.commands import commands
from battles.war.hands import HANDS
from battles.war.hooks import KINDS, Passenger, Vessel
from battles.war.models import Entry, Place
from battles.war.visibility import Seen, VisibleWar

LATEST = 8
PRISONERS = "Prisoners"


@dataclass(frozen=True)
class Strength:
    faction: Faction
    is_whole: bool  # or only what is known of it
    counts: list[tuple[str, int]]
    places: list[Place]


@dataclass(frozen=True)
class Story:
    strengths: list[Strength]
    latest: list[Entry]


def sections(units: Iterable[Seen]) -> list[tuple[str, list[Seen]]]:
    """Ships first, and prisoners last."""
    kinds = sorted(
        KINDS.values(), key=lambda kind: (not isinstance(kind, Vessel), isinstance(kind, Passenger), kind is HANDS)
    )
    found: dict[str, list[Seen]] = {heading: [] for heading in (*(kind.section for kind in kinds), PRISONERS)}
    for seen in units:
        found[PRISONERS if seen.loyalty else seen.kind.section].append(seen)
    return [(heading, listed) for heading, listed in found.items() if listed]


def strength(visible: VisibleWar, faction: Faction) -> Strength:
    """Its own side counts people by the head. Others can count only the units that they know of."""
    whole, counts = commands(visible.role, faction.pk), Counter[str]()
    for heading, listed in sections(seen for seen in visible.units if seen.faction == faction):
        for seen in listed:
            counted = isinstance(seen.kind, Passenger) and (seen.kind.heads_noun or seen.loyalty)
            if counted and seen.own:
                counts[heading] += seen.own.heads
            else:
                counts[f"Units of {heading.lower()}" if counted else heading] += 1
    return Strength(
        faction, whole, list(counts.items()), [place for place in visible.places if place.holder == faction]
    )


def tell(visible: VisibleWar, factions: Iterable[Faction]) -> Story | None:
    """None for a campaign that has no places and no rosters."""
    if not visible.has_a_war:
        return None
    return Story([strength(visible, faction) for faction in factions], list(visible.timeline()[:LATEST]))
