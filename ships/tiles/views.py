from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.pages.panels import Panels
from battles.visibility import moments
from battles.visibility.access import battle_viewer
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
        viewer = moments.as_side(viewer, side)
    moment = moments.moment_at(viewer, battle, moments.find(viewer, key, None)) if key else None
    sight = moment.sight if moment else Panels(viewer, battle).sight
    if sight is None or sight.view is None:
        raise Http404
    context = {
        "thread": viewer.thread,
        "sight": sight,
        "board": draw(sight),
        "asked": request.GET.getlist("ship"),
        "moment": moment,
        "side": side,
    }
    return render(request, "ships/tiles/ships.html", context)
