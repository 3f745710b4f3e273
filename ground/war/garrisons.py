"""Garrisons, their ruins, and rebuilding them (W16)."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.template.loader import render_to_string
from markupsafe import Markup

from battles.engine import limits
from battles.fields import LineField
from battles.models import Campaign
from battles.war.hooks import Gauge, Stronghold, Symbol, WarOrder, WarSetting
from battles.war.models import Errand, Unit
from battles.war.roster_editor import RosterEditor
from battles.war.settings import duration
from ground.maps.forms import GroundOptions
from ground.maps.picture import of_ground
from ground.rules.field_plan import survey
from ground.rules.tables import OBJECTIVES
from ground.tables.catalogue import armoury_of

REBUILDING_HOURS = WarSetting("rebuilding_hours", "W16", "Hours to rebuild, for each 1,000 HP", 12)


class GarrisonForm(GroundOptions):
    field_order = ["name", "map"]
    name = LineField(max_length=limits.NAME_CHARACTERS)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(campaign, data, scenario={})
        del self.fields["stalemate_rounds"], self.fields["strikes_a_ship"]
        self.fields["map"].help_text = "It is copied. Every assault on the garrison is fought over it."

    def figures(self) -> dict[str, Any]:
        return self._map()


def ruins(garrison: Unit) -> list[str]:
    return list(garrison.scars.get("ruined", ()))


def set_ruins(garrison: Unit, names: Sequence[str]) -> None:
    ruined = [site["name"] for site in garrison.figures["structure"] if site["name"] in names]
    garrison.scars = {"ruined": ruined} if ruined else {}


def battlefield(garrison: Unit) -> dict[str, Any]:
    """Its fields in a battle file. With both objectives in ruins, an attacker would win on landing (G14)."""
    sites, ruined = garrison.figures["structure"], ruins(garrison)
    if all(site["name"] in ruined for site in sites if site["type"] in OBJECTIVES):
        sites = [site for site in sites if site["type"] not in OBJECTIVES]
    return {
        **garrison.figures,
        "structure": sites,
        "ruined": [site["name"] for site in sites if site["name"] in ruined],
    }


class Garrison(Stronghold):
    key = "garrison"
    noun = "garrison"
    section = "Garrisons"

    def form(self, campaign: Campaign, data: Any) -> GarrisonForm:
        return GarrisonForm(campaign, data)

    def commission(self, unit: Unit, form: GarrisonForm) -> None:
        unit.figures = form.figures()

    def describe(self, unit: Unit) -> str:
        return f"SDF {unit.figures['sdf']} garrison"

    def symbol(self, unit: Unit) -> Symbol:
        return Symbol("maps.svg", "command-center")

    def gauges(self, unit: Unit) -> list[Gauge]:
        built = len(unit.figures["structure"])
        return [Gauge("Structures", built - len(ruins(unit)), built)]

    def details(self, unit: Unit) -> list[tuple[str, str]]:
        return [("Map", unit.figures["map"]), ("In ruins", ", ".join(ruins(unit)) or "nothing")]

    def picture(self, unit: Unit) -> str:
        armoury = armoury_of(unit.campaign)
        # One that is out of service may have a terrain that has since been deleted.
        plan, _ = survey(unit.figures["terrain"], unit.figures["landing"], unit.figures["structure"], armoury)
        standing = {site.at: site.type for site in plan.sites if site.name not in ruins(unit)}
        layer = of_ground(armoury, plan.terrain, plan.landing, standing)
        return Markup(render_to_string("ground/war/garrison.html", {"layer": layer}))

    def amendable(self, unit: Unit) -> dict[str, forms.Field]:
        choices = [(site["name"], site["name"]) for site in unit.figures["structure"]]
        widget = forms.CheckboxSelectMultiple
        return {
            "ruined": forms.MultipleChoiceField(choices=choices, initial=ruins(unit), required=False, widget=widget)
        }

    def amend(self, unit: Unit, values: Mapping[str, Any]) -> None:
        set_ruins(unit, values["ruined"])


GARRISON = Garrison()


class Rebuild(WarOrder):
    key, label, rule, icon = "rebuild", "Rebuild", "W16", "repair"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return unit.kind is GARRISON and bool(ruins(unit))

    def minutes(self, names: Sequence[str]) -> int:
        kinds = armoury_of(self.unit.campaign).structures
        hp = sum(kinds[site["type"]].hp for site in self.unit.figures["structure"] if site["name"] in names)
        return -(-60 * self.figures[REBUILDING_HOURS] * hp // 1000)

    def prepare(self) -> None:
        choices = [(name, f"{name} ({duration(self.minutes([name]))})") for name in ruins(self.unit)]
        self.fields["structures"] = forms.MultipleChoiceField(
            choices=choices, initial=ruins(self.unit), widget=forms.CheckboxSelectMultiple
        )

    def about(self) -> str:
        return "The times add up, and all are finished together. An assault stops the work."

    def carry_out(self, editor: RosterEditor) -> None:
        names = [name for name in ruins(self.unit) if name in self.cleaned_data["structures"]]
        summary = f"Rebuilding {names[0] if len(names) == 1 else f'{len(names)} structures'}"
        editor.begin(self, summary, self.minutes(names), detail={"structures": names})

    @classmethod
    def finish(cls, editor: RosterEditor, errand: Errand, units: Sequence[Unit]) -> None:
        (garrison,), rebuilt = units, errand.detail["structures"]
        set_ruins(garrison, [name for name in ruins(garrison) if name not in rebuilt])
        editor.record(garrison, "W16", f"Rebuilt: {', '.join(rebuilt)}")
        editor.announce("W16", f"Rebuilding is finished at {garrison}", garrison.faction, secret=True)
