"""An officer's portrait."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from battles.pictures.choosing import choose
from battles.pictures.slots import FACE, PictureKind, Slot
from battles.visibility.access import campaigns_for, role_in
from ships.officers.models import Officer

OFFICER_PORTRAIT = PictureKind(
    "officer", "portrait", FACE, Officer, lambda user_id: Officer.objects.filter(campaign__in=campaigns_for(user_id))
)


@login_required
def officer_portrait(request: HttpRequest, campaign_id: int, officer_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    officer = get_object_or_404(Officer, campaign=campaign, pk=officer_id, player_id=role.user_id)
    return choose(request, Slot(OFFICER_PORTRAIT, officer.pk), officer.name, reverse("officers", args=[campaign.pk]))
