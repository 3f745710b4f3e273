from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.characters.forms import ApplicationForm, VerdictForm
from battles.forum import applications
from battles.models import Character, Thread
from battles.visibility.access import role_in, viewer_of
from battles.web.refusals import shown_as_message, shown_on


@login_required
def apply(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    if not applications.may_apply(campaign, role):
        raise Http404
    if request.method != "POST" and (earlier := applications.open_one(role.user_id, campaign_id)):
        return redirect(earlier)
    character = Character(campaign=campaign, status=Character.Status.APPLYING, faction_id=role.faction_id)
    asked = request.GET.get("position", "")
    form = ApplicationForm(role, request.POST or None, instance=character, asked_position=asked)
    if form.is_valid():
        with shown_on(form):
            sent = applications.apply(role, form.character(), form.cleaned_data.get("opening"), form.answers())
            messages.success(request, "Your application is with the GMs. You will be told of their answer.")
            return redirect(sent)
    return render(request, "battles/characters/apply.html", {"campaign": campaign, "form": form})


@login_required
def answer(request: HttpRequest, thread_id: int) -> HttpResponse:
    """A GM's verdict, or the applicant's sending it again."""
    viewer = viewer_of(request.user.pk, thread_id)
    if viewer.thread.kind != Thread.Kind.APPLICATION:
        raise Http404
    if request.method != "POST":
        return redirect(viewer.thread)
    form = VerdictForm(request.POST)
    if not viewer.role.is_gm:
        with shown_as_message(request):
            applications.send_again(viewer)
        return redirect(viewer.thread)
    if form.is_valid():
        with shown_on(form):
            applications.judge(viewer, **form.cleaned_data)
            return redirect(viewer.thread)
    return render(request, "battles/characters/verdict.html", {"thread": viewer.thread, "form": form})
