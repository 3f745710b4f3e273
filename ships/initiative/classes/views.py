from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.engine.names import fold
from battles.visibility.access import role_in
from ships.initiative.armoury import armoury_of
from ships.initiative.classes.catalogue import CLASSES, in_words


@require_safe
def class_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    armoury = armoury_of(campaign)
    art = CLASSES.gallery.of(campaign)
    classes = [
        (ship_class, in_words(ship_class.built, armoury), art.get(fold(ship_class.name)))
        for ship_class in CLASSES.of(campaign)
    ]
    return render(request, "ships/initiative/classes.html", {"campaign": campaign, "role": role, "classes": classes})
