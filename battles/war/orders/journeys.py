"""Fleets travel (W5)."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from django import forms

from battles.engine.errors import Refusal
from battles.engine.wording import counted, plural
from battles.war.hooks import Vessel, WarOrder, WarSetting, WarSettings
from battles.war.models import Errand, Place, Unit
from battles.war.orders.fields import alongside, some_of
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration

SQUARE_MINUTES = WarSetting("square_minutes", "W5", "Minutes a square, on one engine", 360)
MOST_ENGINES = WarSetting("most_engines", "W5", "The most engines that count", 5, least=1, most=100)
TOW_PERCENT = WarSetting("tow_percent", "W5", "A journey’s time with a ship in tow (%)", 200, least=100, most=1000)
FIGURES = (SQUARE_MINUTES, MOST_ENGINES, TOW_PERCENT)


def engines(unit: Unit, figures: WarSettings) -> int:
    return unit.kind.engines(unit, figures) if isinstance(unit.kind, Vessel) else 0


def journey_minutes(squares: int, fleet: Sequence[int], figures: WarSettings) -> int:
    """`fleet` is each ship's working engines. The fastest do the towing, and all keep to the slowest's pace."""
    able = sorted((min(count, figures[MOST_ENGINES]) for count in fleet if count), reverse=True)
    towed = len(fleet) - len(able)
    if towed > len(able):
        raise Refusal("W5", "A ship with no working engine needs a tow, and each of the others can tow one")
    tow = Fraction(figures[TOW_PERCENT], 100)
    slowest = max(Fraction(2, count + 1) * (tow if rank < towed else 1) for rank, count in enumerate(able))
    return ceil(squares * figures[SQUARE_MINUTES] * slowest)


def fleet_name(ships: Sequence[Unit]) -> str:
    others = len(ships) - 1
    if others > 1:
        return f"{ships[0]} and {others} other ships"
    return f"{ships[0]} and {ships[1]}" if others else ships[0].name


def _destinations(ship: Unit) -> list[Place]:
    return [place for place in ship.campaign.places.charted() if place != ship.place]


def _free_to_sail_with(ship: Unit) -> list[Unit]:
    return [other for other in alongside(ship) if isinstance(other.kind, Vessel) and other.is_free and not other.landed]


class Travel(WarOrder):
    key, label, rule, icon = "travel", "Set a course", "W5", "warp"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return isinstance(unit.kind, Vessel)

    @classmethod
    def hindrance(cls, unit: Unit, figures: WarSettings) -> str:
        if landed := unit.landed:
            return f"{unit} cannot leave while {landed[0]} is in a battle"
        if not _destinations(unit):
            return "The chart has no other place to go to"
        if not engines(unit, figures) and not any(engines(ship, figures) for ship in _free_to_sail_with(unit)):
            return f"{unit} needs a tow, and no ship here is free to give one"
        return ""

    def prepare(self) -> None:
        here, own = self.unit.place, engines(self.unit, self.figures)
        assert here
        places = {str(place.pk): place for place in _destinations(self.unit)}

        def worded(place: Place) -> str:
            squares = here.distance_to(place)
            alone = f", {duration(journey_minutes(squares, [own], self.figures))} alone" if own else ""
            return f"{place} ({counted(squares, 'square')}{alone})"

        choices = [(key, worded(places[key])) for key in sorted(places, key=lambda key: here.distance_to(places[key]))]
        self.fields["destination"] = forms.TypedChoiceField(
            choices=choices, coerce=places.get, widget=forms.RadioSelect
        )
        if ships := _free_to_sail_with(self.unit):
            self.fields["company"] = some_of(
                ships, lambda ship: f"{ship} ({self._drive(ship)})", label="In company with"
            )

    def _drive(self, ship: Unit) -> str:
        count = engines(ship, self.figures)
        return f"{count} working {plural(count, 'engine')}" if count else "needs a tow"

    def about(self) -> str:
        return f"{self.unit} ({self._drive(self.unit)}). A fleet keeps its slowest ship’s pace, and cannot turn back."

    def carry_out(self, editor: RosterEditor) -> None:
        here, there = self.unit.place, self.cleaned_data["destination"]
        assert here
        company = list(dict.fromkeys(self.cleaned_data.get("company", ())))
        ships = [self.unit, *company]
        minutes = journey_minutes(
            here.distance_to(there), [engines(ship, self.figures) for ship in ships], self.figures
        )
        editor.begin(self, f"From {here} to {there}", minutes, company=company, destination=there)
        _move(ships, None)
        editor.announce("W5", f"{fleet_name(ships)} left {here} for {there}", self.unit.faction, secret=True)

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        for ship in units:
            editor.record(ship, "W5", f"Arrived at {errand.destination}")
        _move(units, errand.destination)
        editor.announce("W5", f"{fleet_name(units)} arrived at {errand.destination}", errand.faction, secret=True)


def _move(ships: Sequence[Unit], place: Place | None) -> None:
    (Unit.objects.filter(pk__in=[ship.pk for ship in ships]) | Unit.objects.filter(carrier__in=ships)).update(
        place=place
    )
