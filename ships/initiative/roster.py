from typing import Any

from django import forms

from battles.engine.protocol import Outcome
from battles.war.hooks import Gauge, Symbol, WarSetting, WarSettings
from battles.war.models import Unit
from battles.war.results import number, words
from ships.initiative.armoury import armoury_of
from ships.initiative.forms import ShipForm
from ships.roster.ship import Ship
from ships.rules.initiative import state
from ships.rules.initiative.figures import DRIVE
from ships.rules.initiative.muster import assemble

DRIVE_ENGINES = WarSetting("drive_engines", "W9", "An initiative ship’s engines, with its drive", 2, least=1, most=100)


class InitiativeShip(Ship):
    key = "initiative"
    noun = "initiative ship"
    muster_form = ShipForm

    def built(self, unit: Unit) -> state.Ship:
        (ship,) = assemble({"ship": [self.table(unit) | {"side": "Any"}]}).ships.values()
        return ship

    def describe(self, unit: Unit) -> str:
        return str(unit.figures["class_name"])

    def symbol(self, unit: Unit) -> Symbol:
        return Symbol("initiative.svg", unit.figures["outline"], is_outline=True)

    def is_stealthy(self, unit: Unit) -> bool:
        return bool(unit.figures.get("stealth"))

    def fabric(self, unit: Unit) -> list[Gauge]:
        ship = self.built(unit)
        gauges = [
            Gauge("Hull", ship.hull, ship.figures.hull),
            Gauge("Subsystems", len(ship.working), len(ship.figures.subsystems), "power"),
            Gauge("Missiles", ship.missiles, ship.figures.missiles, "battery"),
        ]
        return [gauge for gauge in gauges if gauge.most]

    def details(self, unit: Unit) -> list[tuple[str, str]]:
        disabled = self.built(unit).disabled
        if not disabled:
            return []
        armoury = armoury_of(unit.campaign)
        return [("Disabled", ", ".join(armoury.subsystem(key).name for key in disabled))]

    def engines(self, unit: Unit, figures: WarSettings) -> int:
        return figures[DRIVE_ENGINES] if DRIVE in self.built(unit).working else 0

    def scars_from(self, unit: Unit, outcome: Outcome) -> dict[str, Any]:
        return {fact: number(outcome, fact) for fact in ("hull", "missiles")} | {"disabled": words(outcome, "disabled")}

    def amendable(self, unit: Unit) -> dict[str, forms.Field]:
        ship, armoury = self.built(unit), armoury_of(unit.campaign)
        return {
            "hull": forms.IntegerField(min_value=1, max_value=ship.figures.hull, initial=ship.hull),
            "missiles": forms.IntegerField(min_value=0, max_value=ship.figures.missiles, initial=ship.missiles),
            "disabled": forms.MultipleChoiceField(
                choices=[(key, armoury.subsystem(key).name) for key in ship.figures.subsystems],
                initial=list(ship.disabled),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
        }
