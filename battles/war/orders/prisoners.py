"""What becomes of prisoners (W7). To hold them is to do nothing, and to move them is a transfer."""

from collections.abc import Sequence

from battles.engine.wording import counted
from battles.war.hooks import WarOrder, WarSetting
from battles.war.models import Errand, Unit
from battles.war.orders.fields import how_many
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration

CONVERSION_HOURS = WarSetting("conversion_hours", "W7", "Hours to convert prisoners", 72)
CONVERTS = WarSetting("converts", "W7", "Prisoners who come over, unless the GM rules otherwise (%)", 25, most=100)


class Convert(WarOrder):
    key, label, rule, icon = "convert", "Try to convert", "W7", "welcome"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return bool(unit.loyalty_id)

    def about(self) -> str:
        time = duration(60 * self.figures[CONVERSION_HOURS])
        return f"The GM rules how many come over. It is usually {self.figures[CONVERTS]}% of them, after {time}."

    def carry_out(self, editor: RosterEditor) -> None:
        unit, minutes = self.unit, 60 * self.figures[CONVERSION_HOURS]
        summary = f"Converting {unit} ({unit.heads:,})" if unit.heads > 1 else f"Converting {unit}"
        editor.begin(self, summary, minutes, ruled=True, heads=unit.heads * self.figures[CONVERTS] // 100)

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        (unit,) = units
        if not errand.heads:
            editor.record(unit, "W7", "Nobody came over")
            return
        converts = editor.detach(unit, errand.heads, "W7")
        converts.loyalty = None
        editor.hand_over(converts, unit.faction, "W7", f"Came over to {unit.faction}")
        editor.pool(converts, "W7")


class Release(WarOrder):
    key, label, rule, icon = "release", "Release", "W7", "surrender"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return bool(unit.loyalty_id)

    def prepare(self) -> None:
        self.fields["heads"] = how_many(self.unit.heads)

    def about(self) -> str:
        own = self.unit.loyalty
        return f"They go at once to a place that {own} holds. If it holds none they stay here, and so give you away."

    def carry_out(self, editor: RosterEditor) -> None:
        captor, own = self.unit.faction, self.unit.loyalty
        assert own
        freed = editor.detach(self.unit, self.cleaned_data["heads"], "W7")
        # The first by name: the nearest would tell them where they were kept.
        freed.place, freed.carrier = own.places.first() or freed.place, None
        editor.hand_over(freed, own, "W7", f"Released by {captor}")
        editor.announce("W7", f"{captor} releases {counted(freed.heads, 'prisoner')} to {own}", captor)
        editor.pool(freed, "W7")
