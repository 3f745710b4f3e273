"""Choosing where a campaign's posts and results are announced."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from battles.forum import audit
from battles.notices.forms import WebhookForm
from battles.notices.hooks import service_name
from battles.notices.models import Herald
from battles.visibility.access import campaign_run_by


@sensitive_post_parameters("url")
@login_required
def announcements(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    current, form = Herald.objects.filter(pk=campaign.pk), WebhookForm(request.POST or None)
    if "remove" in request.POST:
        current.delete()
        audit.record(campaign, request.user.pk, "stopped the announcements")
        return redirect("campaign-announcements", campaign.pk)
    if form.is_valid():
        hook = form.cleaned_data["url"]
        with transaction.atomic():
            current.delete()
            Herald.objects.create(campaign=campaign, url=hook.url, host=hook.host)
        audit.record(campaign, request.user.pk, f"set the announcements to go to {service_name(hook.host)[:100]}")
        messages.success(request, "Saved. The next open post will be announced there.")
        return redirect("campaign-announcements", campaign.pk)
    herald = current.first()
    context = {"campaign": campaign, "form": form, "herald": herald, "service": herald and service_name(herald.host)}
    return render(request, "battles/gm/announcements.html", context)
