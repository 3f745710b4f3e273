"""The map editor's page, and the survey that follows each stroke."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.fields import LineField, name_of_copy
from battles.lib.edit_forms import EditMixin
from battles.lib.macros import macro
from battles.lib.users import signed_in
from battles.models import Campaign
from battles.visibility.access import Role, role_in
from battles.web.refusals import shown_as_message, shown_on, worded
from ground.maps import approvals, catalogue
from ground.maps.catalogue import Listed
from ground.maps.layouts import BLANKS, SDFS, Layout
from ground.maps.models import Map
from ground.maps.palette import palette
from ground.maps.report import Report
from ground.maps.text import read_map, write_map
from ground.rules.armoury import Armoury, read_armoury
from ground.tables.catalogue import armoury_of


class MapForm(EditMixin, forms.Form):
    """Any map that can be read, legal or not."""

    name = LineField(max_length=limits.NAME_CHARACTERS)
    about = LineField(label="What commanders should know", max_length=200, required=False)
    text = forms.Field(
        label="As text",
        required=False,
        help_text="Paste over this with a downloaded map, or 20 × 20 letters from a spreadsheet or a forum.",
        widget=forms.Textarea({"class": "code", "wrap": "off", "spellcheck": "false", "autocapitalize": "off"}),
    )

    def __init__(self, data: Any, start: Listed, armoury: Armoury) -> None:
        text = write_map(start.layout, armoury)
        super().__init__(data, initial={"name": start.name, "about": start.about, "text": text})
        self.armoury = armoury
        self.layout = start.layout
        self.start = start

    @property
    def is_edit(self) -> bool:
        return self.start.saved is not None

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if catalogue.is_stock_name(name):
            raise forms.ValidationError("A stock or generic map has that name. Choose another.")
        return name

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"] or ""
        try:
            self.layout = read_map(text, self.layout.kind, self.armoury)
        except Refusal as refusal:
            raise forms.ValidationError(worded(refusal)) from None
        return text

    def drawn(self) -> tuple[str, str, Layout]:
        return self.cleaned_data["name"], self.cleaned_data["about"], self.layout


@login_required
def new_map(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """`?copy=` starts from a map. It is not needed again, so a copy can be saved after its source has gone."""
    campaign, role = role_in(request.user.pk, campaign_id)
    start = _blank(request)
    if request.method != "POST" and (key := request.GET.get("copy")):
        source = catalogue.visible_map(campaign, role, key)
        start = Listed("", name_of_copy(source.name), "", source.layout)
    return _editor(request, campaign, role, start)


@login_required
def edit_map(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    saved = catalogue.saved_map(campaign, role, key)
    if saved is None and "text" in request.POST and "delete" not in request.POST:
        # It was deleted in another tab. What has been painted since is kept, as a new map.
        return _editor(request, campaign, role, _blank(request))
    if saved is None or not catalogue.may_edit(role, saved):
        raise Http404
    if "delete" in request.POST:
        saved.delete()
        messages.success(request, f"{saved} is deleted. Battles that use it are unchanged.")
        return redirect("maps", campaign.pk)
    return _editor(request, campaign, role, catalogue.listed(saved))


@csrf_exempt
@require_POST
def live_survey(request: HttpRequest, kind: str) -> HttpResponse:
    """It reads and stores nothing but what is sent, so it needs no token, and outlasts a login.

    The query has the campaign's armoury, as the editor's page had it.
    """
    try:
        armoury = read_armoury(_signer().unsign_object(request.GET["armoury"]) if "armoury" in request.GET else {})
        report = Report(read_map(request.POST.get("text", ""), kind, armoury), armoury)
    except BadSignature:
        return JsonResponse({"refusal": "This page is out of date. Reload it: your work is kept in this browser."})
    except Refusal as refusal:
        return JsonResponse({"refusal": worded(refusal)})
    answer = {
        "sheet": report.sheet,
        "squares": report.squares,
        "reasons": report.reasons,
        "picture": macro("ground/maps/drawing.html", "map_picture")(report),
        "summary": macro("ground/maps/macros.html", "map_summary")(report),
        "survey": macro("ground/maps/macros.html", "map_survey")(report),
    }
    return JsonResponse(answer)


def _signer() -> Signer:
    return Signer(salt="map-survey")


def _blank(request: HttpRequest) -> Listed:
    kind = request.POST.get("kind") or request.GET.get("kind", "")
    return Listed("", "", "", BLANKS.get(kind, BLANKS["ground"]))


def _editor(request: HttpRequest, campaign: Campaign, role: Role, start: Listed) -> HttpResponse:
    armoury = armoury_of(campaign)
    form = MapForm(request.POST or None, start, armoury)
    if form.is_valid():
        with shown_on(form):
            return redirect(_save(request, campaign, role, form, start.saved))
    context = {
        "campaign": campaign,
        "role": role,
        "form": form,
        "saved": start.saved,
        "report": Report(form.layout, armoury),
        "palette": palette(form.layout, armoury),
        "survey_query": urlencode({"armoury": _signer().sign_object(msgspec.to_builtins(armoury), compress=True)}),
        "sdfs": SDFS,
    }
    return render(request, "ground/maps/editor.html", context)


def _save(request: HttpRequest, campaign: Campaign, role: Role, form: MapForm, saved: Map | None) -> Map:
    if saved:
        approvals.revise(saved, saved.revision, *form.drawn())
    else:
        saved = approvals.draft(campaign, signed_in(request).pk, *form.drawn())
    with shown_as_message(request):
        if "finished" in request.POST and role.is_gm:
            approvals.approve(saved, saved.revision)
        elif "finished" in request.POST:
            approvals.submit(saved)
    messages.success(request, f"{saved} is saved, and is {approvals.STANDING[saved.status]}.")
    return saved
