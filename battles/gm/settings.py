"""A GM's pages for a campaign's settings, factions and members."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.campaigns.forms import CampaignForm, FactionForm, MemberForm
from battles.forum import audit, boards, members
from battles.models import Faction
from battles.models.campaigns import new_invite_code
from battles.pictures.slots import factions_of
from battles.visibility.access import campaign_run_by
from battles.web.refusals import shown_as_message, shown_on


@login_required
def campaign_settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    if "new_link" in request.POST:
        campaign.invite_code = new_invite_code()
        campaign.save(update_fields=["invite_code"])
        audit.record(campaign, request.user.pk, "replaced the invitation link")
        messages.success(request, "The old link no longer works.")
        return redirect("campaign-settings", campaign.pk)
    form = CampaignForm(request.POST or None, instance=campaign)
    if form.is_valid():
        if changed := ", ".join(str(form[name].label).lower() for name in form.changed_data):
            audit.record(campaign, request.user.pk, f"changed the campaign’s settings: {changed}")
        return redirect(form.save())
    context = {
        "campaign": campaign,
        "form": form,
        "factions": factions_of(campaign.pk),
        "scenarios": list(campaign.scenarios.all()),
    }
    return render(request, "battles/campaigns/settings.html", context)


@login_required
def edit_faction(request: HttpRequest, campaign_id: int, faction_id: int | None = None) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    faction = get_object_or_404(campaign.factions, pk=faction_id) if faction_id is not None else None
    faction = faction or Faction(campaign=campaign, colour=members.spare_colour(campaign))
    removable = bool(faction_id) and not boards.has_threads(faction) and not faction.units.exists()
    if "remove" in request.POST and removable:
        with transaction.atomic():
            boards.remove_war_rooms(faction)
            faction.delete()
        audit.record(campaign, request.user.pk, f"deleted the faction {faction}")
        return redirect("campaign-settings", campaign.pk)
    form = FactionForm(request.POST or None, instance=faction)
    if form.is_valid():
        form.save()
        if faction_id is None:
            with shown_as_message(request):
                boards.add_war_room(faction)
        audit.record(campaign, request.user.pk, f"{'edited' if faction_id else 'added'} the faction {faction}")
        return redirect("campaign-settings", campaign.pk)
    title = "Edit faction" if faction_id else "New faction"
    remove = "Delete faction" if removable else ""
    context = {"campaign": campaign, "form": form, "title": title, "remove": remove}
    return render(request, "battles/campaigns/edit.html", context)


@login_required
def edit_member(request: HttpRequest, campaign_id: int, user_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    member = get_object_or_404(campaign.memberships, user__pk=user_id, active=True)
    form = MemberForm(request.POST if request.method == "POST" else None, instance=member)
    if form.is_valid():
        with shown_on(form):
            if "remove" in request.POST:
                members.remove(member)
                audit.record(campaign, request.user.pk, "removed", subject_id=user_id)
            elif form.has_changed():
                members.assign(member, form.cleaned_data["faction"], form.cleaned_data["is_gm"])
                standing = f"{'GM' if member.is_gm else 'player'}, {member.faction or 'no faction'}"
                audit.record(campaign, request.user.pk, f"set the standing ({standing}) of", subject_id=user_id)
            if user_id != request.user.pk:
                return redirect("campaign-members", campaign.pk)
            return redirect(campaign if member.active else "home")
    context = {"campaign": campaign, "form": form, "title": member.user.username, "remove": "Remove from campaign"}
    return render(request, "battles/campaigns/edit.html", context)
