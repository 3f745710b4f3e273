"""The page of a campaign's units, terrain and structures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.visibility.access import role_in
from ground.maps.palette import structure_brushes, terrain_brushes
from ground.rules.armoury import STOCK_ARMOURY
from ground.rules.tables import STRUCTURES, TERRAINS, Kind, Terrain
from ground.tables.catalogue import armoury_of, unit_types_of


@require_safe
def table_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    armoury = armoury_of(campaign)
    terrains = zip(terrain_brushes(armoury), armoury.terrains.items(), strict=True)
    structures = zip(structure_brushes(armoury), armoury.structures.values(), STRUCTURES.values(), strict=True)
    context = {
        "campaign": campaign,
        "role": role,
        "units": unit_types_of(campaign),
        "ratings": [(kind, armoury.rating(kind), STOCK_ARMOURY.rating(kind)) for kind in Kind],
        "terrains": [(brush, _percents(terrain, TERRAINS.get(key, terrain))) for brush, (key, terrain) in terrains],
        "structures": structures,
    }
    return render(request, "ground/tables/tables.html", context)


def _percents(terrain: Terrain, stock: Terrain) -> list[tuple[int, int]]:
    return [(terrain.percent(kind), stock.percent(kind)) for kind in Kind]
