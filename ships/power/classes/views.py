from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.engine.names import fold
from battles.visibility.access import role_in
from ships.power.classes.catalogue import CLASSES, armament, armoury_of


@require_safe
def class_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    art = CLASSES.gallery.of(campaign)
    armoury = armoury_of(campaign)
    classes = [
        (ship_class, ship_class.built, armament(ship_class.built, armoury), art.get(fold(ship_class.name)))
        for ship_class in CLASSES.of(campaign)
    ]
    context = {"campaign": campaign, "role": role, "classes": classes, "armoury": armoury}
    return render(request, "ships/power/classes.html", context)
