"""The page of a campaign's units, terrain and structures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.visibility.access import role_in
from ground.maps.palette import structure_brushes, terrain_brushes
from ground.rules.tables import MOVEMENT, STRUCTURES, Kind, Movement, Terrain
from ground.tables.catalogue import movement_of, unit_types_of


@require_safe
def table_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    movement = movement_of(campaign)
    context = {
        "campaign": campaign,
        "role": role,
        "units": unit_types_of(campaign),
        "terrains": terrain_brushes(movement),
        "movement": [(kind, row, MOVEMENT[kind], _percents(kind, row)) for kind, row in movement.items()],
        "structures": zip(structure_brushes(), STRUCTURES.values(), strict=True),
    }
    return render(request, "ground/tables/tables.html", context)


def _percents(kind: Kind, row: Movement) -> list[tuple[int, int]]:
    return [(row.percent(terrain), MOVEMENT[kind].percent(terrain)) for terrain in Terrain]
