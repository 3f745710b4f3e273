"""Opening a discussion or a battle."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.forum.discussions import open_discussion
from battles.games import GAMES, Game
from battles.lib.users import signed_in
from battles.models import Campaign
from battles.pictures.posts import attach_to
from battles.referee.muster import open_battle
from battles.threads.forms import BattleForm, DiscussionForm
from battles.threads.pace_form import PaceForm
from battles.visibility.access import Role, role_in
from battles.web.refusals import shown_on


@login_required
def new_discussion(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = signed_in(request)
    campaign, role = role_in(user.pk, campaign_id)
    form = DiscussionForm(campaign, role, request.POST or None)
    if request.method == "POST" and attach_to(form, request) and form.is_valid():
        with shown_on(form):
            return redirect(open_discussion(user.pk, campaign.pk, **form.cleaned_data))
    return render(request, "battles/campaigns/new_discussion.html", {"campaign": campaign, "form": form})


@dataclass(frozen=True)
class Opening:
    """A scenario to choose from: stock, or saved by a GM."""

    title: str
    about: str
    sides: list[str]
    setup: dict[str, Any]
    saved: bool = False


@login_required
def new_battle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = signed_in(request)
    campaign, role = role_in(user.pk, campaign_id)
    game = GAMES.get(request.GET.get("rules") or next(iter(GAMES)))
    if game is None:
        raise Http404
    scenarios = _scenarios(game, campaign, role)
    scenario = scenarios.get(request.GET.get("scenario", ""))
    data = request.POST or None

    if scenario:
        form = BattleForm(data, initial={"title": scenario.title, "sides": "\n".join(scenario.sides)})
        form.fields["sides"].disabled = True
    else:
        sides = [faction.name for faction in campaign.factions.all()[:2]]
        form = BattleForm(data, initial={"sides": "\n".join(sides if len(sides) == 2 else ["Blue", "Red"])})
    options, pace = game.options_form(campaign, data, scenario=scenario.setup if scenario else {}), PaceForm(data)

    if request.method == "POST" and form.is_valid() and options.is_valid() and pace.is_valid():
        with shown_on(form):
            chosen = {"setup": options.setup(form.cleaned_data["sides"]), "pace": pace.pace(), **form.cleaned_data}
            return redirect(open_battle(user.pk, campaign.pk, game, **chosen))
    context = {"campaign": campaign, "games": GAMES, "game": game, "scenarios": scenarios, "scenario": scenario}
    context |= {"form": form, "options": options, "pace": pace, "role": role}
    return render(request, "battles/campaigns/new_battle.html", context)


def _scenarios(game: Game, campaign: Campaign, role: Role) -> dict[str, Opening]:
    found = {}
    for key, stock in game.scenarios.items():
        found[key] = Opening(stock.title, stock.about, game.sides_of(stock.setup), stock.setup)
    for saved in campaign.scenarios.filter(rules_id=game.rules.id) if role.is_gm else ():
        found[f"saved-{saved.pk}"] = Opening(saved.title, saved.about, saved.sides, saved.setup, saved=True)
    return found
