"""A GM's one-tap reminder to a player, or to whoever a scene waits for."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from battles.engine.names import tidy
from battles.forum import scenes
from battles.lib.ids import is_id
from battles.models import Campaign, Thread
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.visibility.access import campaign_run_by, viewer_of

ONCE_IN = timedelta(days=1)
IN_A_THREAD = "A GM nudges you: this is waiting for you."
IN_A_CAMPAIGN = "A GM nudges you: the story misses you."


@require_POST
@login_required
def nudge(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    key = request.POST.get("thread", "")
    thread = viewer_of(request.user.pk, int(key)).thread if is_id(key) else None
    if thread and thread.campaign_id != campaign_id:
        raise Http404
    text = IN_A_THREAD if thread else IN_A_CAMPAIGN
    about = {"thread": thread} if thread else {"campaign": campaign, "address": campaign.get_absolute_url()}
    lately = Notice.objects.filter(text=text, created_at__gt=timezone.now() - ONCE_IN, **about)
    user_ids = _whom(campaign, thread, tidy(request.POST.get("player", ""))) - {request.user.pk}
    user_ids -= set(lately.values_list("user_id", flat=True))
    notifying.write(user_ids, NoticeKind.STORY, text, **about)
    messages.success(request, "Nudged." if user_ids else "Already nudged today, or there is nobody to nudge.")
    return redirect("dashboard")


def _whom(campaign: Campaign, thread: Thread | None, name: str) -> set[int]:
    if name or thread is None:
        return set(campaign.memberships.filter(active=True, user__username=name).values_list("user_id", flat=True))
    return scenes.players_of([thread.waiting_on] if thread.waiting_on else thread.cast.all(), thread)
