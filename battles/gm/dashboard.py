"""One page for all that waits for a GM, across their campaigns."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles import clock
from battles.forum.inbox import approvals_in
from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.visibility.access import campaigns_run_by
from battles.visibility.dashboard import battle_summaries, complaints, questions
from battles.visibility.lulls import quiet_players, stalled_scenes

CAMPAIGNS_A_PAGE = 10


@require_safe
@login_required
def dashboard(request: HttpRequest) -> HttpResponse:
    gm_id, now = signed_in(request).pk, clock.read()
    campaigns = campaigns_run_by(gm_id).order_by("name", "pk")
    context = {
        "campaigns": paged(request, campaigns, CAMPAIGNS_A_PAGE),
        "battles": battle_summaries(gm_id, now),
        "questions": questions(gm_id),
        "complaints": complaints(gm_id),
        "approvals": approvals_in(campaigns),
        "quiet_players": quiet_players(gm_id),
        "stalled_scenes": stalled_scenes(gm_id),
        "beat_is_alive": now.beat_is_alive,
        "last_tick": now.on_the_wall(now.ticked_at - now.lost) if now.ticked_at else None,
    }
    return render(request, "battles/gm/dashboard.html", context)
