from collections.abc import Sequence

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles import clock
from battles.forum import reading
from battles.games import GAMES
from battles.home.waits import Wait, battles_of, memberships_of, waits_for
from battles.lib.paging import paged
from battles.lib.urls import url
from battles.lib.users import signed_in
from battles.visibility import listings, waiting
from battles.visibility.access import campaigns_for
from battles.visibility.follows import NEWS_SHOWN, news_for


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Someone who is in no campaign, and for whom only practice waits, is shown what there is to do."""
    user_id = request.user.pk
    if user_id is None:
        return explore(request)
    drawn_at, memberships = timezone.now(), memberships_of(user_id)
    waits, news = waits_for(user_id, memberships), news_for(user_id)
    if not (memberships or news) and all(wait.is_practice for wait in waits):
        return explore(request, waits)
    awaited = {wait.url for wait in waits}
    context = {
        "waits": waits,
        "news": [one for one in news[:NEWS_SHOWN] if url("thread", one.pk) not in awaited],
        "has_more_news": len(news) > NEWS_SHOWN,
        "memberships": memberships,
        "battles": [battle for battle in battles_of(user_id) if url("thread", battle[0]) not in awaited],
        "drawn_at": drawn_at.isoformat(),
    }
    return render(request, "battles/home/home.html", context)


@require_safe
def explore(request: HttpRequest, practice_waits: Sequence[Wait] = ()) -> HttpResponse:
    user_id = request.user.pk
    ids = [campaign_id for campaign_id, _ in listings.campaigns_to_browse(user_id)]
    page = paged(request, ids, listings.SHOWN)
    campaigns = campaigns_for(user_id).filter(pk__in=list(page)).prefetch_related("factions")
    page.object_list = sorted(campaigns, key=lambda campaign: ids.index(campaign.pk))
    context = {
        "practice_waits": practice_waits,
        "practice_games": [game for game in GAMES.values() if game.practice],
        "musters": listings.open_musters(user_id, ids[: listings.SHOWN]),
        "campaigns": page,
    }
    return render(request, "battles/home/explore.html", context)


@require_safe
@login_required
def my_battles(request: HttpRequest) -> HttpResponse:
    user_id = signed_in(request).pk
    held = paged(request, listings.battles_held_by(user_id), listings.SHOWN)
    context = {"held": held, "battles": waiting.my_battles(user_id, held, clock.read())}
    return render(request, "battles/home/battles.html", context)


@require_safe
@never_cache
def next_wait(request: HttpRequest) -> HttpResponse:
    """For a page on which a post has just been made, at `?after=`."""
    user_id = request.user.pk
    if user_id is None:
        return HttpResponse(status=401)
    waits = waits_for(user_id, memberships_of(user_id))
    others = [wait for wait in waits if wait.url != request.GET.get("after") and not wait.is_practice]
    return JsonResponse({"url": others[0].url, "title": others[0].title, "left": len(others)} if others else {})


@require_POST
@login_required
def mark_all_read(request: HttpRequest) -> HttpResponse:
    try:
        drawn_at = forms.DateTimeField().clean(request.POST.get("drawn_at"))
    except ValidationError:
        raise BadRequest("That is not a time") from None
    reading.mark_all_read(signed_in(request).pk, drawn_at)
    return redirect("home")
