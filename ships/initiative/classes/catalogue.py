from typing import Any

from battles.engine.wording import counted
from ships.catalogue.art import Gallery
from ships.catalogue.classes import ClassList
from ships.initiative.classes.models import InitiativeClass
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.figures import PDC, RAIL, Figures
from ships.rules.initiative.stock import STOCK

CLASSES = ClassList(InitiativeClass, STOCK, Gallery.called("initiative-class"))


def table_of(ship_class: InitiativeClass) -> dict[str, Any]:
    """A ship of the class, as a battle file has it, but for its name and side."""
    art = CLASSES.gallery.art_field(ship_class.campaign, ship_class.name)
    return {"class_name": ship_class.name, "outline": ship_class.outline, **art, **ship_class.figures}


def headline(figures: Figures, armoury: Armoury) -> str:
    stealth = [f"stealth {figures.stealth:,}"] if figures.stealth else []
    return " · ".join([f"hull {figures.hull:,}", *stealth, armament(figures, armoury)])


def armament(figures: Figures, armoury: Armoury) -> str:
    weapons = {
        armoury.weapon(PDC).name: figures.pdc,
        armoury.weapon(RAIL).name: figures.rail,
        armoury.missile.counted(figures.missiles): figures.missiles,
    }
    return ", ".join(name for name, is_fitted in weapons.items() if is_fitted) or "unarmed"


def in_words(figures: Figures, armoury: Armoury) -> list[tuple[str, str]]:
    """For a class's card and a ship's sheet."""
    skills = ("perception", "gunnery", "defence", "endurance", "engineering")
    return [
        ("Ship", ", ".join(f"{name} {getattr(figures, name):,}" for name in ("hull", "agility", "sensors", "stealth"))),
        ("Weapons", f"{armament(figures, armoury)}; {counted(figures.gunners, 'gunner')}"),
        ("Crew", ", ".join(f"{skill} {getattr(figures, skill):,}" for skill in skills)),
    ]
