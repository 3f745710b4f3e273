from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.lib.paging import paged
from battles.pictures.models import address_of
from battles.visibility.access import role_in
from battles.visibility.bulk import viewers_by_id
from battles.visibility.characters import characters_for
from ships.officers.personnel import officers_of

A_PAGE = 60


@require_safe
def officer_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    officers = officers_of(campaign.pk).filter(character__in=characters_for(role.user_id))
    officers = officers.select_related("character__player").annotate(portrait=address_of("character", "character_id"))
    page = paged(request, officers.order_by("-pk"), A_PAGE)
    battles = {tour.battle_id for officer in page for tour in officer.record}
    readable = set(viewers_by_id(role.user_id, battles))
    return render(request, "ships/tiles/officers.html", {"campaign": campaign, "page": page, "readable": readable})
