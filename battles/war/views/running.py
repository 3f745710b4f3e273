"""A GM's pages: places, commissions, amendments, figures and errands."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.engine.errors import Refusal
from battles.lib.users import signed_in
from battles.war import amending, chart, places, rulings
from battles.war.commands import commands
from battles.war.hands import HANDS
from battles.war.holding import stronghold_at
from battles.war.hooks import KINDS, Stronghold
from battles.war.models import Place
from battles.war.settings import settings_of
from battles.war.views.forms import AmendForm, ErrandForm, FiguresForm, PlaceForm, StationForm
from battles.war.visibility import VisibleWar
from battles.web.refusals import shown_as_message, shown_on, worded


def _as_gm(request: HttpRequest, campaign_id: int) -> tuple[VisibleWar, int]:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    if not visible.role.is_gm:
        raise Http404
    return visible, signed_in(request).pk


@login_required
def edit_place(request: HttpRequest, campaign_id: int, place_id: int | None = None) -> HttpResponse:
    visible, gm_id = _as_gm(request, campaign_id)
    campaign = visible.campaign
    place = Place(campaign=campaign) if place_id is None else get_object_or_404(campaign.places.charted(), pk=place_id)
    form = PlaceForm(place, request.POST or None)
    if request.method == "POST" and form.is_valid():
        with shown_on(form):
            places.chart_place(gm_id, form.charted(), form.cleaned_data["holder"])
            return redirect("war", campaign.pk)
    context = {"campaign": campaign, "form": form, "chart": chart.draw(visible), "is_new": place_id is None}
    return render(request, "war/place_form.html", context)


@login_required
def delete_place(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    """It asks first, and says what would become of all that the GM knows to be there."""
    visible, gm_id = _as_gm(request, campaign_id)
    place = get_object_or_404(visible.campaign.places, pk=place_id)
    if place.deleted:
        return redirect("war", campaign_id)
    if request.method == "POST":
        with shown_as_message(request):
            places.delete_place(gm_id, place)
            messages.success(request, f"{place} is deleted.")
            return redirect("war", campaign_id)
    others = [other for other in visible.places if other != place]
    factions = [*visible.campaign.factions.all(), None] if others else []
    context = {
        "campaign": visible.campaign,
        "role": visible.role,
        "place": place,
        "obstacle": places.obstacle_to_deleting(place),
        "engagements": places.open_battles(place),
        "garrison": stronghold_at(place),
        "refuges": [(faction, places.refuge(place, faction, others)) for faction in factions],
        "units": [seen for seen in visible.placed if seen.place == place and not isinstance(seen.kind, Stronghold)],
        "fleets": [errand for errand in visible.errands if errand.destination == place],
    }
    return render(request, "war/place_delete.html", context)


@login_required
def commission(request: HttpRequest, campaign_id: int) -> HttpResponse:
    visible, gm_id = _as_gm(request, campaign_id)
    campaign, data = visible.campaign, request.POST or None
    kinds = [kind for kind in KINDS.values() if kind is not HANDS]
    kind = next((kind for kind in kinds if request.GET.get("kind") in (None, kind.key)), None)
    if kind is None or (form := kind.form(campaign, data)) is None:
        raise Http404
    preset = {name: request.GET[name] for name in ("faction", "place") if request.GET.get(name, "").isdecimal()}
    station = StationForm(campaign, kind, data, preset)

    if request.method == "POST" and form.is_valid() and station.is_valid():
        with shown_on(form):
            rulings.commission(gm_id, kind, form, **station.cleaned_data)
            faction, place = station.cleaned_data["faction"], station.cleaned_data["place"]
            messages.success(request, f"{form.cleaned_data['name']} is at {place}. Commission another, or go back.")
            return redirect(f"{request.path}?kind={kind.key}&faction={faction.pk if faction else ''}&place={place.pk}")
    context = {"campaign": campaign, "kinds": kinds, "kind": kind, "forms": [form, station], "preset": preset}
    return render(
        request, "war/commission.html", context | {"has_places": bool(visible.places), "has_room": bool(station.places)}
    )


@login_required
def amend(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    visible, gm_id = _as_gm(request, campaign_id)
    unit = visible.unit(key)
    if not visible.reads(unit):
        raise Http404
    try:
        amending.require_amendable(unit)
    except Refusal as refusal:
        if request.method != "POST":  # what was sent is shown again, with the same refusal
            messages.error(request, worded(refusal))
            return redirect(unit)
    form = AmendForm(unit, request.POST or None)
    if request.method == "POST" and form.is_valid():
        with shown_on(form):
            amending.amend(gm_id, unit, form.changes(), form.cleaned_data["reason"])
            return redirect(unit if visible.sees_all else visible.campaign)
    return render(request, "war/amend.html", {"campaign": visible.campaign, "unit": unit, "form": form})


def figures(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Everyone can read them."""
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    visible = VisibleWar.of(request.user.pk, campaign_id)
    form = FiguresForm(settings_of(campaign_id), request.POST if request.method == "POST" else None)
    if request.method == "POST":
        _, gm_id = _as_gm(request, campaign_id)
        if form.is_valid():
            rulings.set_figures(gm_id, visible.campaign, form.chosen())
            messages.success(request, "The figures are saved. What is already under way keeps its time.")
            return redirect("war-figures", campaign_id)
    return render(request, "war/figures.html", {"campaign": visible.campaign, "role": visible.role, "form": form})


@login_required
def errand(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    """A GM who competes rules on another faction's request without being told whose unit asks, or where."""
    visible, gm_id = _as_gm(request, campaign_id)
    found = get_object_or_404(visible.campaign.errands, key=key)
    in_the_know = commands(visible.role, found.faction_id)
    if found.due_at is not None and not in_the_know:
        raise Http404
    minutes = found.minutes if found.due_at is None else max(0, found.due_at - visible.clock.now) // 60
    form = ErrandForm(found, minutes, request.POST or None)
    if "refuse" in request.POST:
        form.keep_only_the_reason()
    if request.method == "POST" and form.is_valid():
        with shown_on(form):
            chosen = form.cleaned_data
            allowed = None if "refuse" in request.POST else round(60 * chosen["hours"])
            rulings.rule_on(gm_id, found, allowed, chosen.get("heads"), chosen["reason"])
            return redirect("war", campaign_id)
    context = {"campaign": visible.campaign, "errand": found, "form": form, "due": visible.due(found)}
    return render(request, "war/errand.html", context | {"units": found.units.all() if in_the_know else ()})
