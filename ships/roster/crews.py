"""Making up a power ship's crew (W10)."""

from collections.abc import Sequence

from battles.engine.errors import Refusal
from battles.war.hands import HANDS
from battles.war.hooks import WarOrder, WarSetting, WarSettings
from battles.war.models import Errand, Unit
from battles.war.orders.fields import alongside, how_many, one_of
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration
from ships.roster.ship import Ship

RECRUITING_HOURS = WarSetting("recruiting_hours", "W10", "Hours to recruit a whole crew", 96)


def _has_a_crew(unit: Unit) -> bool:
    return isinstance(unit.kind, Ship) and bool(unit.kind.heads_noun)


def vacancies(unit: Unit) -> int:
    return max(0, unit.figures["crew"] - unit.heads) if _has_a_crew(unit) else 0


def _spare(unit: Unit) -> int:
    """One person must stay behind on a ship (P13)."""
    if unit.kind is HANDS and not unit.loyalty_id:
        return unit.heads
    return max(0, unit.heads - 1) if _has_a_crew(unit) else 0


def _fewest(ship: Unit) -> int:
    """An empty ship needs its minimum crew (P13)."""
    return 1 if ship.heads else min(ship.figures.get("min_crew", 1), vacancies(ship))


def _sources(ship: Unit) -> list[Unit]:
    return [source for source in alongside(ship) if _spare(source) >= max(1, _fewest(ship))]


class TakeOnCrew(WarOrder):
    key, label, rule, icon = "crew", "Take on crew", "W10", "crew"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return bool(vacancies(unit)) and any(map(_spare, alongside(unit)))

    @classmethod
    def hindrance(cls, unit: Unit, figures: WarSettings) -> str:
        if _sources(unit):
            return ""
        return f"{unit} needs a crew of at least {_fewest(unit):,}, and nobody here can spare so many"

    def prepare(self) -> None:
        def worded(source: Unit) -> str:
            return f"{source}{f' aboard {source.carrier}' if source.carrier else ''} ({_spare(source):,} to spare)"

        sources = _sources(self.unit)
        self.fields["source"] = one_of(sources, worded, label="From")
        self.fields["heads"] = how_many(vacancies(self.unit))
        self.fields["heads"].initial = min(vacancies(self.unit), max(map(_spare, sources), default=0))

    def about(self) -> str:
        return f"{self.unit} is {vacancies(self.unit):,} short. They come across at once."

    def carry_out(self, editor: RosterEditor) -> None:
        ship, source, heads = self.unit, self.cleaned_data["source"], self.cleaned_data["heads"]
        if heads > _spare(source):
            raise Refusal("W10", f"{source} can spare {_spare(source):,}, not {heads:,}")
        if heads < _fewest(ship):
            raise Refusal("W10", f"{ship} needs a crew of at least {_fewest(ship):,}, not {heads:,}")
        editor.take_from(source, heads, "W10", f"Sent {heads:,} to crew {ship}")
        editor.record(ship, "W10", f"Took on {heads:,} crew from {source}", heads=heads)


class Recruit(WarOrder):
    key, label, rule, icon = "recruit", "Recruit", "W10", "plus"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return bool(vacancies(unit)) and unit.at_home

    def minutes(self) -> int:
        return int(-(-60 * self.figures[RECRUITING_HOURS] * vacancies(self.unit) // self.unit.figures["crew"]))

    def about(self) -> str:
        return f"It takes {duration(self.minutes())} to find {vacancies(self.unit):,}, and the ship must wait for them."

    def carry_out(self, editor: RosterEditor) -> None:
        editor.begin(self, "Recruiting", self.minutes(), detail={"recruits": vacancies(self.unit)})

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        (ship,) = units
        recruits = min(errand.detail["recruits"], vacancies(ship))
        editor.record(ship, "W10", f"Took on {recruits:,} recruits", heads=recruits)
