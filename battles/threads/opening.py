"""Opening a battle, by itself or from a scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.forum.draft import require_voice
from battles.games import BATTLE_HOOKS, GAMES, Game
from battles.lib.users import signed_in
from battles.models import Campaign, Character, Colour, Thread
from battles.referee import carrying
from battles.referee.muster import open_battle
from battles.threads import parties
from battles.threads.forms import BattleForm
from battles.threads.pace_form import PaceForm
from battles.visibility.access import Role, role_in, viewer_of
from battles.web.refusals import shown_on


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
    scene = parties.scene_asked_for(request, campaign.pk)
    cast = carrying.cast_of(scene.thread) if scene else []

    sides = scenario.sides if scenario else _likely_sides(campaign, cast)
    title = _title_after(scene.thread) if scene else scenario.title if scenario else ""
    # The opening post tells the players their goal. What a GM noted on a saved scenario may be private.
    goal = scenario.about if scenario and not scenario.saved else ""
    form = BattleForm(data, initial={"title": title, "sides": "\n".join(sides), "text": goal})
    form.fields["sides"].disabled = scenario is not None
    setup = scenario.setup if scenario else {}
    refitted = game.refit(campaign, setup) if game.refit else setup
    can_refit = refitted != setup
    is_refitted = can_refit and (data is None or "refit" in data)
    options, pace = game.options_form(campaign, data, scenario=refitted if is_refitted else setup), PaceForm(data)
    carried = parties.forms_for(scene, cast, game, sides, data) if scene and not scenario else []

    if data and form.is_valid() and options.is_valid() and pace.is_valid() and all(one.is_valid() for one in carried):
        with shown_on(form), transaction.atomic():
            require_voice(scene.silenced if scene else "")
            sides = form.cleaned_data["sides"]
            chosen = {"setup": options.setup(sides), "pace": pace.pace(), **form.cleaned_data}
            thread = open_battle(user.pk, campaign.pk, game, scene=scene.thread if scene else None, **chosen)
            if units := list(parties.units_of(carried, sides)):
                carrying.carry(viewer_of(user.pk, thread.pk), units)
            return redirect(thread)
    context = {"campaign": campaign, "games": GAMES, "game": game, "scenarios": scenarios, "scenario": scenario}
    context |= {"form": form, "options": options, "pace": pace, "role": role, "carried": carried, "scene": None}
    context |= {"can_refit": can_refit, "is_refitted": is_refitted}
    if scene:
        places = (hooks.place_for(scene.thread, role, game.rules.id) for hooks in BATTLE_HOOKS)
        context |= {"scene": scene.thread, "thread": scene.thread, "front": next(filter(None, places), None)}
    return render(request, "battles/campaigns/new_battle.html", context)


def _likely_sides(campaign: Campaign, cast: Sequence[Character]) -> list[str]:
    sides = carrying.sides_of(cast)[: len(Colour)]
    factions = [faction.name for faction in campaign.factions.all()]
    spares = factions if len(factions) > 1 else ["Blue", "Red"]
    return sides if len(sides) > 1 else list(dict.fromkeys([*sides, *spares]))[:2]


def _title_after(scene: Thread) -> str:
    return f"Battle of {scene.setting}" if scene.setting else f"{scene.title[:100]}: the battle"


def _scenarios(game: Game, campaign: Campaign, role: Role) -> dict[str, Opening]:
    found = {}
    for key, stock in game.scenarios.items():
        found[key] = Opening(stock.title, stock.about, game.sides_of(stock.setup), stock.setup)
    for saved in campaign.scenarios.filter(rules_id=game.rules.id) if role.is_gm else ():
        found[f"saved-{saved.pk}"] = Opening(saved.title, saved.about, saved.sides, saved.setup, saved=True)
    return found
