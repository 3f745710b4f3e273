"""Troops on a roster, aboard ship, and in a space battle (W13, W17)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django import forms

from battles.engine import limits
from battles.fields import LineField
from battles.models import Campaign, Faction
from battles.war import hooks
from battles.war.models import Posting, Unit
from battles.war.mustering import MusterContext
from battles.war.results import Aftermath, number
from battles.war.settings import shares
from ground.battle.plot import ICONS
from ground.boarding import kits
from ground.rules.tables import Kind
from ground.tables.catalogue import unit_types_of
from ground.war.conversions import VEHICLE_BERTHS, berths, turbolasers

Spot = tuple[str, bool]  # a ship's id in a battle, and whether as captives


class TroopsForm(forms.Form):
    name = LineField(max_length=limits.NAME_CHARACTERS, help_text="Such as “First Marines”. It names them in battle.")
    heads = forms.IntegerField(label="How many", min_value=1, max_value=limits.FIGURE)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        types = {row.name: row.built for row in unit_types_of(campaign)}
        choices = [(name, f"{name} ({unit_type.kind})") for name, unit_type in types.items()]
        self.fields["type"] = forms.TypedChoiceField(choices=choices, coerce=types.get)
        self.order_fields(["name", "type"])


class Troops(hooks.Passenger):
    """So many of one type, whose figures are copied in case the GM deletes it."""

    key = "troops"
    noun = "troops"
    section = "Troops"
    heads_noun = "troops"

    def form(self, campaign: Campaign, data: Any) -> TroopsForm:
        return TroopsForm(campaign, data)

    def commission(self, unit: Unit, form: TroopsForm) -> None:
        unit.figures, unit.heads = msgspec.to_builtins(form.cleaned_data["type"]), form.cleaned_data["heads"]

    def describe(self, unit: Unit) -> str:
        return str(unit.figures["name"])

    def symbol(self, unit: Unit) -> hooks.Symbol:
        return hooks.Symbol("ground.svg", ICONS.get(unit.figures["name"], unit.figures["kind"]))

    def room(self, unit: Unit, carrier: Unit, figures: hooks.WarSettings) -> int:
        size = _size(unit, figures)
        if unit.loyalty_id or not size:
            return unit.heads
        free = berths(carrier, figures) - berths_taken(carrier, figures, besides=unit)
        return max(0, free) // size

    def aboard(self, carrier: Unit, figures: hooks.WarSettings) -> list[tuple[str, str]]:
        taken = f"{berths_taken(carrier, figures):,} of {berths(carrier, figures):,} taken"
        return [("Berths", taken), ("Turbolasers", str(turbolasers(carrier, figures) or "none"))]

    def embark(self, context: MusterContext, units: Sequence[Unit], table: dict[str, Any]) -> dict[Unit, int]:
        infantry = {unit: unit.heads for unit in units if unit.figures["kind"] == Kind.INFANTRY}
        counts = Counter[str]()
        for unit, heads in infantry.items():
            counts[unit.figures["name"]] += heads
        if counts:
            table["troops"] = dict(counts)
            kits.pack(context.locked.battle, [unit.figures for unit in infantry])
        return infantry

    def disembark(self, aftermath: Aftermath, postings: Sequence[Posting]) -> None:
        """A battle counts by side and type, and troops can change ship. Each ship's own are looked for there first."""
        alike: dict[tuple[str, str], dict[Posting, int]] = {}
        for posting in postings:
            alike.setdefault((posting.side, posting.unit.figures["name"]), {})[posting] = posting.heads
        for (side, type_name), missing in alike.items():
            spots, found = _survivors(aftermath, side, type_name), {unit_type: Counter[Spot]() for unit_type in missing}
            for at_home in (True, False):
                for spot in spots:
                    likely = {
                        unit_type: count
                        for unit_type, count in missing.items()
                        if (unit_type.piece == spot[0]) == at_home
                    }
                    for posting, count in shares(spots[spot], likely).items():
                        found[posting][spot] += count
                        missing[posting] -= count
                        spots[spot] -= count
            for posting, dead in missing.items():
                _regroup(aftermath, Unit.objects.get(pk=posting.unit_id), dead, +found[posting])


TROOPS = Troops()


def berths_taken(carrier: Unit, figures: hooks.WarSettings, besides: Unit | None = None) -> int:
    aboard = carrier.cargo.filter(kind_key=TROOPS.key, loyalty=None)
    return sum(troops.heads * _size(troops, figures) for troops in aboard if troops != besides)


def _size(unit: Unit, figures: hooks.WarSettings) -> int:
    return 1 if unit.figures["kind"] == Kind.INFANTRY else figures[VEHICLE_BERTHS]


def _side_aboard(aftermath: Aftermath, piece: str) -> str:
    """Whose the free troops on a ship are. A derelict's are those of the side that it last had."""
    outcome = aftermath.outcomes[piece]
    mustered = (posting.side for posting in aftermath.postings if posting.piece == piece)
    return str(outcome.holder or outcome.facts.get("captor") or outcome.facts.get("side") or next(mustered, ""))


def _survivors(aftermath: Aftermath, side: str, type_name: str) -> Counter[Spot]:
    spots = Counter[Spot]()
    for piece, outcome in aftermath.outcomes.items():
        is_ours = _side_aboard(aftermath, piece) == side
        spots[piece, False] = number(outcome, f"troops.{type_name}") if is_ours else 0
        spots[piece, True] = number(outcome, f"captives.{side}.{type_name}")
    return +spots


def _regroup(aftermath: Aftermath, unit: Unit, dead: int, found: Mapping[Spot, int]) -> None:
    editor, place = aftermath.editor, aftermath.engagement.place
    if not found:
        editor.lose(unit, "W17", f"Lost to the last in the battle at {place}")
        return
    editor.record(
        unit, "W17", f"Aboard ship in the battle at {place}: {f'{dead:,}' if dead else 'none'} fell", heads=-dead
    )
    # The last party keeps the unit's name, so it is the largest that is still free.
    for (piece, captive), heads in sorted(found.items(), key=lambda item: (not item[0][1], item[1])):
        keeper: Faction | None = aftermath.faction(_side_aboard(aftermath, piece)) if captive else None
        aftermath.put_aboard(editor.detach(unit, heads, "W17"), aftermath.vessel(piece), keeper, "W17")
