from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.armoury.listing import listings
from battles.engine.armoury import Changes
from battles.games import GAMES
from battles.lib.ids import is_id
from battles.rulebook.chapters import COMMON, read_chapter
from battles.visibility.access import battle_viewer, role_in


@require_safe
def rules_page(request: HttpRequest, rules_id: str = "") -> HttpResponse:
    """A game's page holds the common rules too, so that any rule in its reports has an anchor on it."""
    game = GAMES.get(rules_id)
    if rules_id and game is None:
        raise Http404
    books = [(game.title, game.rulebook), *game.annexes] if game else []
    chapters = [(title, read_chapter(path)) for title, path in books]
    whose, armoury = _armoury_asked_for(request, rules_id)
    context = {
        "games": GAMES,
        "game": game,
        "chapters": [*chapters, ("Common rules", read_chapter(COMMON))],
        "whose": whose,
        "own_tables": [listing for listing in listings(game, armoury) if listing.is_changed] if game else [],
    }
    return render(request, "battles/rules.html", context)


def _armoury_asked_for(request: HttpRequest, rules_id: str) -> tuple[str, Mapping[str, Changes]]:
    """`?battle=` has the one that a battle copied, and `?campaign=` a campaign's as it is now."""
    if is_id(battle_id := request.GET.get("battle", "")):
        viewer, battle = battle_viewer(request.user.pk, int(battle_id))
        return viewer.thread.title, battle.setup.get("armoury", {}) if battle.rules_id == rules_id else {}
    if is_id(campaign_id := request.GET.get("campaign", "")):
        campaign, _ = role_in(request.user.pk, int(campaign_id))
        return campaign.name, campaign.armoury.get(rules_id, {})
    return "", {}
