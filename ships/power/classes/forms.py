from collections.abc import Mapping
from typing import Any

import msgspec

from ships.catalogue.forms import ClassForm
from ships.power.classes.catalogue import CLASSES, armoury_of
from ships.power.classes.fields import ShipClassFields, as_fields
from ships.power.classes.models import ShipClass


class ShipClassForm(ShipClassFields, ClassForm):
    class_list = CLASSES
    GROUPS = {
        "Class": ["name", "outline", "about"],
        "Hull and shields": ["hull", "system_hp", "shields", "shield_type"],
        "Power": ["power", "battery"],
        "Weapons": ["emitters", "emitter_damage", "emitter_type", "forward_tubes", "aft_tubes", "torpedoes"],
        "More batteries, of other kinds": [
            *("emitters_2", "emitter_damage_2", "emitter_type_2"),
            *("emitters_3", "emitter_damage_3", "emitter_type_3"),
        ],
        "Crew": ["crew", "min_crew", "borg", "small_craft"],
    }

    class Meta:
        model = ShipClass
        fields = ["name", "about", "outline"]

    def __init__(self, data: Mapping[str, Any] | None, instance: ShipClass) -> None:
        ClassForm.__init__(self, data, instance)
        self.initial = as_fields(self.initial)
        self.equip(armoury_of(instance.campaign))

    def save(self, commit: bool = True) -> Any:
        self.instance.figures = msgspec.to_builtins(self.figures())
        return super().save(commit)
