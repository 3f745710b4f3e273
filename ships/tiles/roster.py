from collections.abc import Mapping
from typing import Any

from django import forms
from django.template.loader import render_to_string
from markupsafe import Markup

from battles.engine import limits
from battles.engine.protocol import Outcome
from battles.fields import LineField
from battles.games import UnitForm
from battles.war.hooks import Gauge, Symbol, WarSettings
from battles.war.models import Unit
from battles.war.results import words
from ships.roster.ship import Ship
from ships.rules.tiles import parts, state
from ships.rules.tiles.design import read_design
from ships.rules.tiles.grid import Side
from ships.shipyard.picture import TILE, box, thumbnail
from ships.tiles.forms import ShipForm

CELLS = ("lost", "dented")


class TileShip(Ship):
    """Its wing is kept as a number, so that its fighters' names follow its own."""

    key = "tiles"
    noun = "tile ship"
    muster_form = ShipForm
    only_for_a_battle = ("facing", "share")

    def commission(self, unit: Unit, form: UnitForm) -> None:
        table = form.unit()
        wing = table["fighters"]
        unit.figures = {"design": table["design"], "wing": len(wing), "fighter": wing[0]["design"] if wing else ""}
        unit.figures |= _art(table)

    def table(self, unit: Unit) -> dict[str, Any]:
        stem, design = unit.name[: limits.NAME_CHARACTERS - len(" wing 12")], unit.figures["fighter"]
        wing = [{"name": f"{stem} wing {number + 1}", "design": design} for number in range(_wing(unit))]
        scars = {kind: unit.scars[kind] for kind in CELLS if unit.scars.get(kind)}
        table = {"name": unit.name, "design": unit.figures["design"], **_art(unit.figures), "fighters": wing}
        return table | ({"scars": scars} if scars else {})

    def built(self, unit: Unit) -> state.Ship:
        text = unit.figures["design"]
        lost, dented = (frozenset(read_design(text).cells[name] for name in unit.scars.get(kind, ())) for kind in CELLS)
        return state.Ship(id="", name=unit.name, side="", text=text, facing=Side.BOW, lost=lost, dented=dented)

    def describe(self, unit: Unit) -> str:
        return read_design(unit.figures["design"]).class_name

    def symbol(self, unit: Unit) -> Symbol:
        return Symbol("war.svg", "tiles")

    def picture(self, unit: Unit) -> str:
        ship = self.built(unit)
        marks = [(column * TILE, row * TILE, (row, column) in ship.lost) for row, column in ship.lost | ship.dented]
        drawn = {"drawing": thumbnail(ship.design), "box": box(ship.design, margin=0), "marks": sorted(marks)}
        return Markup(render_to_string("ships/roster/tiles.html", drawn))

    def fabric(self, unit: Unit) -> list[Gauge]:
        ship = self.built(unit)
        armor = [cell for cell in ship.design.of(parts.ARMOR) if cell not in ship.lost]
        gauges = [
            Gauge("Tiles", ship.tiles, len(ship.design.tiles)),
            Gauge("Sound armor", len(armor) - len(ship.dented), len(armor), "shields"),
            Gauge("Fighters", _wing(unit), unit.figures["wing"], "battery"),
        ]
        return [gauge for gauge in gauges if gauge.most]

    def details(self, unit: Unit) -> list[tuple[str, str]]:
        return [(kind.capitalize(), ", ".join(unit.scars[kind])) for kind in CELLS if unit.scars.get(kind)]

    def engines(self, unit: Unit, figures: WarSettings) -> int:
        return len(self.built(unit).working(parts.ENGINE))

    def scars_from(self, unit: Unit, outcome: Outcome) -> dict[str, Any]:
        return {kind: words(outcome, kind) for kind in CELLS} | {"wing": len(words(outcome, "fighters"))}

    def amendable(self, unit: Unit) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            kind: LineField(label=label, required=False, max_length=8000, initial=" ".join(unit.scars.get(kind, ())))
            for kind, label in zip(CELLS, ("Lost tiles", "Dented armor"), strict=True)
        }
        if most := unit.figures["wing"]:
            fields["wing"] = forms.IntegerField(label="Fighters", min_value=0, max_value=most, initial=_wing(unit))
        return fields

    def scars_of(self, unit: Unit, values: Mapping[str, Any]) -> dict[str, Any]:
        cells = {kind: sorted(set(values[kind].upper().replace(",", " ").split())) for kind in CELLS}
        return cells | {"wing": values.get("wing", 0)}


def _wing(unit: Unit) -> int:
    return int(unit.scars.get("wing", unit.figures["wing"]))


def _art(fields: Mapping[str, Any]) -> dict[str, str]:
    return {"art": fields["art"]} if "art" in fields else {}
