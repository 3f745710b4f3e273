from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.engine.captaincy import CADET, level_named
from battles.games import GAMES
from battles.lib.users import signed_in
from battles.practice import practice_battles
from battles.visibility.access import battle_viewer
from battles.web.refusals import shown_as_message


@login_required
def start_practice(request: HttpRequest, rules_id: str) -> HttpResponse:
    user_id, game = signed_in(request).pk, GAMES.get(rules_id)
    if game is None or not game.practice:
        raise Http404
    if request.method != "POST":
        return render(request, "battles/start_practice.html", {"game": game})  # where a newcomer's sign-up leads
    with shown_as_message(request):
        return redirect(practice_battles.start(user_id, game, level_named(request.POST.get("level", ""), CADET)))
    return redirect("home")


@require_POST
def sandbox(request: HttpRequest, thread_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("thread", args=[thread_id]))
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    with shown_as_message(request):
        if "discard" in request.POST:
            practice_battles.discard(viewer)
            messages.success(request, f"“{viewer.thread}” is deleted.")
            return redirect("home")
        return redirect(practice_battles.fork(viewer, battle))
    return redirect(viewer.thread)
