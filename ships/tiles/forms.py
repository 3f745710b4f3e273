from itertools import groupby
from typing import Any

from django import forms

from battles.engine import limits
from battles.fields import LineField, stalemate_field
from battles.games import OptionsForm, UnitForm
from battles.models import Campaign
from ships.rules.tiles.grid import Side
from ships.rules.tiles.parts import FIGHTER
from ships.rules.tiles.survey import USUAL_ARMOR_DEPTH
from ships.shipyard.art import art_for_battle
from ships.shipyard.catalogue import Listed, designs_in

MOST_FIGHTERS = 12


class HouseRules(OptionsForm):
    rebuilds = forms.ChoiceField(
        label="Repairs",
        widget=forms.RadioSelect,
        initial="once",
        choices=[
            ("once", "Each tile can be rebuilt once, so that battles end."),
            ("unlimited", "Any number of times, as in the original."),
        ],
    )
    skill_floor = forms.IntegerField(
        label="Least skill",
        min_value=1,
        max_value=10,
        initial=4,
        help_text="An officer with less rises to this, and keeps it. The original has 1.",
    )
    tile_budget = forms.IntegerField(
        label="Most tiles a side", min_value=4, max_value=limits.FIGURE, required=False, help_text="Empty for no limit."
    )
    armor_depth = forms.IntegerField(
        label="Most armor in front of a weapon",
        min_value=1,
        max_value=limits.FIGURE,
        initial=USUAL_ARMOR_DEPTH,
        required=False,
        help_text="It bars a thin ship that is nearly all armor. Empty for no limit, as in the original.",
    )
    stalemate_rounds = stalemate_field("With no ship at a new low of tiles.")


class ShipForm(UnitForm):
    name = LineField(label="Ship’s name", max_length=limits.NAME_CHARACTERS)
    facing = forms.ChoiceField(label="Side shown at the start", choices=[(side, side.capitalize()) for side in Side])
    fighters = forms.IntegerField(
        min_value=0, max_value=MOST_FIGHTERS, required=False, help_text="Empty gives a stock carrier its usual wing."
    )
    share = forms.BooleanField(
        label="Leave the other five seats for other players", required=False, help_text="You are the captain."
    )

    def __init__(self, campaign: Campaign, user_id: int | None, *args: Any) -> None:
        super().__init__(campaign, user_id, *args)
        self.campaign = campaign
        listed = designs_in(campaign, user_id)
        self.designs = {other.value: other for other in listed}
        small = [other for other in listed if other.design.class_name == FIGHTER]
        first_ship = next(other.value for other in listed if other not in small)
        self.fields["design"] = forms.ChoiceField(choices=_grouped(listed), initial=first_ship)
        if campaign.vets_designs:
            self.fields["design"].help_text = "Here a GM approves your own designs first: see “Designs”."
        self.fields["fighter"] = forms.ChoiceField(label="Fighters’ design", choices=_grouped(small))
        self.order_fields(["name", "design", "facing", "fighters", "fighter"])

    def first_seat_only(self) -> bool:
        return bool(self.cleaned_data["share"])

    def unit(self) -> dict[str, Any]:
        chosen, name = self.designs[self.cleaned_data["design"]], self.cleaned_data["name"]
        wing = chosen.fighters if self.cleaned_data["fighters"] is None else self.cleaned_data["fighters"]
        fighter = self._built_to(self.designs[self.cleaned_data["fighter"]])
        stem = name[: limits.NAME_CHARACTERS - len(" wing 12")]
        fighters = [{"name": f"{stem} wing {number}", **fighter} for number in range(1, wing + 1)]
        return {"name": name, **self._built_to(chosen), "facing": self.cleaned_data["facing"], "fighters": fighters}

    def _built_to(self, listed: Listed) -> dict[str, str]:
        return {"design": listed.design.text, **art_for_battle(self.campaign, listed)}


def _grouped(listed: list[Listed]) -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (
            group,
            [
                (listed.value, f"{listed.name} ({listed.design.class_name}, {len(listed.design.tiles)} tiles)")
                for listed in designs
            ],
        )
        for group, designs in groupby(listed, lambda design: design.group)
    ]
