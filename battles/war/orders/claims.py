"""Taking a place that nobody defends (W4)."""

from collections.abc import Sequence

from battles.war.holding import guardships, is_warship, stronghold_at
from battles.war.hooks import WarOrder, WarSetting, WarSettings
from battles.war.models import Errand, Place, Unit
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration

CLAIM_HOURS = WarSetting("claim_hours", "W4", "Hours to claim a place without a fight", 24)


def _obstacle(ship: Unit, place: Place) -> str:
    """All of this can be seen from the ship (W2)."""
    if not is_warship(ship):
        return f"{ship} has no crew"
    if ship.at_home:
        return f"{ship.faction} already holds {place}"
    if stronghold_at(place):
        return f"{place} has a garrison, which only an assault can take"
    if guardships(place):
        return f"{place.holder} has a ship at {place}, which must be fought first"
    return ""


class Claim(WarOrder):
    key, label, rule, icon = "claim", "Claim this place", "W4", "flag"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return is_warship(unit) and not unit.at_home

    @classmethod
    def hindrance(cls, unit: Unit, figures: WarSettings) -> str:
        assert unit.place
        return _obstacle(unit, unit.place)

    def about(self) -> str:
        time = duration(60 * self.figures[CLAIM_HOURS])
        return (
            f"The GM, who knows who else is there, rules on it. {self.unit.place} is then yours after {time},"
            " unless its holder has a ship or a garrison there by then."
        )

    def carry_out(self, editor: RosterEditor) -> None:
        editor.begin(self, f"Claiming {self.unit.place}", 60 * self.figures[CLAIM_HOURS], ruled=True)

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        (unit,) = units
        assert unit.place
        if obstacle := _obstacle(unit, unit.place):
            editor.record(unit, "W4", f"The claim lapsed: {obstacle}")
        else:
            editor.record(unit, "W4", f"Claimed {unit.place}")
            editor.give_place(unit.place, unit.faction, "W4")
