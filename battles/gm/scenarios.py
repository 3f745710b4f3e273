"""Keeping a battle's setup, to open it again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.forum import audit
from battles.gm.forms import ScenarioForm
from battles.models import Scenario
from battles.visibility import gm_facts
from battles.visibility.access import campaign_run_by, gm_viewer


@login_required
def save(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, battle = gm_viewer(request.user.pk, thread_id)
    if not viewer.knowledge.everything:
        return redirect(f"{reverse('gm-view', args=[thread_id])}?for=scenario")
    campaign = viewer.thread.campaign
    form = ScenarioForm(request.POST or None, initial={"title": viewer.thread.title})
    if form.is_valid():
        title = form.cleaned_data["title"]
        if campaign.scenarios.exclude(title=title).count() < Scenario.MOST:
            kept = {"about": form.cleaned_data["about"], "rules_id": battle.rules_id}
            kept |= {"sides": [side for side, _ in battle.sides], "setup": gm_facts.whole_setup(viewer, battle)}
            campaign.scenarios.update_or_create(title=title, defaults=kept)
            audit.record(campaign, viewer.user_id, "saved the setup as a scenario", thread=viewer.thread)
            messages.success(request, f"“{title}” is saved. Choose it when you next open a battle.")
            return redirect(viewer.thread)
        form.add_error(None, f"A campaign can keep {Scenario.MOST} scenarios. Delete one in its settings.")
    about = "Its sides, options and units as they were at the start, with no players. Only GMs can see it."
    context = {"thread": viewer.thread, "form": form, "title": "Save as a scenario", "about": about}
    return render(request, "battles/gm/measure.html", context)


@require_POST
@login_required
def delete(request: HttpRequest, campaign_id: int, scenario_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    scenario = get_object_or_404(campaign.scenarios, pk=scenario_id)
    scenario.delete()
    audit.record(campaign, request.user.pk, f"deleted the scenario “{scenario}”")
    return redirect("campaign-settings", campaign.pk)
