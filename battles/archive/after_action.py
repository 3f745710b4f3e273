"""The after-action page. While a battle is being fought it tells the story so far."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.archive.chart import chart
from battles.exports.formats import FORMATS
from battles.games import Strength
from battles.links.models import Link
from battles.visibility.access import battle_viewer
from battles.visibility.debrief import Debrief, debrief


@dataclass(frozen=True)
class Harm:
    unit: Strength

    @property
    def damage(self) -> int:
        return max(0, self.unit.full - self.unit.points)

    @property
    def percent_left(self) -> int:
        return min(100, -(-100 * self.unit.points // max(1, self.unit.full)))


@dataclass(frozen=True, kw_only=True)
class Force:
    side: str
    colour: str
    players: list[str]
    units: list[Harm]

    @property
    def measured(self) -> list[Harm]:
        return [harm for harm in self.units if harm.unit.full]

    @property
    def lost(self) -> list[Strength]:
        return [harm.unit for harm in self.units if harm.unit.lost]

    @property
    def damage(self) -> int:
        return sum(harm.damage for harm in self.units)

    @property
    def full(self) -> int:
        return sum(harm.unit.full for harm in self.units)


@require_safe
def report(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    told = debrief(viewer, battle)
    origin = getattr(battle, "origin", None)
    context = {
        "is_void": origin is not None and origin.status == Link.Status.VOID,
        "formats": FORMATS.values(),
        "viewer": viewer,
        "thread": viewer.thread,
        "game": battle.game,
        "debrief": told,
        "visible": told and told.last,
        "forces": told and _forces(told),
        "chart": told and chart(told.strength_history, told.last.colours),
    }
    return render(request, "archive/after_action.html", context)


def _forces(told: Debrief) -> list[Force]:
    # What was already lost when the battle began, such as an earlier assault's ruins, is none of its losses.
    at_the_start = told.strength_history.samples[0].units if told.strength_history.samples else ()
    units = [(side, unit) for side, unit in told.strength_history.units if unit.full or unit not in at_the_start]
    return [
        Force(
            side=side,
            colour=colour,
            players=list(dict.fromkeys(seen.player for seen in seats if seen.player)),
            units=[Harm(unit) for brought_by, unit in units if brought_by == side],
        )
        for side, colour, seats in told.last.sides
    ]
