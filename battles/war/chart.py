"""The chart of a campaign's places, as one viewer knows it."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from math import atan2, degrees

from battles.engine.wording import counted
from battles.models import Faction
from battles.war.hooks import Stronghold, Vessel
from battles.war.models import COLUMNS, ROWS, Errand, Place
from battles.war.visibility import VisibleWar

SQUARE = 50
WIDTH, HEIGHT = SQUARE * len(COLUMNS), SQUARE * ROWS


@dataclass(frozen=True)
class Fleet:
    faction: Faction | None
    ships: int
    y: int


@dataclass(frozen=True)
class Star:
    place: Place
    x: int
    y: int
    fortified: bool
    contested: bool
    fleets: list[Fleet]

    @property
    def in_words(self) -> str:
        garrison = ", with a garrison" if self.fortified else ""
        parts = [f"Held by {self.place.holder or 'nobody'}{garrison}"]
        for fleet in self.fleets:
            noun = f"{fleet.faction} ship" if fleet.faction else "derelict"
            parts.append(counted(fleet.ships, noun))
        return " · ".join(parts)

    @property
    def anchor(self) -> str:
        """A name at the edge runs inwards."""
        if self.x < SQUARE:
            return "start"
        return "end" if self.x > WIDTH - SQUARE else "middle"


@dataclass(frozen=True)
class Course:
    errand: Errand
    due: datetime | None
    path: str
    fleet: str  # an SVG transform


@dataclass(frozen=True)
class Chart:
    stars: list[Star]
    courses: list[Course]
    box = f"-20 -26 {WIDTH + 44} {HEIGHT + 50}"
    lattice = "".join(f"M{x} 0v{HEIGHT}" for x in range(0, WIDTH + 1, SQUARE)) + "".join(
        f"M0 {y}h{WIDTH}" for y in range(0, HEIGHT + 1, SQUARE)
    )
    columns = tuple((SQUARE * number + SQUARE // 2, letter) for number, letter in enumerate(COLUMNS))
    rows = tuple((SQUARE * number + SQUARE // 2 + 4, number + 1) for number in range(ROWS))


def draw(visible: VisibleWar) -> Chart:
    stars = []
    for place in visible.places:
        here = [seen for seen in visible.placed if seen.place == place]
        ships = Counter(seen.faction for seen in here if isinstance(seen.kind, Vessel))
        order = sorted(ships, key=lambda faction: faction.pk if faction else 0)
        fleets = [Fleet(faction, ships[faction], 15 * rank - 7 * len(ships) + 5) for rank, faction in enumerate(order)]
        fortified, contested = any(isinstance(seen.kind, Stronghold) for seen in here), place.pk in visible.contested
        stars.append(Star(place, *_centre(place), fortified, contested, fleets))
    return Chart(stars, [course for errand in visible.errands if (course := _course(visible, errand))])


def _centre(place: Place) -> tuple[int, int]:
    return SQUARE * place.column + SQUARE // 2, SQUARE * place.row + SQUARE // 2


def _course(visible: VisibleWar, errand: Errand) -> Course | None:
    if not (errand.origin and errand.destination and errand.due_at):
        return None
    (x1, y1), (x2, y2) = _centre(errand.origin), _centre(errand.destination)
    left = (errand.due_at - visible.clock.now) / max(1, 60 * errand.minutes)
    done = min(0.85, max(0.15, 1 - left))  # clear of the stars at either end
    where = f"translate({x1 + (x2 - x1) * done:.0f} {y1 + (y2 - y1) * done:.0f})"
    heading = f"rotate({degrees(atan2(y2 - y1, x2 - x1)):.0f})"
    return Course(errand, visible.due(errand), f"M{x1} {y1}L{x2} {y2}", f"{where} {heading}")
