"""The maps that a player may see, and those that a battle may use."""

import re
from dataclasses import dataclass

from django.db.models import Case, Q, QuerySet, When
from django.http import Http404

from battles.models import Campaign
from battles.visibility.access import Role
from ground.maps.generic import generic_deck, generic_ground
from ground.maps.layouts import MOST_SDF, Layout
from ground.maps.models import Map, Status
from ground.maps.stock import STOCK
from ground.rules.field_plan import name_key

GENERIC = re.compile(r"generic-(?:sdf([0-9]{1,2})|deck)-([0-9]{1,6})")

GENERIC_NAME = re.compile(r"generic (?:deck|garrison) [0-9]+")


@dataclass(frozen=True)
class Listed:
    """A stock, generic or saved map."""

    key: str  # for a form's choice, and the map's address
    name: str
    about: str
    layout: Layout
    saved: Map | None = None
    seed: int | None = None


def maps_for(campaign: Campaign, role: Role) -> QuerySet[Map]:
    """Until it is approved, a map is for its author and the GMs. Those that wait for a GM come first."""
    maps = campaign.maps.select_related("author", "garrison", "deck")
    if not role.is_gm:
        maps = maps.filter(Q(status=Status.APPROVED) | Q(author=role.user_id or 0))
    return maps.order_by(Case(When(status=Status.SUBMITTED, then=0), default=1), "-since", "-pk")


def saved_map(campaign: Campaign, role: Role, key: str) -> Map | None:
    return maps_for(campaign, role).filter(key=key).first() if key.isalnum() else None


def may_edit(role: Role, saved: Map) -> bool:
    return role.is_gm or (role.user_id is not None and saved.author_id == role.user_id)


def visible_map(campaign: Campaign, role: Role, key: str) -> Listed:
    if stock := STOCK.get(key):
        return Listed(key, stock.name, stock.about, stock.layout)
    if (found := GENERIC.fullmatch(key)) and int(found[1] or 0) <= MOST_SDF:
        return generic_map(int(found[1]) if found[1] else None, int(found[2]))
    if saved := saved_map(campaign, role, key):
        return listed(saved)
    raise Http404


def listed(saved: Map) -> Listed:
    return Listed(saved.key, saved.name, saved.about, saved.drawing.layout, saved)


def stock_maps() -> list[Listed]:
    return [Listed(key, listed.name, listed.about, listed.layout) for key, listed in STOCK.items()]


def is_stock_name(name: str) -> bool:
    """Or a generic map's."""
    key = name_key(name)
    return bool(GENERIC_NAME.fullmatch(key)) or any(name_key(stock.name) == key for stock in STOCK.values())


def approved_maps(campaign: Campaign) -> list[Listed]:
    return [listed(saved) for saved in maps_for(campaign, Role(None))]


def generic_map(sdf: int | None, seed: int) -> Listed:
    """With no SDF, a deck."""
    choice = "a generic ship" if sdf is None else f"a generic garrison of SDF {sdf}"
    about = f"To fight over this one, open a battle on {choice}, and give the number {seed} under House rules."
    if sdf is None:
        return Listed(f"generic-deck-{seed}", f"Generic deck {seed}", about, generic_deck(seed), seed=seed)
    return Listed(f"generic-sdf{sdf}-{seed}", f"Generic garrison {seed}", about, generic_ground(sdf, seed), seed=seed)
