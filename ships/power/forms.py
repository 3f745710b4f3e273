from typing import Any

from django import forms

from battles.engine import limits
from battles.fields import LineField, stalemate_field
from battles.games import OptionsForm, UnitForm
from battles.models import Campaign
from ships.power.classes.catalogue import CLASSES, headline, table_of

# Every shot is rolled and stored with the battle locked, and on SQLite that lock is the whole site's.
SHOT_LIMIT = 5_000


class HouseRules(OptionsForm):
    pacing = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="sealed",
        choices=[
            ("sealed", "Sealed rounds: each ship posts in secret, and then all fire at once. Fair at any size."),
            ("rounds", "Open rounds: each post takes effect at once, which favours whoever posts first."),
            ("clock", "The clock: post at any time; a quarter of your power comes back each quarter hour."),
        ],
    )
    aimed_shots = forms.BooleanField(
        required=False, initial=True, help_text="A beam or bolt can be aimed at a system, to cripple a ship (P24)."
    )
    slow_restarts = forms.BooleanField(
        required=False, initial=True, help_text="A restarted system works from the next turn, so aim pays (P25)."
    )
    transporter_hull = forms.IntegerField(
        label="Board by transporter at (% of hull)",
        min_value=0,
        max_value=100,
        initial=50,
        required=False,
        help_text="Empty is at any time, as in the original, where a ship can be lost with its shields (P26).",
    )
    step_minutes = forms.IntegerField(
        label="Minutes a quarter", min_value=1, max_value=10_080, initial=15, help_text="Raise it for a slower clock."
    )
    repair_cap = forms.IntegerField(
        label="Repair cap (%)",
        min_value=0,
        max_value=100,
        initial=25,
        required=False,
        help_text="Of main power, each turn. Empty is no cap, as in the original, where two repairers can stall.",
    )
    repairs = forms.ChoiceField(
        label="System repairs",
        choices=[("table", "2 points a power; restart for 5"), ("prose", "5 points a power; restart for 10")],
        help_text="The original gives both.",
    )
    accuracy = forms.ChoiceField(choices=[("dice", "Roll a d20 for each shot"), ("always", "Every shot hits")])
    stalemate_rounds = stalemate_field("With no capture and no new hull damage.")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("transporter_hull") is None:
            self.cleaned_data["transporter_hull"] = 100
        return {**self.cleaned_data, "shot_limit": SHOT_LIMIT}


class ShipForm(UnitForm):
    name = LineField(label="Ship’s name", max_length=limits.NAME_CHARACTERS)
    enter_raised = forms.BooleanField(
        label="Enter with shields up", required=False, initial=True, help_text="Paid from your opening power."
    )

    def __init__(self, campaign: Campaign, user_id: int | None, *args: Any) -> None:
        super().__init__(campaign, user_id, *args)
        self.classes = {ship_class.name: ship_class for ship_class in CLASSES.of(campaign)}
        choices = [(name, f"{name} ({headline(ship_class.built)})") for name, ship_class in self.classes.items()]
        self.fields["ship_class"] = forms.ChoiceField(label="Class", choices=choices)
        self.order_fields(["name", "ship_class"])

    def unit(self) -> dict[str, Any]:
        ship_class = self.classes[self.cleaned_data["ship_class"]]
        return {
            "name": self.cleaned_data["name"],
            **table_of(ship_class),
            "enter_raised": self.cleaned_data["enter_raised"],
        }
