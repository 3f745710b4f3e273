"""The pictures of tile designs: an owner's own, and those that a GM chooses for a campaign."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from battles.engine.names import fold
from battles.engine.protocol import Table
from battles.models import Campaign
from battles.pictures.choosing import choose
from battles.pictures.slots import ART, PictureKind, Slot, picture_of
from battles.visibility.access import campaign_run_by
from ships.catalogue.art import Gallery, art_field
from ships.shipyard.catalogue import Listed, designs_in, stock_designs
from ships.shipyard.models import ShipDesign

DESIGN_ART = PictureKind(
    "design", "picture", ART, ShipDesign, lambda user_id: ShipDesign.objects.filter(Q(shared=True) | Q(owner=user_id))
)
GALLERY = Gallery.called("campaign-design")  # by each design's `value`, since two can have one name


def art_for_battle(campaign: Campaign, listed: Listed) -> dict[str, str]:
    """A private design's own picture is left out, since no other player could load it."""
    ours = GALLERY.art_field(campaign, listed.value)
    return art_field(picture_of(DESIGN_ART.id, listed.pk)) if listed.shared and not ours else ours


def with_art(campaign: Campaign, setup: Table) -> Table:
    """A scenario, with the campaign's pictures of the stock designs that it names."""
    pictures = GALLERY.of(campaign)
    by_name = {fold(listed.name): pictures.get(listed.value) for listed in stock_designs()}

    def pictured(ship: Table) -> Table:
        wing = {"fighters": [pictured(fighter) for fighter in ship["fighters"]]} if "fighters" in ship else {}
        return {**art_field(by_name.get(fold(ship.get("stock", "")))), **ship, **wing}

    return {**setup, "ship": [pictured(ship) for ship in setup["ship"]]} if "ship" in setup else setup


@login_required
def design_art(request: HttpRequest, key: str) -> HttpResponse:
    design = get_object_or_404(ShipDesign, key=key, owner=request.user.pk)
    return choose(request, Slot(DESIGN_ART, design.pk), design.name, design.get_absolute_url())


@login_required
def campaign_design_art(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    designs = {listed.value: listed for listed in designs_in(campaign, request.user.pk)}
    if (listed := designs.get(request.GET.get("design", ""))) is None:
        raise Http404
    back = reverse("campaign-designs", args=[campaign.pk])
    return choose(request, GALLERY.slot(campaign, listed.value), listed.name, f"{back}#pictures")
