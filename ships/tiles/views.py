from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles import clock
from battles.visibility import replay
from battles.visibility.access import battle_viewer
from battles.visibility.battles import BattleReader
from battles.web import boards
from ships.rules.tiles.rule_set import TILES
from ships.tiles.board import draw


@require_safe
@never_cache
def ships_in_detail(request: HttpRequest, thread_id: int) -> HttpResponse:
    """The board with each `?ship=` drawn: as it is now, or as the replay has it for `?at=` and `?side=`."""
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    if battle.rules is not TILES:
        raise Http404
    key, side = request.GET.get("at", ""), request.GET.get("side", "")
    if side:
        viewer = replay.as_side(viewer, side)
    moment = replay.moment_at(viewer, battle, replay.find(viewer, key, None)) if key else None
    visible = moment.visible if moment else BattleReader(viewer, battle, clock.read()).visible
    if visible is None or visible.view is None:
        raise Http404
    board = draw(visible).looking_at(request.GET.getlist("ship"))
    board_html = boards.draw_whole(battle.game, viewer, visible, board, boards.moment_query(key, side))
    context = {"thread": viewer.thread, "board_html": board_html, "moment": moment, "side": side}
    return render(request, "ships/tiles/ships.html", context)
