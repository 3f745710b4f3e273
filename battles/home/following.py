"""Watching, following and muting."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.models import Board, Campaign, Follow, Thread
from battles.visibility.access import campaigns_for, may_open, role_in, viewer_of
from battles.visibility.boards import board_in

A_PAGE = 50
LEVELS = [
    (Follow.Level.WATCH, "Watch: tell me of new posts at once"),
    (Follow.Level.FOLLOW, "Follow: list new posts on my home page, and in my daily digest"),
    (Follow.Level.MUTE, "Mute: tell me nothing, unless it is my turn or I am named"),
]


class LevelForm(forms.Form):
    def __init__(self, otherwise: str, level: str, data: QueryDict | None) -> None:
        super().__init__(data, initial={"level": level})
        choices = [*LEVELS, ("", otherwise)]
        self.fields["level"] = forms.ChoiceField(
            label="New posts", choices=choices, widget=forms.RadioSelect, required=False
        )


@login_required
def follow_thread(request: HttpRequest, thread_id: int) -> HttpResponse:
    thread = viewer_of(request.user.pk, thread_id).thread
    return _choose(request, "thread", thread, "As for its board or campaign, until I write in it")


@login_required
def follow_board(request: HttpRequest, campaign_id: int, board_id: int) -> HttpResponse:
    _, role = role_in(request.user.pk, campaign_id)
    return _choose(request, "board", board_in(role, campaign_id, board_id), "As for the campaign")


@login_required
def follow_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, _ = role_in(request.user.pk, campaign_id)
    return _choose(request, "campaign", campaign, "Only the boards and threads that I choose, or write in")


def _choose(request: HttpRequest, scope: str, subject: Thread | Board | Campaign, otherwise: str) -> HttpResponse:
    this: dict[str, Any] = {"user": signed_in(request), scope: subject}
    level = Follow.objects.filter(**this).values_list("level", flat=True).first() or ""
    form = LevelForm(otherwise, level, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "battles/home/follow.html", {"subject": subject, "form": form})
    if level := form.cleaned_data["level"]:
        Follow.objects.update_or_create(defaults={"level": level}, **this)
    else:
        Follow.objects.filter(**this).delete()
    messages.success(request, "Saved.")
    return redirect(subject)


@require_safe
@login_required
def following(request: HttpRequest) -> HttpResponse:
    user_id = signed_in(request).pk
    campaigns = campaigns_for(user_id).values("pk")
    boards = Board.objects.filter(campaign__in=campaigns, pk__in=Follow.objects.filter(user_id=user_id).values("board"))
    boards = boards.select_related("parent")
    roles = {campaign_id: role_in(user_id, campaign_id)[1] for campaign_id in {board.campaign_id for board in boards}}
    readable = [board.pk for board in boards if roles[board.campaign_id].reads(board)]
    is_open = may_open(user_id) | Q(board__in=readable) | Q(campaign__in=campaigns)
    mine = Follow.objects.filter(is_open, user_id=user_id).select_related("thread", "board", "campaign")
    page = paged(request, mine.order_by(F("thread_id").desc(nulls_first=True), "pk"), A_PAGE)
    return render(request, "battles/home/following.html", {"page": page})
