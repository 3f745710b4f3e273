"""A faction's orders between battles."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.war import commands
from battles.war.hooks import WAR_ORDERS
from battles.war.models import Unit
from battles.war.settings import settings_of
from battles.war.visibility import VisibleWar
from battles.web.refusals import shown_as_message, shown_on


@login_required
def deed(request: HttpRequest, campaign_id: int, key: str, deed_key: str) -> HttpResponse:
    visible, unit = _commanded(request, campaign_id, key)
    if (chosen := WAR_ORDERS.get(deed_key)) is None:
        raise Http404
    if request.method == "POST":
        # The form is made again under the lock. This one only carries its errors to the page.
        form = chosen(unit, settings_of(campaign_id), request.POST) if chosen in commands.deeds_for(unit) else None
        if form is None or form.is_valid():
            with shown_on(form) if form else shown_as_message(request):
                commands.order(visible.role, unit, chosen, request.POST)
                return redirect(unit)
    else:
        form = chosen(unit, settings_of(campaign_id)) if chosen in commands.deeds_for(unit) else None
    if form is None:
        return redirect(unit)
    return render(request, "war/deed.html", {"campaign": visible.campaign, "unit": unit, "form": form})


@require_POST
def call_off(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("unit", args=[campaign_id, key]))
    visible, unit = _commanded(request, campaign_id, key)
    with shown_as_message(request):
        commands.call_off(visible.role, unit)
    return redirect(unit)


def _commanded(request: HttpRequest, campaign_id: int, key: str) -> tuple[VisibleWar, Unit]:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    unit = visible.unit(key)
    if not commands.commands(visible.role, unit.faction_id):
        raise Http404
    return visible, unit
