"""Reading a board, and a player's private scenes."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.visibility import listings
from battles.visibility.access import role_in
from battles.visibility.boards import board_in, board_tree
from battles.web.paging import page_asked_for

LAST_PAGE = 100_000


@require_safe
def board_page(request: HttpRequest, campaign_id: int, board_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    board = board_in(role, campaign_id, board_id)
    page = page_asked_for(request, LAST_PAGE)
    rows = listings.board_rows(campaign, role, board, page)
    context = {
        "campaign": campaign,
        "role": role,
        "board": board,
        "within": board_tree(role, campaign_id, board) if board.parent is None else [],
        "rows": rows[: listings.THREADS_A_PAGE],
        "has_more": len(rows) > listings.THREADS_A_PAGE,
        "page": page,
    }
    return render(request, "battles/boards/board.html", context)


@require_safe
@login_required
def private_scenes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user_id = signed_in(request).pk
    campaign, role = role_in(user_id, campaign_id)
    page = paged(request, listings.private_threads(user_id, campaign_id), listings.SHOWN)
    context = {"campaign": campaign, "role": role, "rows": listings.rows(user_id, page), "page": page}
    return render(request, "battles/boards/private.html", context)
