from typing import Any

import msgspec

from ships.catalogue.forms import ClassForm
from ships.power.classes.catalogue import CLASSES
from ships.power.classes.fields import ShipClassFields
from ships.power.classes.models import ShipClass


class ShipClassForm(ShipClassFields, ClassForm):
    class_list = CLASSES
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

    def save(self, commit: bool = True) -> Any:
        self.instance.figures = msgspec.to_builtins(self.figures())
        return super().save(commit)
