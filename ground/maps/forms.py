"""Choosing the map for a battle. It is copied into the setup, with the campaign's tables."""

import secrets
from collections.abc import Sequence
from typing import Any, ClassVar

import msgspec
from django import forms

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.protocol import Table
from battles.fields import stalemate_field
from battles.games import OptionsForm
from battles.models import Campaign
from ground.maps.catalogue import Listed, approved_maps, generic_map, stock_maps
from ground.maps.generic import MOST_SEED
from ground.maps.layouts import SDFS, GroundLayout
from ground.tables.catalogue import armoury_of, movement_aboard, unit_types_of

OWN = "scenario"
ON_THE_MAP = ("at", "inside")


class MapOptions(OptionsForm):
    kind: ClassVar[str]
    generics: ClassVar[dict[str, tuple[str, int | None]]]  # each choice's words, and its SDF
    usual_generic: ClassVar[str]

    map = forms.ChoiceField(
        help_text="The first side attacks it, and the second defends. The campaign’s Maps page shows each one."
    )
    seed = forms.IntegerField(
        label="Generic map’s number",
        min_value=0,
        max_value=MOST_SEED,
        required=False,
        help_text="The same number draws the same map. Empty for a new one.",
    )
    stalemate_rounds = stalemate_field("With nothing captured or at a new low, the defender wins.")

    def __init__(self, campaign: Campaign, data: Table | None = None, *, scenario: Table) -> None:
        super().__init__(campaign, data, scenario=scenario)
        approved, stock = (
            [listed for listed in maps if listed.layout.kind == self.kind]
            for maps in (approved_maps(campaign), stock_maps())
        )
        self.maps = {listed.key: listed for listed in approved + stock}
        has_own = not {"terrain", "structure", "rooms"}.isdisjoint(scenario)
        own = [(OWN, scenario.get("map") or "Its own map")] if has_own else []
        groups = {
            "This scenario’s": own,
            "Approved for this campaign": [_choice(listed) for listed in approved],
            "Stock": [_choice(listed) for listed in stock],
            "Generic": [(value, words) for value, (words, _) in self.generics.items()],
        }
        usual = approved[0].key if approved else self.usual_generic
        self.fields["map"] = forms.ChoiceField(
            choices=[group for group in groups.items() if group[1]],
            initial=OWN if own else usual,
            help_text=self.fields["map"].help_text,
            error_messages={"invalid_choice": "That map has been changed or deleted since you chose it."},
        )

    def setup(self, sides: Sequence[str]) -> dict[str, Any]:
        chosen = {"stalemate_rounds": self.cleaned_data["stalemate_rounds"], "named_for_side": True}
        options = {**self.scenario.get("options", {}), **chosen}
        roles = {} if "attacker" in self.scenario else self.roles(sides)
        return {**self.scenario, **roles, **self._map(), **self._tables(), "options": options}

    def roles(self, sides: Sequence[str]) -> dict[str, Any]:
        return {"attacker": sides[0], "defender": sides[1]}

    def _map(self) -> dict[str, Any]:
        value, seed = self.cleaned_data["map"], self.cleaned_data["seed"]
        if value == OWN:
            return {}
        seed = secrets.randbelow(MOST_SEED + 1) if seed is None else seed
        chosen = self.maps.get(value) or generic_map(self.generics[value][1], seed)
        # A scenario's troops stood on its own map, and deploy afresh on this one.
        troops = {field: _unplaced(self.scenario[field]) for field in ("force", "group") if field in self.scenario}
        return {"map": chosen.name, **chosen.layout.setup(armoury_of(self.campaign)), **troops}

    def _tables(self) -> dict[str, Any]:
        """A scenario's own figures come before the campaign's.

        Stock units are copied too, or a force that brought other figures for one would change it for everybody.
        """
        ours = [msgspec.to_builtins(row.built) for row in unit_types_of(self.campaign)]
        units = {unit["name"]: unit for unit in (*ours, *self.scenario.get("unit", ()))}
        return {"unit": list(units.values())}


class GroundOptions(MapOptions):
    kind = "ground"
    generics = {f"generic-{sdf}": (f"A generic garrison, SDF {sdf}", sdf) for sdf in SDFS}
    usual_generic = "generic-2"

    strikes_a_ship = forms.IntegerField(
        label="Strikes for each ship in orbit",
        min_value=1,
        max_value=limits.FIGURE,
        initial=3,
        required=False,
        help_text="In the whole battle. Empty is no limit, as in the original, where it pays to sit and bombard.",
    )

    def __init__(self, campaign: Campaign, data: Table | None = None, *, scenario: Table) -> None:
        super().__init__(campaign, data, scenario=scenario)
        # A scenario that brings a ship was balanced by its own options.
        if any(force.get("ship") for force in (scenario, *scenario.get("force", ()))):
            self.fields["strikes_a_ship"].initial = None

    def setup(self, sides: Sequence[str]) -> dict[str, Any]:
        setup = super().setup(sides)
        return setup | {"options": setup["options"] | {"strikes_a_ship": self.cleaned_data["strikes_a_ship"]}}

    def roles(self, sides: Sequence[str]) -> dict[str, Any]:
        return super().roles(sides) | {"others": list(sides[2:])}

    def _tables(self) -> dict[str, Any]:
        """A scenario's terrain gives up its letters, which no battle needs, and which may be taken here."""
        armoury, ours = self.scenario.get("armoury", {}), armoury_of(self.campaign).terrains
        if "terrain" not in armoury:
            return super()._tables()
        terrain = {
            key: {**figures, "mark": ours[key].mark if key in ours else ""}
            for key, figures in armoury["terrain"].items()
        }
        return super()._tables() | {"armoury": {**armoury, "terrain": terrain}}


class DeckOptions(MapOptions):
    kind = "deck"
    generics = {"generic": ("A generic ship", None)}
    usual_generic = "generic"
    field_order = ["map", "systems"]

    systems = forms.IntegerField(
        label="The target’s systems, in percent",
        min_value=0,
        max_value=100,
        help_text="It can be boarded at 20% or less, and at 0% does not resist.",
    )

    def __init__(self, campaign: Campaign, data: Table | None = None, *, scenario: Table) -> None:
        super().__init__(campaign, data, scenario=scenario)
        self.fields["systems"].initial = scenario.get("systems", 20)

    def setup(self, sides: Sequence[str]) -> dict[str, Any]:
        if len(sides) != 2:
            raise Refusal("D1", "A boarding has two sides: first the boarders, then the defenders")
        return super().setup(sides) | {"systems": self.cleaned_data["systems"]}

    def _tables(self) -> dict[str, Any]:
        return super()._tables() | {"movement": movement_aboard(self.campaign) | self.scenario.get("movement", {})}


def _choice(one: Listed) -> tuple[str, str]:
    return one.key, f"{one.name} (SDF {one.layout.sdf})" if isinstance(one.layout, GroundLayout) else one.name


def _unplaced(troops: Any) -> Any:
    if isinstance(troops, list | tuple):
        return [_unplaced(group) for group in troops]
    if isinstance(troops, dict):
        return {field: _unplaced(value) for field, value in troops.items() if field not in ON_THE_MAP}
    return troops
