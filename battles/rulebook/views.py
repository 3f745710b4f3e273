from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.armoury.listing import Listing, listing_of, listings
from battles.engine.protocol import Table
from battles.games import GAMES, Game
from battles.lib.ids import is_id
from battles.models import Campaign
from battles.rulebook.chapters import COMMON, read_chapter
from battles.rulebook.rewording import wording_of
from battles.visibility.access import battle_viewer, role_in


@require_safe
def rules_page(request: HttpRequest, rules_id: str = "") -> HttpResponse:
    """A game's page holds the common rules too, so that any rule in its reports has an anchor on it."""
    game = GAMES.get(rules_id)
    if rules_id and game is None:
        raise Http404
    whose, own_tables = _tables_asked_for(request, game) if game else ("", [])
    chapters = []
    if game:
        chapters.append((game.title, read_chapter(game.rulebook, wording_of(own_tables))))
        chapters += [(title, read_chapter(path)) for title, path in game.annexes]
    context = {
        "games": GAMES,
        "game": game,
        "chapters": [*chapters, ("Common rules", read_chapter(COMMON))],
        "whose": whose,
        "own_tables": own_tables,
    }
    return render(request, "battles/rules.html", context)


def _tables_asked_for(request: HttpRequest, game: Game) -> tuple[str, list[Listing]]:
    """`?battle=` has those that a battle copied, and `?campaign=` a campaign's as they are now."""
    if is_id(battle_id := request.GET.get("battle", "")):
        viewer, battle = battle_viewer(request.user.pk, int(battle_id))
        setup = battle.setup if battle.rules_id == game.rules.id else {}
        return viewer.thread.title, _changed_tables(game, viewer.thread.campaign, setup)
    if is_id(campaign_id := request.GET.get("campaign", "")):
        campaign, _ = role_in(request.user.pk, int(campaign_id))
        return campaign.name, _changed_tables(game, campaign, None)
    return "", []


def _changed_tables(game: Game, campaign: Campaign, setup: Table | None) -> list[Listing]:
    if game.own_figures:
        tables = [listing_of(table, changes) for table, changes in game.own_figures(campaign, setup)]
    elif setup is None:
        tables = listings(game, campaign.armoury.get(game.rules.id, {}))
    else:
        tables = listings(game, setup.get("armoury", {}))
    return [table for table in tables if table.is_changed]
