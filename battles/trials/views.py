from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from battles.games import GAMES, Game
from battles.lib.macros import macro
from battles.lib.users import signed_in
from battles.models import Battle, Campaign, Phase
from battles.trials import asking, sweep
from battles.trials.chart import Chart
from battles.trials.forms import TacticsForm
from battles.trials.models import Trial
from battles.visibility.access import campaign_run_by, gm_viewer
from battles.web.htmx import HtmxRequest
from battles.web.refusals import shown_as_message

MOST_EARLIER = 8


@require_POST
def try_muster(request: HttpRequest, thread_id: int) -> HttpResponse:
    origin = reverse("thread", args=[thread_id])
    if not request.user.is_authenticated:
        return redirect_to_login(origin)
    viewer, battle = gm_viewer(request.user.pk, thread_id)
    # The odds alone would tell a competing GM how strong the hidden units are.
    if battle.game.hidden_units and not viewer.knowledge.everything:
        return redirect(f"{reverse('gm-view', args=[thread_id])}?for=setup")
    if battle.phase != Phase.MUSTER:
        messages.error(request, "The battle has started. Its odds can be tried only during the muster.")
        return redirect(origin)
    with shown_as_message(request):
        about: dict[str, Any] = {"title": viewer.thread.title, "origin": origin, "colours": dict(battle.sides)}
        return redirect(asking.ask(signed_in(request).pk, battle.game, _as_it_would_start(battle), **about))
    return redirect(origin)


def _as_it_would_start(battle: Battle) -> dict[str, Any]:
    """With its characters' skills. Whatever the game tidies up for a real start is undone."""
    with transaction.atomic():
        setup = battle.game.personnel.setup(battle)
        transaction.set_rollback(True)
    return setup


@require_POST
def try_scenario(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The form that opens a battle is sent here, so the house rules are those that it shows."""
    rules_id, key = request.GET.get("rules", ""), request.GET.get("scenario", "")
    origin = f"{reverse('battle-new', args=[campaign_id])}?{urlencode({'rules': rules_id, 'scenario': key})}"
    if not request.user.is_authenticated:
        return redirect_to_login(origin)
    campaign = campaign_run_by(request.user.pk, campaign_id)
    if (game := GAMES.get(rules_id)) is None:
        raise Http404
    title, setup = _scenario(campaign, game, key)
    if game.refit and "refit" in request.POST:
        setup = dict(game.refit(campaign, setup))
    options = game.options_form(campaign, request.POST, scenario=setup)
    if options.is_valid():
        with shown_as_message(request):
            chosen = game.equipped(options.setup(game.sides_of(game.equipped(setup, campaign))), campaign)
            return redirect(asking.ask(signed_in(request).pk, game, chosen, title=title, origin=origin))
    for field in options:
        for error in field.errors:
            messages.error(request, f"{field.label}: {error}")
    return redirect(origin)


def _scenario(campaign: Campaign, game: Game, key: str) -> tuple[str, dict[str, Any]]:
    if stock := game.scenarios.get(key):
        return stock.title, stock.setup
    for pk in campaign.scenarios.filter(rules_id=game.rules.id).values_list("pk", flat=True):
        if key == f"saved-{pk}":
            saved = campaign.scenarios.get(pk=pk)
            return saved.title, saved.setup
    raise Http404


def trial_page(request: HtmxRequest, key: str) -> HttpResponse:
    """The page; for htmx, its results so far; and for a POST, its two buttons."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    mine = Trial.objects.filter(owner=request.user.pk).defer("setup", "state")
    trial = get_object_or_404(mine, key=key)
    if "again" in request.POST:
        return _try_again(request, trial)
    if request.method == "POST":
        asking.stop(trial)
        return redirect(trial)
    chart = Chart(trial)
    if request.htmx and not trial.is_running:
        return HttpResponseClientRefresh()
    if request.htmx:
        return HttpResponse(macro("trials/results.html", "trial_results")(chart, trial, sweep.MOST_SECONDS))
    context = {"trial": trial, "chart": chart, "most_seconds": sweep.MOST_SECONDS, "kept": sweep.KEPT}
    others = [(other, Chart(other)) for other in mine.exclude(pk=trial.pk).order_by("-pk")[:MOST_EARLIER]]
    return render(request, "trials/trial.html", context | {"others": others, "form": TacticsForm(trial)})


def _try_again(request: HttpRequest, trial: Trial) -> HttpResponse:
    form = TacticsForm(trial, request.POST)
    if not form.is_valid():
        messages.error(request, "Choose from the lists, and try again.")
        return redirect(trial)
    with shown_as_message(request):
        about: dict[str, Any] = {"title": trial.title, "origin": trial.origin, "colours": dict(trial.colours)}
        return redirect(asking.ask(trial.owner_id, trial.game, trial.setup, tactics=form.tactics(), **about))
    return redirect(trial)
