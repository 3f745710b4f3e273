"""What a commander brings to the muster: so many of each type of unit."""

from typing import Any, ClassVar, Self

import msgspec
from django import forms

from battles.engine import limits
from battles.fields import LineField, field_name
from battles.games import UnitForm
from battles.models import Battle, Campaign, Phase
from ground.rules.setup import unit_table
from ground.rules.tables import SQUADRON, Kind, UnitType
from ground.rules.wording import figure, own_move
from ground.tables.catalogue import units_added_to

MOST_SQUADRONS = 20


def _table_of(battle: Battle) -> dict[str, UnitType]:
    if battle.phase == Phase.MUSTER:
        return unit_table(battle.setup.get("unit", []), [force.get("unit", []) for force in battle.setup["force"]])
    state = battle.load_state()
    return state.units if state else {}


class ForceForm(UnitForm):
    template_name = "ground/battle/force_form.html"
    kinds: ClassVar[tuple[Kind, ...]]

    name = LineField(
        label="Force’s name", max_length=limits.NAME_CHARACTERS, required=False, help_text="Empty for the side’s own."
    )

    def __init__(self, campaign: Campaign, user_id: int | None, *args: Any, battle: Battle | None = None) -> None:
        super().__init__(campaign, user_id, *args)
        self.types: dict[str, UnitType] = {}
        table = _table_of(battle) if battle else {}
        units = [unit for unit in (*table.values(), *units_added_to(table, campaign)) if unit.kind in self.kinds]
        for unit in sorted(units, key=lambda unit: self.kinds.index(unit.kind)):
            key = field_name("count", unit.name, self.types)
            self.types[key] = unit
            flies = unit.kind is Kind.AIR
            figures = f"{unit.kind} · attack {figure(unit.attack)} · range {unit.range} · {unit.hp:,} HP"
            self.fields[key] = forms.IntegerField(
                label=f"{unit.name} squadrons" if flies else unit.name,
                min_value=0,
                max_value=MOST_SQUADRONS if flies else limits.FIGURE,
                required=False,
                help_text=figures + own_move(unit.move),
            )

    @classmethod
    def for_battle(cls, battle: Battle, user_id: int | None, *args: Any) -> Self:
        return cls(battle.thread.campaign, user_id, *args, battle=battle)

    def counts(self) -> list[forms.BoundField]:
        return [self[key] for key in self.types]

    def unit(self) -> dict[str, Any]:
        groups, units = [], []
        for key, unit in self.types.items():
            if count := self.cleaned_data[key]:
                sizes = [SQUADRON] * count if unit.kind is Kind.AIR else [count]
                groups += [{"type": unit.name, "count": size} for size in sizes]
                units.append(msgspec.to_builtins(unit))
        return {"name": self.cleaned_data["name"], "group": groups, "unit": units}


class BoardingPartyForm(ForceForm):
    kinds = (Kind.INFANTRY,)


class ArmyForm(ForceForm):
    kinds = tuple(Kind)

    ship = LineField(label="Ship in orbit", max_length=limits.NAME_CHARACTERS, required=False, help_text="Its name.")
    turbolasers = forms.IntegerField(
        label="Turbolasers",
        min_value=0,
        max_value=limits.FIGURE,
        required=False,
        help_text="Their damage; empty for no ship. Much above 10 wins a battle unaided.",
    )

    def clean(self) -> None:
        if self.cleaned_data.get("ship") and not self.cleaned_data.get("turbolasers"):
            self.add_error("turbolasers", "Give the ship’s turbolaser damage, or leave its name empty.")

    def unit(self) -> dict[str, Any]:
        name, turbolasers = self.cleaned_data["ship"], self.cleaned_data["turbolasers"]
        named = {"name": name} if name else {}
        ships = [{"turbolasers": turbolasers} | named] if turbolasers else []
        return super().unit() | {"ship": ships}
