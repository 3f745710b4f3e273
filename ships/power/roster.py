from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import capfirst

from battles.engine.protocol import Outcome
from battles.games import UnitForm
from battles.war.hooks import Gauge, Symbol, WarSetting, WarSettings
from battles.war.models import Unit
from battles.war.results import number
from ships.power.classes.catalogue import armoury_of
from ships.power.classes.outlines import drawn
from ships.power.forms import ShipForm
from ships.roster.ship import Ship
from ships.rules.power import state
from ships.rules.power.armoury import Armoury
from ships.rules.power.figures import ENGINES, SYSTEMS
from ships.rules.power.muster import assemble

POWER_ENGINES = WarSetting("power_engines", "W9", "A power ship’s engines, when undamaged", 2, least=1, most=100)


class PowerShip(Ship):
    key = "power"
    noun = "power ship"
    heads_noun = "crew"
    muster_form = ShipForm
    only_for_a_battle = ("enter_raised",)
    is_taken_on_surrender = False  # the winner must go and take it (P15)

    def commission(self, unit: Unit, form: UnitForm) -> None:
        super().commission(unit, form)
        unit.heads = self.complement(unit)

    def complement(self, unit: Unit) -> int:
        return int(unit.figures["crew"])

    def table(self, unit: Unit) -> dict[str, Any]:
        scars = unit.scars | ({} if unit.heads == unit.figures["crew"] else {"crew": unit.heads})
        return {**unit.figures, "name": unit.name} | ({"scars": scars} if scars else {})

    def stance(self, unit: Unit) -> dict[str, Any]:
        """Shields up, if it can pay for them (P2)."""
        figures = self.built(unit).figures
        return {"enter_raised": self.armoury(unit).raising_cost(figures) <= figures.power}

    def armoury(self, unit: Unit) -> Armoury:
        """The campaign's, with any kind that the ship was built with and that has since been deleted."""
        return armoury_of(unit.campaign).adding(unit.figures.get("armoury", {}), unit.name)

    def built(self, unit: Unit) -> state.Ship:
        (ship,) = assemble({"ship": [self.table(unit) | {"side": "Any"}]}).battle.ships.values()
        return ship

    def describe(self, unit: Unit) -> str:
        return str(unit.figures["class_name"])

    def symbol(self, unit: Unit) -> Symbol:
        return Symbol("ships.svg", drawn(unit.figures["outline"]), is_outline=True)

    def fabric(self, unit: Unit) -> list[Gauge]:
        ship = self.built(unit)
        systems = Gauge("Systems", sum(ship.systems.values()), len(SYSTEMS) * ship.figures.system_hp, "power")
        return [Gauge("Hull", ship.hull, ship.figures.hull), systems]

    def gauges(self, unit: Unit) -> list[Gauge]:
        return [*self.fabric(unit), Gauge("Crew", unit.heads, unit.figures["crew"], "crew")]

    def details(self, unit: Unit) -> list[tuple[str, str]]:
        ship, name_of = self.built(unit), armoury_of(unit.campaign).name_of
        return [(capfirst(name_of(key)), f"{hp:,} of {ship.figures.system_hp:,}") for key, hp in ship.systems.items()]

    def engines(self, unit: Unit, figures: WarSettings) -> int:
        ship = self.built(unit)
        return -(-figures[POWER_ENGINES] * ship.systems[ENGINES] // ship.figures.system_hp) if unit.heads else 0

    def can_fight(self, unit: Unit) -> bool:
        return unit.heads > 0

    def scars_from(self, unit: Unit, outcome: Outcome) -> dict[str, Any]:
        unit.figures["borg"] = outcome.facts["borg"] or None  # a prize is Borg no longer (P14)
        systems = {system: number(outcome, f"system.{system}") for system in SYSTEMS}
        return {"hull": number(outcome, "hull"), "systems": systems}

    def amendable(self, unit: Unit) -> dict[str, forms.Field]:
        ship = self.built(unit)
        return {"hull": forms.IntegerField(min_value=1, max_value=ship.figures.hull, initial=ship.hull)} | {
            system: forms.IntegerField(min_value=0, max_value=ship.figures.system_hp, initial=hp)
            for system, hp in ship.systems.items()
        }

    def scars_of(self, unit: Unit, values: Mapping[str, Any]) -> dict[str, Any]:
        return {"hull": values["hull"], "systems": {system: values[system] for system in SYSTEMS}}
