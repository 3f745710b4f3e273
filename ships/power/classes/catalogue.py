from ships.catalogue.classes import ClassList
from ships.power.classes.models import ShipClass
from ships.rules.power.figures import Figures
from ships.rules.power.stock import STOCK

CLASSES = ClassList(ShipClass, STOCK)


def headline(figures: Figures) -> str:
    return f"hull {figures.hull:,} · shields {figures.shields:,} · power {figures.power:,} · crew {figures.crew:,}"


def armament(figures: Figures) -> str:
    emitters = f"{figures.emitters:,} × {figures.emitter_type} {figures.emitter_damage:,}"
    tubes = f"tubes {figures.forward_tubes:,} fore, {figures.aft_tubes:,} aft ({', '.join(figures.torpedoes)})"
    has_tubes = figures.torpedoes and (figures.forward_tubes or figures.aft_tubes)
    weapons = {emitters: figures.emitters, tubes: has_tubes}
    return " · ".join(words for words, is_fitted in weapons.items() if is_fitted) or "unarmed"
