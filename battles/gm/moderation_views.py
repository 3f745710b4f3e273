"""The pages for keeping order, and the audit log."""

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.forum import audit
from battles.gm import moderation
from battles.gm.forms import DisciplineForm, NoteForm
from battles.lib.paging import paged
from battles.models import Complaint
from battles.threads.forms import ComplaintForm
from battles.visibility.access import campaign_run_by, roles_of
from battles.visibility.posts import post_by_key, visible_post
from battles.web.refusals import shown_on

ENTRIES_A_PAGE = 50


@login_required
def flag(request: HttpRequest, key: str) -> HttpResponse:
    viewer, post = post_by_key(request.user.pk, key)
    form = ComplaintForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            moderation.complain(viewer, post, form.cleaned_data["reason"])
            messages.success(request, "The campaign’s GMs have your report.")
            return redirect(post)
    about = "The campaign’s GMs will see its words, even if it is a whisper, and your name. Its author will not."
    context = {"viewer": viewer, "entry": visible_post(viewer, post), "title": "Report this post", "about": about}
    return render(request, "battles/gm/measure.html", context | {"thread": viewer.thread, "form": form})


@login_required
def hide(request: HttpRequest, key: str) -> HttpResponse:
    viewer, post = post_by_key(request.user.pk, key)
    entry = visible_post(viewer, post)
    if not viewer.role.is_gm or not entry.words:
        raise Http404
    form = NoteForm(request.POST or None)
    if form.is_valid():
        hidden = "restore" not in request.POST
        moderation.set_hidden(viewer.thread.campaign, viewer.user_id, post, hidden, form.cleaned_data["reason"])
        return redirect(post)
    context = {"viewer": viewer, "thread": viewer.thread, "entry": entry, "form": form}
    context |= {"title": "Restore this post", "button": "restore"} if post.hidden else {"title": "Hide this post"}
    about = "Only its author and GMs can read hidden words. Orders, reports and dice always stand."
    return render(request, "battles/gm/measure.html", context | {"about": about})


@require_POST
@login_required
def judge_complaint(request: HttpRequest, campaign_id: int, complaint_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    complaint = get_object_or_404(Complaint, pk=complaint_id, post__thread__campaign=campaign)
    if "hide" in request.POST:
        moderation.set_hidden(campaign, request.user.pk, complaint.post, True, complaint.reason)
    elif "dismiss" in request.POST:
        moderation.dismiss(campaign, request.user.pk, complaint)
    return redirect("dashboard")


@login_required
def discipline(request: HttpRequest, campaign_id: int, user_id: int) -> HttpResponse:
    campaign, gm_id = campaign_run_by(request.user.pk, campaign_id), request.user.pk
    player = get_object_or_404(get_user_model(), pk=user_id)
    (role,) = roles_of(campaign.pk, [user_id])
    form = DisciplineForm(role.muted_until is not None, role.banned, request.POST or None)
    if form.is_valid():
        measure, reason = form.cleaned_data["measure"], form.cleaned_data["reason"]
        with shown_on(form):
            if measure.isdecimal():
                moderation.mute(campaign, gm_id, user_id, int(measure), reason)
            else:
                moderation.set_banned(campaign, gm_id, user_id, measure == "ban", reason)
            return redirect(f"{reverse('campaign-members', args=[campaign.pk])}?silenced")
    context = {"campaign": campaign, "form": form, "title": f"Mute or ban {player}", "verb": "Confirm"}
    return render(request, "battles/gm/measure.html", context)


@require_safe
@login_required
def audit_log(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    page = paged(request, audit.log_for(request.user.pk, campaign), ENTRIES_A_PAGE)
    return render(request, "battles/gm/audit.html", {"campaign": campaign, "page": page})
