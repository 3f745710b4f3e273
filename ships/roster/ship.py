"""What the ships of all three games have in common on a roster."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from battles.engine.errors import FormatError, Refusal
from battles.engine.protocol import Outcome
from battles.games import GAMES, UnitForm
from battles.models import Campaign
from battles.war.hooks import Gauge, Vessel
from battles.war.models import Unit


class Ship(Vessel):
    """Its key is its game's id, and its figures and scars are as a battle file has them."""

    muster_form: ClassVar[type[UnitForm]]
    only_for_a_battle: ClassVar[tuple[str, ...]] = ()  # that form's fields that mean nothing on a roster
    is_taken_on_surrender: ClassVar[bool] = True

    def form(self, campaign: Campaign, data: Any) -> UnitForm:
        form = self.muster_form(campaign, None, data)
        for name in self.only_for_a_battle:
            field = form.fields[name]
            field.disabled, field.required, field.widget = True, False, forms.HiddenInput()
        return form

    def commission(self, unit: Unit, form: UnitForm) -> None:
        left_out = ("name", *self.only_for_a_battle)
        unit.figures = {field: value for field, value in form.unit().items() if field not in left_out}

    def table(self, unit: Unit) -> dict[str, Any]:
        """The ship in a battle file (W8)."""
        return {**unit.figures, "name": unit.name} | ({"scars": unit.scars} if unit.scars else {})

    def stance(self, unit: Unit) -> dict[str, Any]:
        """What it adds to that as it enters a battle."""
        return {}

    def scars_from(self, unit: Unit, outcome: Outcome) -> dict[str, Any]:
        raise NotImplementedError

    def fabric(self, unit: Unit) -> list[Gauge]:
        """All that a repair makes good."""
        raise NotImplementedError

    def gauges(self, unit: Unit) -> list[Gauge]:
        return self.fabric(unit)

    def condition(self, unit: Unit) -> str:
        hurt = [gauge for gauge in self.fabric(unit) if gauge.value < gauge.most]
        return ", ".join(f"{gauge.label.lower()} {gauge.value:,} of {gauge.most:,}" for gauge in hurt) or "undamaged"

    def scars_of(self, unit: Unit, values: Mapping[str, Any]) -> dict[str, Any]:
        """From the values of `amendable`."""
        return dict(values)

    def amend(self, unit: Unit, values: Mapping[str, Any]) -> None:
        unit.scars = self.scars_of(unit, values)
        self.require_sound(unit)  # only scars that the game accepts can be measured
        self.tidy(unit)

    def require_sound(self, unit: Unit) -> None:
        try:
            GAMES[self.key].rules.muster({"ship": [self.table(unit) | {"side": "Any"}]})
        except FormatError as error:
            raise Refusal("W8", str(error)) from None

    def tidy(self, unit: Unit) -> None:
        if all(gauge.value >= gauge.most for gauge in self.fabric(unit)):
            unit.scars = {}
