"""The picture of a ship class."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from battles.engine.names import fold
from battles.models import Campaign
from battles.pictures.choosing import choose
from battles.pictures.slots import ART, PictureKind, Slot
from battles.visibility.access import campaign_run_by, campaigns_for
from ships.power.classes.catalogue import class_named, classes_of

# By campaign and name, since a stock class has no row.
CLASS_ART = PictureKind("class", "picture", ART, Campaign, campaigns_for)


def tidy_class_art(campaign: Campaign, renamed: tuple[str, str] | None = None) -> None:
    """A picture follows its class to a new name, and goes when no class has its name."""
    art = CLASS_ART.pictures(campaign.pk)
    strays = art.exclude(name__in=[fold(one.name) for one in classes_of(campaign)])
    if renamed and not art.filter(name=fold(renamed[1])).exists():
        strays.filter(name=fold(renamed[0])).update(name=fold(renamed[1]))
    strays.delete()


@login_required
def class_art(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    name = class_named(campaign, request.GET.get("name", "")).name
    slot = Slot(CLASS_ART, campaign.pk, fold(name))
    return choose(request, slot, name, reverse("ship-classes", args=[campaign.pk]))
