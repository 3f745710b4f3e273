from collections.abc import Sequence
from typing import Any

from django import forms

from battles.engine import limits
from battles.fields import LineField, stalemate_field
from battles.games import OptionsForm, UnitForm
from battles.models import Campaign, Colour
from ships.initiative.armoury import armoury_of
from ships.initiative.classes.catalogue import CLASSES, headline, table_of

# However the sides share them out, no side can then learn from a full battle how many ships the others have.
MOST_A_SIDE = limits.UNITS // len(Colour)


class HouseRules(OptionsForm):
    missile_speed = forms.TypedChoiceField(
        coerce=int,
        initial=1,
        choices=[(1, "1 square a round, as in the original"), *((n, f"{n} squares a round") for n in (2, 3, 4))],
        help_text="Faster missiles make a shorter game.",
    )
    surprise = forms.ChoiceField(
        label="Surprise round",
        choices=[("always", "Whenever any ship is aware"), ("mixed", "Only when some ships are aware, and some not")],
        help_text="The original gives both.",
    )
    ships_a_side = forms.IntegerField(
        label="Most ships a side",
        min_value=1,
        max_value=MOST_A_SIDE,
        initial=4,
        help_text="The sides muster unseen by each other, so this keeps it fair.",
    )
    stalemate_rounds = stalemate_field("With no ship at a new low of hull.")

    def setup(self, sides: Sequence[str]) -> dict[str, Any]:
        return super().setup(sides) | {"sides": list(sides)}


class ShipForm(UnitForm):
    name = LineField(label="Ship’s name", max_length=limits.NAME_CHARACTERS)

    def __init__(self, campaign: Campaign, user_id: int | None, *args: Any) -> None:
        super().__init__(campaign, user_id, *args)
        armoury = armoury_of(campaign)
        self.classes = {ship_class.name: ship_class for ship_class in CLASSES.of(campaign)}
        headlines = {name: headline(ship_class.built, armoury) for name, ship_class in self.classes.items()}
        choices = [(name, f"{name} ({words})") for name, words in headlines.items()]
        self.fields["ship_class"] = forms.ChoiceField(
            label="Class", choices=choices, help_text="The referee places it near your side’s station."
        )

    def unit(self) -> dict[str, Any]:
        return {"name": self.cleaned_data["name"], **table_of(self.classes[self.cleaned_data["ship_class"]])}
