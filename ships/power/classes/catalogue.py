from typing import Any

from battles.engine.protocol import Table
from battles.models import Campaign
from ships.catalogue.art import Gallery
from ships.catalogue.classes import ClassList
from ships.power.classes.models import ShipClass
from ships.rules.power.armoury import Armoury, read_armoury
from ships.rules.power.figures import Figures
from ships.rules.power.stock import STOCK

CLASSES = ClassList(ShipClass, STOCK, Gallery.called("class"))


def armoury_of(campaign: Campaign) -> Armoury:
    return read_armoury(campaign.armoury.get("power", {}))


def table_of(ship_class: ShipClass) -> dict[str, Any]:
    """As a battle file has it. It brings its own kinds, since the battle may have opened before they were made."""
    table = {"class_name": ship_class.name, "outline": ship_class.outline, **ship_class.figures}
    if used := armoury_of(ship_class.campaign).used_by(ship_class.built):
        table["armoury"] = used
    return table | CLASSES.gallery.art_field(ship_class.campaign, ship_class.name)


def refit(campaign: Campaign, setup: Table) -> Table:
    return CLASSES.refit(campaign, setup, table_of)


def headline(figures: Figures) -> str:
    return f"hull {figures.hull:,} · shields {figures.shields:,} · power {figures.power:,} · crew {figures.crew:,}"


def armament(figures: Figures, armoury: Armoury) -> str:
    emitters, torpedoes = armoury.emitters, armoury.torpedoes
    weapons = [
        f"{bank.emitters:,} × {emitters[bank.emitter_type].name} {bank.emitter_damage:,}" for bank in figures.banks
    ]
    if figures.torpedoes and (figures.forward_tubes or figures.aft_tubes):
        carried = ", ".join(torpedoes[key].name for key in figures.torpedoes)
        weapons.append(f"tubes {figures.forward_tubes:,} fore, {figures.aft_tubes:,} aft ({carried})")
    return " · ".join(weapons) or "unarmed"
