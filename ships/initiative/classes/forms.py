import re
from typing import Any

from django import forms

from battles.engine import limits
from battles.engine.names import checked_name, fold, tidy
from battles.fields import LineField, as_field_error
from ships.catalogue.forms import ClassForm
from ships.initiative.armoury import armoury_of
from ships.initiative.classes.catalogue import CLASSES
from ships.initiative.classes.models import InitiativeClass
from ships.rules.initiative.armoury import WEAPONS
from ships.rules.initiative.figures import MISSILE, MOST_SHOTS, Build

USUAL = Build(hull=70)
BEST_SKILL = 100


def _figure(name: str, least: int = 0, most: int = limits.FIGURE, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, initial=getattr(USUAL, name), **options)


class RegistryField(forms.CharField):
    """Names parted by commas, semicolons or line breaks, as they would be typed or kept in a spreadsheet's cell."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        names = {fold(name): name for name in re.split(r"[,;\r\n]", super().clean(value)) if fold(tidy(name))}
        if len(names) > limits.UNITS:
            raise forms.ValidationError(f"A registry can hold {limits.UNITS} names.")
        with as_field_error():
            return [checked_name(name, "ship or class") for name in names.values()]


class InitiativeClassForm(ClassForm):
    name = LineField(max_length=limits.NAME_CHARACTERS)
    about = LineField(max_length=200, required=False)

    hull = _figure("hull", 1)
    agility = _figure("agility", help_text="Added to a d10 for initiative.")
    sensors = _figure("sensors", help_text="Added to perception.")
    stealth = _figure(
        "stealth", help_text="Taken off an enemy’s perception. With any at all, the ship can stay hidden."
    )
    gunners = _figure("gunners", most=MOST_SHOTS, help_text="Each takes one order a round.")
    missiles = _figure("missiles")
    pdc = forms.BooleanField(label="Point defence cannon (PDC)", required=False, initial=USUAL.pdc)
    rail = forms.BooleanField(label="Rail", required=False)
    perception = _figure("perception", most=BEST_SKILL)
    gunnery = _figure("gunnery", most=BEST_SKILL)
    defence = _figure("defence", most=BEST_SKILL)
    endurance = _figure("endurance", most=BEST_SKILL)
    engineering = _figure("engineering", most=BEST_SKILL)
    registry = RegistryField(required=False, help_text="The classes and ships that it can call shots on, with commas.")

    class_list = CLASSES
    GROUPS = {
        "Class": ["name", "outline", "about"],
        "Ship": ["hull", "agility", "sensors", "stealth"],
        "Weapons": ["gunners", "missiles", "pdc", "rail"],
        "Crew, each out of 100": ["perception", "gunnery", "defence", "endurance", "engineering", "registry"],
    }

    class Meta:
        model = InitiativeClass
        fields = ["name", "about", "outline"]

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The campaign's names go on the page alone: a spreadsheet keeps the stock headings."""
        armoury = armoury_of(self.instance.campaign)
        for key, weapon in armoury.weapons.items():
            if weapon.name != WEAPONS.stock[key].name:
                field, label = ("missiles", weapon.plural) if key == MISSILE else (key, weapon.name)
                self[field].label = label[0].upper() + label[1:]
        return super().groups()

    def clean(self) -> dict[str, Any] | None:
        is_armed = any(self.cleaned_data.get(weapon) for weapon in ("pdc", "rail", "missiles"))
        if is_armed and self.cleaned_data.get("gunners") == 0:
            self.add_error("gunners", "Weapons with no gunner can never fire (I8). Give it a gunner, or no weapons.")
        return super().clean()

    def save(self, commit: bool = True) -> Any:
        self.instance.figures = {field: self.cleaned_data[field] for field in Build.__struct_fields__}
        return super().save(commit)
