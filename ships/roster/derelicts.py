"""Docking with a derelict (W11, P15)."""

from collections.abc import Sequence

from django.db.models import QuerySet

from battles.war.hooks import WarOrder, WarSetting
from battles.war.models import Errand, Unit
from battles.war.orders.fields import one_of
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration
from ships.roster.ship import Ship

DOCKING_HOURS = WarSetting("docking_hours", "W11", "Hours to secure a derelict", 6)


def _derelicts(ship: Unit) -> QuerySet[Unit]:
    return Unit.objects.filter(place=ship.place, faction=None, fate=Unit.Fate.SERVING)


class Dock(WarOrder):
    key, label, rule, icon = "dock", "Dock with a derelict", "W11", "dock"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return isinstance(unit.kind, Ship) and unit.kind.can_fight(unit) and _derelicts(unit).exists()

    def prepare(self) -> None:
        hulks = _derelicts(self.unit)
        self.fields["derelict"] = one_of(hulks, lambda one: f"{one} ({one.kind.describe(one)})", label="Derelict")

    def about(self) -> str:
        time = duration(60 * self.figures[DOCKING_HOURS])
        return f"The GM rules whether anything stands in the way. If not, it is yours after {time}."

    def carry_out(self, editor: RosterEditor) -> None:
        hulk, minutes = self.cleaned_data["derelict"], 60 * self.figures[DOCKING_HOURS]
        editor.begin(self, f"Docking with {hulk}", minutes, ruled=True, detail={"derelict": hulk.pk})

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        (ship,) = units
        if (hulk := _derelicts(ship).filter(pk=errand.detail["derelict"]).first()) is None:
            editor.record(ship, "W11", f"{errand}: it has gone")
            return
        if hulk.figures.get("borg") == "assimilated":
            hulk.figures["borg"] = None  # as with a prize (P14)
        editor.hand_over(hulk, ship.faction, "W11", f"Recovered by {ship.faction}")
        editor.record(ship, "W11", f"Docked with {hulk}, and secured it")
        editor.announce("W11", f"{ship.faction} recovers the derelict {hulk}", ship.faction, secret=not hulk.known)
