"""One page for all that waits for a GM, across their campaigns."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.games import GAMES, STAKES
from battles.people import signed_in
from battles.referee import clock
from battles.visibility import desk
from battles.visibility.access import campaigns_run_by

CAMPAIGNS_A_PAGE = 10


@require_safe
@login_required
def dashboard(request: HttpRequest) -> HttpResponse:
    gm_id, now = signed_in(request).pk, clock.read()
    campaigns = campaigns_run_by(gm_id).order_by("name", "pk")
    sources = dict.fromkeys(game.approvals for game in GAMES.values())  # two games can share one
    sources |= dict.fromkeys(stakes.approvals for stakes in STAKES)
    approvals = [approval for source in sources for approval in source(campaigns)]
    context = {
        "campaigns": Paginator(campaigns, CAMPAIGNS_A_PAGE).get_page(request.GET.get("page")),
        "battles": desk.glances(gm_id, campaigns, now),
        "questions": desk.questions(gm_id, campaigns),
        "complaints": desk.complaints(campaigns),
        "approvals": sorted(approvals, key=lambda approval: approval.since),
        "beat_is_alive": now.beat_is_alive,
        "last_tick": now.on_the_wall(now.ticked_at - now.lost) if now.ticked_at else None,
    }
    return render(request, "battles/gm/dashboard.html", context)
