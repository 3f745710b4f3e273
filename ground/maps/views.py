"""A campaign's maps, as players and GMs see them."""

import secrets

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from battles.fields import ParagraphsField
from battles.forum import audit
from battles.lib.paging import paged
from battles.models import Campaign
from battles.visibility.access import Role, role_in
from battles.web.refusals import shown_on
from ground.maps import approvals, catalogue, picture
from ground.maps.catalogue import Listed
from ground.maps.generic import MOST_SEED
from ground.maps.image import png
from ground.maps.layouts import SDFS
from ground.maps.palette import terrain_brushes
from ground.maps.report import Report, headline
from ground.maps.text import write_map
from ground.tables.catalogue import armoury_of

SHOWN = 24


class ReviewForm(forms.Form):
    revision = forms.IntegerField()
    reason = ParagraphsField(label="What should change", max_length=1000, required=False)


@require_safe
def map_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    page = paged(request, catalogue.maps_for(campaign, role), SHOWN)
    groups = {"ours": [catalogue.listed(saved) for saved in page], "stock": catalogue.stock_maps()}
    armoury = armoury_of(campaign)
    cards = {
        name: [(listed, picture.of_layout(listed.layout, armoury), headline(listed.layout)) for listed in group]
        for name, group in groups.items()
    }
    return render(request, "ground/maps/list.html", {"campaign": campaign, "page": page, "sdfs": SDFS, **cards})


@require_safe
def generate(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """`?sdf=` draws a garrison, and anything else a deck."""
    campaign, _ = role_in(request.user.pk, campaign_id)
    sdf = next((sdf for sdf in SDFS if str(sdf) == request.GET.get("sdf")), None)
    return redirect("map", campaign.pk, catalogue.generic_map(sdf, secrets.randbelow(MOST_SEED + 1)).key)


@require_safe
def map_page(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    return _page(request, campaign, role, catalogue.visible_map(campaign, role, key), ReviewForm())


@require_safe
def download(request: HttpRequest, campaign_id: int, key: str, ending: str) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    listed, armoury = catalogue.visible_map(campaign, role, key), armoury_of(campaign)
    if ending == "png":
        response = HttpResponse(png(listed.name, listed.layout, armoury), "image/png")
    else:
        response = HttpResponse(f"{write_map(listed.layout, armoury)}\n", "text/plain; charset=utf-8")
    name = f"{slugify(listed.name, allow_unicode=True) or 'map'}.{ending}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@login_required
def review(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    """Its author sends a map to the GMs, and one of them approves it or sends it back."""
    campaign, role = role_in(request.user.pk, campaign_id)
    listed = catalogue.visible_map(campaign, role, key)
    saved, verdict = listed.saved, request.POST.get("verdict")
    if not saved or not catalogue.may_edit(role, saved) or (verdict and not role.is_gm):
        raise Http404
    form = ReviewForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            if verdict == "approve":
                approvals.approve(saved, form.cleaned_data["revision"])
            elif verdict:
                approvals.send_back(saved, **form.cleaned_data)
            else:
                approvals.submit(saved)
            if verdict:
                deed = f"{'approved' if verdict == 'approve' else 'sent back'} the map “{saved}”"
                audit.record(campaign, role.user_id, deed, form.cleaned_data["reason"])
            messages.success(request, f"{saved} is {approvals.STANDING[saved.status]}.")
            return redirect(saved)
    return _page(request, campaign, role, listed, form)


def _page(request: HttpRequest, campaign: Campaign, role: Role, listed: Listed, form: ReviewForm) -> HttpResponse:
    armoury = armoury_of(campaign)
    context = {
        "campaign": campaign,
        "role": role,
        "listed": listed,
        "saved": listed.saved,
        "may_edit": listed.saved and catalogue.may_edit(role, listed.saved),
        "report": Report(listed.layout, armoury),
        "terrains": terrain_brushes(armoury),
        "text": write_map(listed.layout, armoury),
        "form": form,
    }
    return render(request, "ground/maps/map.html", context)
