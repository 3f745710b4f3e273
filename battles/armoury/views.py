from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from battles.armoury import editing
from battles.armoury.listing import listings
from battles.engine.errors import Refusal
from battles.engine.names import fold
from battles.games import GAMES, ArmouryTable, Game
from battles.lib.edit_forms import EditMixin
from battles.visibility.access import campaign_run_by, role_in
from battles.web.refusals import shown_as_message, shown_on


@require_safe
def armoury(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    games = [game for game in GAMES.values() if game.campaign_pages or game.armoury]
    return render(request, "battles/armoury/index.html", {"campaign": campaign, "role": role, "games": games})


@require_safe
def game_armoury(request: HttpRequest, campaign_id: int, rules_id: str) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    game = _game(rules_id)
    tables = listings(game, campaign.armoury.get(rules_id, {}))
    context = {"campaign": campaign, "role": role, "game": game, "listings": tables}
    return render(request, "battles/armoury/game.html", context)


@login_required
def edit_kind(request: HttpRequest, campaign_id: int, rules_id: str) -> HttpResponse:
    """`?table=` and `&key=` edit a kind. With no key, it adds one."""
    campaign, game = campaign_run_by(request.user.pk, campaign_id), _game(rules_id)
    table, key = _table(game, request.GET.get("table", "")), request.GET.get("key", "")
    kinds = editing.kinds_of(campaign, game, table)
    if key not in kinds and table.kinds.is_open and request.method == "POST":
        key = ""  # another tab may have deleted it, and saving then adds it again
    if key not in kinds and (key or not table.kinds.is_open):
        raise Http404
    back = reverse("game-armoury", args=[campaign.pk, rules_id])
    if "delete" in request.POST:
        with shown_as_message(request):
            if key:
                editing.delete(campaign.pk, game, table, key)
            messages.success(request, "That is done. Battles that have opened are unchanged.")
        return redirect(back)

    form_class: Any = type("KindForm", (EditMixin, table.form), {"is_edit": bool(key)})
    form = form_class(request.POST or None, initial=msgspec.to_builtins(kinds[key]) if key else None)
    if form.is_valid():
        with shown_on(form):
            name = form.cleaned_data["name"]
            if not key and fold(name) in kinds:
                raise Refusal("", f"“{name}” is the name of another kind, or was its first name")
            editing.save(campaign.pk, game, table, key or fold(name), form.cleaned_data)
            messages.success(request, f"“{name}” is saved, for battles that open from now on.")
            return redirect(back)
    context = {
        "campaign": campaign,
        "form": form,
        "table": table,
        "title": f"Edit {kinds[key].name}" if key else f"New {table.kinds.noun}",
        "is_stock": key in table.kinds.stock,
        "is_own": bool(key) and kinds[key] != table.kinds.stock.get(key),
    }
    return render(request, "battles/armoury/edit.html", context)


def _game(rules_id: str) -> Game:
    game = GAMES.get(rules_id)
    if game is None or not game.armoury:
        raise Http404
    return game


def _table(game: Game, key: str) -> ArmouryTable:
    for table in game.armoury:
        if table.key == key:
            return table
    raise Http404
