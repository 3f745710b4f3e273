import msgspec
from django.http import Http404

from battles.engine.names import fold
from battles.models import Campaign
from ships.power.classes.models import ShipClass
from ships.rules.power.figures import Figures
from ships.rules.power.stock import STOCK


def classes_of(campaign: Campaign) -> list[ShipClass]:
    """The campaign's own classes, then the stock ones that none of them replaces. Those are unsaved."""
    own = list(ShipClass.objects.filter(campaign=campaign).order_by("name"))
    taken = {fold(ship_class.name) for ship_class in own}
    return own + [
        ShipClass(
            campaign=campaign,
            name=stock.name,
            about=stock.about,
            outline=stock.outline,
            figures=msgspec.to_builtins(stock.figures),
        )
        for stock in STOCK
        if fold(stock.name) not in taken
    ]


def class_named(campaign: Campaign, name: str) -> ShipClass:
    for ship_class in classes_of(campaign):
        if ship_class.name == name:
            return ship_class
    raise Http404


def headline(figures: Figures) -> str:
    return f"hull {figures.hull:,} · shields {figures.shields:,} · power {figures.power:,} · crew {figures.crew:,}"


def armament(figures: Figures) -> str:
    emitters = f"{figures.emitters:,} × {figures.emitter_type} {figures.emitter_damage:,}"
    tubes = f"tubes {figures.forward_tubes:,} fore, {figures.aft_tubes:,} aft ({', '.join(figures.torpedoes)})"
    has_tubes = figures.torpedoes and (figures.forward_tubes or figures.aft_tubes)
    return " · ".join([emitters] * bool(figures.emitters) + [tubes] * bool(has_tubes)) or "unarmed"
