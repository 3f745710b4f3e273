"""Making a ship whole (W10)."""

from collections.abc import Sequence

from battles.war.hooks import WarOrder, WarSetting
from battles.war.models import Errand, Unit
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration
from ships.roster.ship import Ship

REPAIR_HOURS = WarSetting("repair_hours", "W10", "Hours to repair a ship that is all damage", 120)


class Repair(WarOrder):
    key, label, rule, icon = "repair", "Repair", "W10", "repair"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return isinstance(unit.kind, Ship) and bool(unit.scars)

    def minutes(self) -> int:
        assert isinstance(self.unit.kind, Ship)
        fabric = self.unit.kind.fabric(self.unit)
        missing, whole = sum(gauge.most - gauge.value for gauge in fabric), sum(gauge.most for gauge in fabric)
        return -(-60 * self.figures[REPAIR_HOURS] * missing // whole)

    def about(self) -> str:
        ruling = "" if self.unit.at_home else f" {self.unit.place} is not yours, so a GM must allow it first."
        return f"It takes {duration(self.minutes())}, in which {self.unit} can neither travel nor fight.{ruling}"

    def carry_out(self, editor: RosterEditor) -> None:
        home = self.unit.at_home
        editor.begin(self, "Repairs" if home else "Repairs away from home", self.minutes(), ruled=not home)

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        (ship,) = units
        ship.scars = {}
        editor.record(ship, "W10", "Repaired and rearmed")
        editor.announce("W10", f"{ship} is repaired", ship.faction, secret=True)
