from collections.abc import Mapping
from typing import Any

import msgspec
from django import forms

from battles.lib.edit_forms import EditMixin
from ships.power.classes.catalogue import CLASSES
from ships.power.classes.fields import ShipClassFields
from ships.power.classes.models import ShipClass


class ShipClassForm(EditMixin, ShipClassFields, forms.ModelForm[ShipClass]):
    is_edit = True  # a stock one is edited before it has a row
    GROUPS = {
        "Class": ["name", "outline", "about"],
        "Hull and shields": ["hull", "system_hp", "shields", "shield_type"],
        "Power": ["power", "battery"],
        "Weapons": ["emitters", "emitter_damage", "emitter_type", "forward_tubes", "aft_tubes", "torpedoes"],
        "Crew": ["crew", "min_crew", "borg", "small_craft"],
    }

    class Meta:
        model = ShipClass
        fields = ["name", "about", "outline"]

    def __init__(self, data: Mapping[str, Any] | None, instance: ShipClass) -> None:
        super().__init__(data, instance=instance, initial=instance.figures)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.GROUPS.items()]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        CLASSES.require_free_name(self.instance.campaign, self.instance, name)
        return name

    def save(self, commit: bool = True) -> ShipClass:
        self.instance.figures = msgspec.to_builtins(self.figures())
        return super().save(commit)
