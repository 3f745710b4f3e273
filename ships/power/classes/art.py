"""The picture of a ship class."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from battles.engine.names import fold
from battles.models import Campaign
from battles.pictures.choosing import choose
from battles.pictures.slots import ART, PictureKind, Slot
from battles.visibility.access import campaign_run_by, campaigns_for
from ships.power.classes.catalogue import ART_KIND, CLASSES

# By campaign and name, since a stock class has no row.
CLASS_ART = PictureKind(ART_KIND, "picture", ART, Campaign, campaigns_for)


def tidy_class_art(campaign: Campaign, old_name: str, new_name: str) -> None:
    """A picture follows its class to a new name, and goes when no class has its name."""
    art = CLASS_ART.pictures(campaign.pk)
    strays = art.exclude(name__in=[fold(ship_class.name) for ship_class in CLASSES.of(campaign)])
    if not art.filter(name=fold(new_name)).exists():
        strays.filter(name=fold(old_name)).update(name=fold(new_name))
    strays.delete()


@login_required
def class_art(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    name = CLASSES.named(campaign, request.GET.get("name", "")).name
    slot = Slot(CLASS_ART, campaign.pk, fold(name))
    return choose(request, slot, name, reverse("ship-classes", args=[campaign.pk]))
