"""Approving players' designs, in a campaign whose GM wants to."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from battles.engine.errors import Refusal
from battles.fields import LineField
from battles.forum import audit
from battles.forum.approvals import for_dashboard, locked, require_seen
from battles.forum.draft import require_voice
from battles.forum.members import enrol
from battles.games import Approval
from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.models import Campaign
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify_gms, notify_in
from battles.pictures.models import Picture
from battles.visibility.access import campaign_run_by, role_in
from battles.web.refusals import shown_as_message, shown_on
from ships.shipyard import catalogue
from ships.shipyard.art import GALLERY
from ships.shipyard.catalogue import Listed
from ships.shipyard.models import Submission
from ships.shipyard.picture import thumbnail

A_PAGE = 30

Status = Submission.Status


class SubmitForm(forms.Form):
    def __init__(self, user_id: int, data: QueryDict | None) -> None:
        super().__init__(data)
        self.designs = {listed.value: listed for listed in catalogue.designs_for(user_id) if not listed.is_stock}
        self.fields["design"] = forms.ChoiceField(choices=[(key, listed.name) for key, listed in self.designs.items()])


def awaiting(campaigns: QuerySet[Campaign]) -> list[Approval]:
    waiting = Submission.objects.filter(campaign__in=campaigns, campaign__vets_designs=True, status=Status.WAITING)
    return for_dashboard(waiting, "design", "owner", "created_at")


@login_required
def campaign_designs(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A player sees only their own, since an enemy's design is a secret until it is mustered."""
    user = signed_in(request)
    campaign, role = role_in(user.pk, campaign_id)
    if "remove" in request.POST:
        return _remove(request, campaign_run_by(user.pk, campaign_id))
    form = SubmitForm(user.pk, request.POST or None)
    if form.is_valid():
        with shown_on(form):
            require_voice(role.silenced)
            enrol(campaign, user.pk)
            chosen = form.designs[form.cleaned_data["design"]]
            _require_no_namesake(campaign, user.pk, chosen, form.designs.values())
            fresh = {"text": chosen.design.text, "status": Status.WAITING, "note": "", "created_at": timezone.now()}
            sent, _ = campaign.design_submissions.update_or_create(owner=user, name=chosen.name, defaults=fresh)
            if campaign.vets_designs:
                news = f"The design “{sent}” is sent in, to be approved."
                notify_gms(campaign.pk, news, sent.get_absolute_url(), user.pk)
            return redirect("campaign-designs", campaign.pk)
    listed = campaign.design_submissions.select_related("owner").order_by("-status", "-pk")
    page = paged(request, listed if role.is_gm else listed.filter(owner=user), A_PAGE)
    shown = [(submission, thumbnail(submission.design)) for submission in page]
    context = {"campaign": campaign, "role": role, "form": form, "submissions": shown, "page": page}
    context["own"] = [(ours, thumbnail(ours.design)) for ours in catalogue.campaign_designs(campaign)]
    context["art"] = _with_pictures(campaign, user.pk) if role.is_gm else []
    return render(request, "ships/shipyard/vetting.html", context)


def _with_pictures(campaign: Campaign, gm_id: int) -> list[tuple[Listed, Picture | None]]:
    pictures = GALLERY.of(campaign)
    return [(listed, pictures.get(listed.value)) for listed in catalogue.designs_in(campaign, gm_id)]


def _remove(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    for listed in catalogue.campaign_designs(campaign):
        if listed.value == request.POST["remove"]:
            campaign.designs.filter(pk=listed.pk).delete()
            GALLERY.slot(campaign, listed.value).filled().delete()
            messages.success(request, f"{listed.name} is removed. Ships that were built to it are unchanged.")
    return redirect("campaign-designs", campaign.pk)


def _require_no_namesake(campaign: Campaign, user_id: int, chosen: Listed, designs: Iterable[Listed]) -> None:
    """A design takes the place of what was sent under its name, which must not be the copy of another."""
    namesakes = {other.design.text for other in designs if other.name == chosen.name} - {chosen.design.text}
    if campaign.design_submissions.filter(owner=user_id, name=chosen.name, text__in=namesakes).exists():
        raise Refusal("", f"You have sent another design called {chosen.name}. Give this one a name of its own")


@require_POST
@login_required
def judge(request: HttpRequest, campaign_id: int, submission_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    submission = get_object_or_404(campaign.design_submissions, pk=submission_id)
    status = Status.APPROVED if "approve" in request.POST else Status.RETURNED
    note = LineField().to_python(request.POST.get("note", ""))[:300]
    with shown_as_message(request), locked(submission) as current:
        require_seen(current, current.created_at.isoformat(), request.POST.get("seen"))
        if current.status != status:
            current.status, current.note = status, note
            current.save()
            deed = "approved a design by" if status == Status.APPROVED else "sent back a design by"
            audit.record(campaign, request.user.pk, deed, note, subject_id=current.owner_id)
            news = f"Your design “{current}” is {'approved' if status == Status.APPROVED else 'sent back'}."
            owners = {current.owner_id} - {request.user.pk}
            notify_in(campaign.pk, owners, NoticeKind.APPROVAL, news, current.get_absolute_url())
    return redirect("campaign-designs", campaign.pk)
