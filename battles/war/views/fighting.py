"""Opening a battle at a place, mustering for it, and its result."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.fields import LineField, ProseField, RowField
from battles.games import GAMES
from battles.lib.users import signed_in
from battles.models import Faction
from battles.threads.pace_form import PaceForm
from battles.threads.parties import scene_asked_for
from battles.visibility.access import battle_viewer
from battles.war import mustering, offers, rulings
from battles.war.commands import commands
from battles.war.hooks import BATTLE_ADAPTERS
from battles.war.models import Engagement, Place
from battles.war.orders.fields import some_of
from battles.war.settings import settings_of
from battles.war.visibility import VisibleWar
from battles.web.refusals import shown_as_message, shown_on


class EngageForm(forms.Form):
    title = LineField(max_length=120)
    text = ProseField(label="Set the scene", required=False, widget=forms.Textarea({"rows": 4}))

    def __init__(self, place: Place, attackers: list[Faction], defender: Faction | None, data: Any) -> None:
        super().__init__(data, initial={"title": f"Battle of {place}"})
        self.place, self.defender = place, defender
        attacker = next((faction for faction in attackers if faction != place.holder), attackers[0])
        self.fields["attacker"] = RowField(attackers, initial=attacker.pk)
        others = [faction for faction in place.campaign.factions.all() if faction != defender]
        if len(attackers) == 1:
            self.fields["attacker"].widget = forms.HiddenInput()
            others.remove(attacker)
        if others:
            self.fields["against"] = self._against(others, attacker)
        self.order_fields(["title", "attacker", "against"])

    def _against(self, others: list[Faction], attacker: Faction) -> forms.Field:
        by_id = {str(faction.pk): faction for faction in others}
        choices = [(key, faction.name) for key, faction in by_id.items()]
        field = forms.TypedMultipleChoiceField(choices=choices, coerce=by_id.get, widget=forms.CheckboxSelectMultiple)
        if self.defender:
            field.label, field.required = f"Against {self.defender}, and also", False
        else:
            field.initial = [self._holder_first([other for other in others if other != attacker])[0].pk]
        return field

    def _holder_first(self, factions: list[Faction]) -> list[Faction]:
        return sorted(dict.fromkeys(factions), key=lambda faction: faction != self.place.holder)

    def clean(self) -> None:
        if self.cleaned_data.get("attacker") in self.cleaned_data.get("against", ()):
            self.add_error("against", "A faction cannot attack itself.")

    def factions(self) -> list[Faction]:
        """The place's holder comes next after the attacker, and so defends."""
        against = list(self.cleaned_data.get("against", ()))
        if self.defender:
            against.append(self.defender)
        return [self.cleaned_data["attacker"], *self._holder_first(against)]


@login_required
def engage(request: HttpRequest, campaign_id: int, place_id: int, rules_id: str) -> HttpResponse:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    place = get_object_or_404(visible.campaign.places.charted(), pk=place_id)
    if rules_id not in BATTLE_ADAPTERS or not any(commands(visible.role, faction.pk) for faction in visible.factions):
        raise Http404
    game, adapter, data = GAMES[rules_id], BATTLE_ADAPTERS[rules_id], request.POST or None
    if request.method == "POST":
        # The service judges what was sent, so that a refusal keeps its words.
        attackers = offers.could_attack(visible, adapter, place)
    else:
        attackers = offers.attackers(visible, adapter, place, settings_of(campaign_id))
    if not attackers:
        messages.error(request, visible.role.silenced or f"You cannot open such a battle at {place} just now. (W3)")
        return redirect(place)
    scene = scene_asked_for(request, campaign_id)
    if scene and (scene.thread.is_secret or scene.silenced):
        raise Http404  # a battle of the war is told of on its chart
    form, pace = EngageForm(place, attackers, adapter.defender(place), data), PaceForm(data)
    with shown_as_message(request):
        options = game.options_form(visible.campaign, data, scenario=adapter.scenario(place))
        adapter.fit(options)
        if request.method == "POST" and form.is_valid() and options.is_valid() and pace.is_valid():
            with shown_on(form):
                factions, words = form.factions(), {name: form.cleaned_data[name] for name in ("title", "text")}
                chosen = {"setup": options.setup([faction.name for faction in factions]), "pace": pace.pace(), **words}
                chosen["scene"] = scene.thread if scene else None
                return redirect(mustering.engage(visible.role, place, game, factions, **chosen))
        context = {"campaign": visible.campaign, "place": place, "game": game}
        return render(request, "war/engage.html", context | {"form": form, "options": options, "pace": pace})
    return redirect(place)


@login_required
def muster(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    engagement = get_object_or_404(Engagement.objects.select_related("place", "battle"), pk=battle.pk)
    sides = mustering.sides_for(viewer.role, engagement)
    side = next((side for side in sides if request.GET.get("side") in (None, side)), None)
    if side is None:
        raise Http404
    adapter, figures = BATTLE_ADAPTERS[battle.rules_id], settings_of(viewer.thread.campaign_id)
    offer = offers.to_muster(engagement, side, figures)
    form = forms.Form(request.POST if request.method == "POST" else None)
    form.fields["units"] = some_of(
        offer.units, lambda unit: f"{unit} ({adapter.role(unit, figures)})", label="Who goes"
    )
    if form.is_valid():
        with shown_on(form):
            mustering.send(viewer, side, form.cleaned_data["units"])
            return redirect(viewer.thread)
    context = {"thread": viewer.thread, "engagement": engagement, "side": side, "form": form, "offer": offer}
    return render(request, "war/muster.html", context | {"adapter": adapter})


def result(request: HttpRequest, thread_id: int) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    engagement = get_object_or_404(Engagement.objects.select_related("place"), pk=battle.pk)
    if request.method == "POST":
        if not viewer.role.is_gm:
            raise Http404
        rulings.accept(signed_in(request).pk, engagement)
        return redirect(engagement)
    visible = VisibleWar(viewer.thread.campaign, viewer.role)
    context = {"campaign": visible.campaign, "role": visible.role, "thread": viewer.thread, "engagement": engagement}
    headlines = visible.timeline().filter(thread=viewer.thread).reverse()
    return render(request, "war/result.html", context | {"units": visible.result(thread_id), "headlines": headlines})
