"""A battle's exports, and a GM's page for imports."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles.engine import limits
from battles.engine.errors import FormatError
from battles.exports.formats import FORMATS, Options, download
from battles.exports.importing import import_battle
from battles.models import Campaign
from battles.visibility.access import battle_viewer, campaign_run_by

MEGABYTES = limits.BATTLE_FILE_BYTES // 2**20


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Battle file",
        help_text=f"The .json file from a battle’s Export page, up to {MEGABYTES} MB. A long battle can take a minute.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
        error_messages={"required": "Choose a battle file.", "empty": "That file is empty."},
    )


@require_safe
def export(request: HttpRequest, thread_id: int) -> HttpResponseBase:
    viewer, _ = battle_viewer(request.user.pk, thread_id)
    if "format" not in request.GET:
        context = {"viewer": viewer, "thread": viewer.thread, "formats": FORMATS.values()}
        return render(request, "battles/exports/export.html", context)
    options = Options(out_of_character=request.GET.get("ooc") != "0", private=request.GET.get("private") == "1")
    return download(viewer, request.GET["format"], options)


@login_required
def import_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            data = form.cleaned_data["file"].read(limits.BATTLE_FILE_BYTES + 1)
            thread = import_battle(data, campaign, request.user.pk)
        except FormatError as error:
            return _page(request, campaign, form, f"Nothing was imported: {str(error)[:500]}.")
        messages.success(request, f"“{thread.title}” is in this campaign’s archive.")
        return redirect(thread)
    return _page(request, campaign, form)


def _page(request: HttpRequest, campaign: Campaign, form: ImportForm, error: str = "") -> HttpResponse:
    context = {"campaign": campaign, "form": form, "error": error}
    return render(request, "battles/exports/import.html", context)
