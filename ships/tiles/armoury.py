"""The tables of tile combat that a campaign may change."""

from django import forms

from battles.engine.armoury import NAME_CHARACTERS
from battles.fields import LineField
from battles.games import ArmouryTable
from ships.rules.tiles.armoury import COMPONENTS, MOST_ATTEMPTS, MOST_DAMAGE, MOST_SHOTS, MOST_SPLASH, SYSTEMS, WEAPONS


class ComponentForm(forms.Form):
    name = LineField(max_length=NAME_CHARACTERS, help_text="For one tile, as in the middle of a sentence.")


class SystemForm(ComponentForm):
    attempts = forms.IntegerField(min_value=1, max_value=MOST_ATTEMPTS, help_text="A round, for each working tile.")


class WeaponForm(ComponentForm):
    damage = forms.IntegerField(
        min_value=1, max_value=MOST_DAMAGE, help_text="Of one shot, missile or drone. Linked tiles add theirs together."
    )
    shots = forms.IntegerField(
        min_value=1, max_value=MOST_SHOTS, help_text="A round. A drone bay’s are the drones that it holds."
    )
    splash = forms.IntegerField(
        min_value=0, max_value=MOST_SPLASH, help_text="Damage to each tile beside the one that is struck."
    )
    pierces_armor = forms.BooleanField(required=False, help_text="Armor counts as hull to it, but not to its splash.")


TABLES = (
    ArmouryTable(
        key="weapons",
        title="Weapons",
        about="In order, a design’s L, I, S, T and D: the laser, rail, missile pod, torpedo bay and drone bay.",
        rule="T7",
        kinds=WEAPONS,
        form=WeaponForm,
        synonyms={"i": ("railgun",)},
    ),
    ArmouryTable(
        key="systems",
        title="Systems",
        about="In order, a design’s P, N and M, which try to stop ordnance, repair tiles and save officers.",
        rule="T19",
        kinds=SYSTEMS,
        form=SystemForm,
        is_printed=False,
    ),
    ArmouryTable(
        key="components",
        title="Other components",
        about="In order, a design’s B, E, R, C, G, O, H and A. The shipyard keeps the stock names.",
        rule="T2",
        kinds=COMPONENTS,
        form=ComponentForm,
        is_printed=False,
    ),
)
