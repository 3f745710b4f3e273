"""The tables of initiative combat that a campaign may change."""

from django import forms

from battles.engine.armoury import NAME_CHARACTERS
from battles.fields import LineField
from battles.games import ArmouryTable
from battles.models import Campaign
from ships.rules.initiative.armoury import (
    LONGEST_RANGE,
    MOST_ACCURACY,
    MOST_DICE,
    SUBSYSTEMS,
    WEAPONS,
    Armoury,
    read_armoury,
)
from ships.rules.initiative.rule_set import INITIATIVE


class WeaponForm(forms.Form):
    name = LineField(max_length=NAME_CHARACTERS, help_text="For one of them, as in the middle of a sentence.")
    range = forms.IntegerField(min_value=1, max_value=LONGEST_RANGE, help_text="In squares. A missile’s is its fuel.")
    damage_dice = forms.IntegerField(min_value=1, max_value=MOST_DICE, help_text="Each is a d10.")
    accuracy = forms.IntegerField(
        min_value=-MOST_ACCURACY,
        max_value=MOST_ACCURACY,
        help_text="Added to a gun’s chance to hit a ship, or to a missile’s rating.",
    )
    avoidable = forms.BooleanField(required=False, help_text="Whether a defence check can avoid it (I10).")


class SubsystemForm(forms.Form):
    name = LineField(max_length=NAME_CHARACTERS, help_text="As in the middle of a sentence.")


TABLES = (
    ArmouryTable(
        key="weapons",
        title="Weapons",
        about="The first is the rail, which must cool; the second the PDC, which can guard; the third the missile.",
        rule="I9",
        kinds=WEAPONS,
        form=WeaponForm,
        is_named_in_orders=True,
    ),
    ArmouryTable(
        key="subsystems",
        title="Subsystems",
        about="What a critical or a called shot disables. A gun’s takes the gun’s name, unless it is renamed here.",
        rule="I12",
        kinds=SUBSYSTEMS,
        form=SubsystemForm,
        is_named_in_orders=True,
        is_printed=False,
    ),
)


def armoury_of(campaign: Campaign) -> Armoury:
    return read_armoury(campaign.armoury.get(INITIATIVE.id, {}))
