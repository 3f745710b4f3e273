"""A GM's pages for making and ordering boards, and for bringing back threads."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.boards.forms import BoardForm
from battles.forum import audit, boards, tending
from battles.lib.ids import is_id
from battles.lib.paging import paged
from battles.models import Board
from battles.visibility.access import gm_role, threads_for, viewer_in
from battles.visibility.boards import board_in, boards_for
from battles.web.refusals import shown_on

REMOVED_A_PAGE = 20
STEPS = {"up": -1, "down": 1}


@login_required
def arrange(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = gm_role(request.user.pk, campaign_id)
    listed = boards_for(role, campaign_id)
    removed = threads_for(role.user_id, removed=True).filter(campaign_id=campaign_id).order_by("-pk")
    if request.method == "POST":
        for board in listed:
            for name, step in STEPS.items():
                if request.POST.get(name) == str(board.pk):
                    boards.shift(board, listed, step)
        if is_id(key := request.POST.get("bring_back", "")):
            thread = get_object_or_404(removed, pk=key)
            tending.bring_back(viewer_in(role.user_id, thread))
            return redirect(thread)
        return redirect("boards", campaign_id)
    page = paged(request, removed.defer("battle__state", "battle__setup"), REMOVED_A_PAGE)
    context = {"campaign": campaign, "role": role, "boards": listed, "removed": page}
    return render(request, "battles/boards/arrange.html", context)


@login_required
def edit_board(request: HttpRequest, campaign_id: int, board_id: int | None = None) -> HttpResponse:
    campaign, role = gm_role(request.user.pk, campaign_id)
    board = Board(campaign=campaign) if board_id is None else board_in(role, campaign_id, board_id)
    form = BoardForm(role, request.POST or None, instance=board)
    if form.is_valid():
        with shown_on(form):
            if board_id is None:
                boards.add(board)
                audit.record(campaign, role.user_id, "added a board" if board.is_secret else f"added the board {board}")
            elif "remove" in request.POST:
                boards.remove(board, role.user_id)
            else:
                boards.change(board, role.user_id, form.cleaned_data["may_reveal"])
            return redirect("boards", campaign_id)
    title, remove = ("Edit board", "Delete the board") if board_id else ("New board", "")
    context = {"campaign": campaign, "form": form, "title": title, "remove": remove}
    return render(request, "battles/campaigns/edit.html", context)
