"""The picture of a tile design."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from battles.pictures.choosing import choose
from battles.pictures.slots import ART, PictureKind, Slot
from ships.shipyard.models import ShipDesign

DESIGN_ART = PictureKind(
    "design", "picture", ART, ShipDesign, lambda user_id: ShipDesign.objects.filter(Q(shared=True) | Q(owner=user_id))
)


@login_required
def design_art(request: HttpRequest, key: str) -> HttpResponse:
    design = get_object_or_404(ShipDesign, key=key, owner=request.user.pk)
    return choose(request, Slot(DESIGN_ART, design.pk), design.name, design.get_absolute_url())
