"""Stepping through a battle. Each moment is a whole page with an address; static/js/replay.js only saves the reload."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.search.snippets import as_text
from battles.visibility.access import battle_viewer
from battles.visibility.posts import VisiblePost
from battles.visibility.replay import as_side, find, moment_at, sides_open_to
from battles.web import boards

SECONDS_A_STEP = 4
GIST_CHARACTERS = 140


def address(thread_id: int, **query: object) -> str:
    given = {name: str(value) for name, value in query.items() if value}
    return reverse("replay", args=[thread_id], query=given)


@require_safe
@never_cache
def replay(request: HttpRequest, thread_id: int) -> HttpResponse:
    reader, battle = battle_viewer(request.user.pk, thread_id)
    side, key, number = (request.GET.get(name, "") for name in ("side", "at", "n"))
    viewer = as_side(reader, side) if side else reader
    post = find(viewer, key, int(number) if number.isdecimal() and len(number) < 10 else None)
    moment = moment_at(viewer, battle, post)
    playing = "play" in request.GET and bool(moment.next_key)
    # A post that is not listed may be unknown to the side that is switched to.
    here = {"at": post.key} if post.listed else {"n": moment.number}
    board_html = ""
    if moment.visible:
        board = battle.game.board_for_page(battle.game.board(moment.visible), None)
        board_html = boards.draw_whole(battle.game, viewer, moment.visible, board, boards.moment_query(post.key, side))
    context = {
        "viewer": viewer,
        "thread": viewer.thread,
        "game": battle.game,
        "moment": moment,
        "board_html": board_html,
        "trail": [(entry, _gist(entry)) for entry in moment.trail],
        "base": address(thread_id, side=side) + ("&" if side else "?"),
        "side": side,
        "sides": [(name, address(thread_id, side=name, **here)) for name in ["", *sides_open_to(reader)]],
        "playing": playing,
        "seconds": SECONDS_A_STEP,
    }
    response = render(request, "archive/replay.html", context)
    if playing:
        response["Refresh"] = f"{SECONDS_A_STEP}; url={address(thread_id, side=side, at=moment.next_key, play=1)}"
    return response


def _gist(entry: VisiblePost) -> str:
    """A post in a line: what happened, or else what was said."""
    said = as_text(entry.words.html)[: 2 * GIST_CHARACTERS] if entry.words else ""
    ordered = "Orders are in." if entry.orders else ""
    return Truncator(entry.lead or said or ordered).chars(GIST_CHARACTERS)
