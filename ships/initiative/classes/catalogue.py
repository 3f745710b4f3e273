from battles.engine.wording import counted
from ships.catalogue.classes import ClassList
from ships.initiative.classes.models import InitiativeClass
from ships.rules.initiative.figures import Figures
from ships.rules.initiative.stock import STOCK

CLASSES = ClassList(InitiativeClass, STOCK)


def headline(figures: Figures) -> str:
    stealth = [f"stealth {figures.stealth:,}"] if figures.stealth else []
    return " · ".join([f"hull {figures.hull:,}", *stealth, armament(figures)])


def armament(figures: Figures) -> str:
    missiles = counted(figures.missiles, "missile")
    weapons = {"PDC": figures.pdc, "rail": figures.rail, missiles: figures.missiles}
    return ", ".join(name for name, is_fitted in weapons.items() if is_fitted) or "unarmed"


def in_words(figures: Figures) -> list[tuple[str, str]]:
    """For a class's card and a ship's sheet."""
    skills = ("perception", "gunnery", "defence", "endurance", "engineering")
    return [
        ("Ship", ", ".join(f"{name} {getattr(figures, name):,}" for name in ("hull", "agility", "sensors", "stealth"))),
        ("Weapons", f"{armament(figures)}; {counted(figures.gunners, 'gunner')}"),
        ("Crew", ", ".join(f"{skill} {getattr(figures, skill):,}" for skill in skills)),
    ]
