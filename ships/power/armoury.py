"""The tables of power combat that a campaign may change."""

from functools import partial
from typing import Any

from django import forms

from battles.engine import limits
from battles.engine.armoury import NAME_CHARACTERS
from battles.fields import LineField
from battles.games import ArmouryTable
from battles.models import Campaign
from ships.rules.power import armoury


def _figure(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=limits.FIGURE, **options)


def _chance(initial: int) -> forms.TypedChoiceField:
    choices = [(roll, f"{5 * roll}% ({roll} or less)") for roll in range(20, 0, -1)]
    return forms.TypedChoiceField(label="Chance to hit", choices=choices, coerce=int, initial=initial)


class KindForm(forms.Form):
    name = LineField(max_length=NAME_CHARACTERS)


class TorpedoForm(KindForm):
    noun = forms.RegexField(
        r"\A[^\W\d_]+\Z",
        label="It is a",
        max_length=20,
        initial="torpedo",
        strip=True,
        help_text="One word, such as missile. Reports put it after the name.",
    )
    damage = _figure("Damage")
    power = _figure("Power")
    hits_on = _chance(14)


class EmitterForm(KindForm):
    damage = _figure("Damage", initial=2)
    power = _figure("For each (power)", initial=1, help_text="A class says how much damage one shot can do.")
    hits_on = _chance(17)
    rapid = forms.BooleanField(
        required=False, help_text="It fires as often as there is power, as a bolt does, and not once a turn."
    )


class ShieldForm(KindForm):
    raising_percent = forms.FloatField(label="Power to raise (% of strength)", min_value=0, max_value=100, initial=7.5)
    repair_power = _figure("Power to repair a point", initial=1)


class RepairForm(KindForm):
    points = _figure("Points")
    power = _figure("Power")


class SystemForm(KindForm):
    plural = forms.BooleanField(required=False, help_text="As in “its engines are destroyed”.")


def _classes_with(table: str, campaign: Campaign, key: str) -> list[str]:
    return [ship_class.name for ship_class in campaign.ship_classes.all() if key in ship_class.built.kinds()[table]]


TABLES = (
    ArmouryTable(
        key="torpedo",
        title="Torpedoes",
        about="Each tube fires one a turn. At warp the chance to hit is halved.",
        rule="P6",
        kinds=armoury.TORPEDOES,
        form=TorpedoForm,
        is_named_in_orders=True,
        users=partial(_classes_with, "torpedo"),
    ),
    ArmouryTable(
        key="emitter",
        title="Emitters",
        about="A class can have three batteries, each of its own kind.",
        rule="P4",
        kinds=armoury.EMITTER_KINDS,
        form=EmitterForm,
        is_named_in_orders=True,
        users=partial(_classes_with, "emitter"),
    ),
    ArmouryTable(
        key="shield",
        title="Shields",
        about="What each kind costs to raise, and to repair.",
        rule="P2",
        kinds=armoury.SHIELD_KINDS,
        form=ShieldForm,
        users=partial(_classes_with, "shield"),
    ),
    ArmouryTable(
        key="repair",
        title="Repairs",
        about="So many points for so much power. A restart brings a destroyed system back to its points.",
        rule="P8",
        kinds=armoury.REPAIRS,
        form=RepairForm,
        is_printed=False,
        is_named_in_rules=False,
    ),
    ArmouryTable(
        key="system",
        title="Systems",
        about="In the order of the die: emitters, tubes, shield generators, engines and transporters.",
        rule="P3",
        kinds=armoury.SYSTEM_NAMES,
        form=SystemForm,
        is_named_in_orders=True,
        is_printed=False,
    ),
)
