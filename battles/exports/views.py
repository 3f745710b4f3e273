"""A battle's exports, and a GM's page for imports."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_safe

from battles.engine import limits
from battles.engine.errors import FormatError
from battles.exports.formats import Options, download
from battles.exports.importing import import_battle
from battles.models import Campaign
from battles.visibility.access import battle_viewer, campaign_run_by

MEGABYTES = limits.BATTLE_FILE_BYTES // 2**20
FORM_BYTES = 64 * 1024  # what a request has besides its file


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
        return render(request, "battles/exports/export.html", {"viewer": viewer, "thread": viewer.thread})
    options = Options(out_of_character=request.GET.get("ooc") != "0", private=request.GET.get("private") == "1")
    return download(viewer, request.GET["format"], options)


@csrf_exempt
def import_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The CSRF check reads the whole upload to disk, so it comes after the checks of the sender and the size."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    campaign = campaign_run_by(request.user.pk, campaign_id)
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > limits.BATTLE_FILE_BYTES + FORM_BYTES:
        too_large = f"Nothing was imported: a battle file can be {MEGABYTES} MB at most."
        return _page(request, campaign, ImportForm(), too_large, status=413)
    return _import(request, campaign)


@csrf_protect
def _import(request: HttpRequest, campaign: Campaign) -> HttpResponse:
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


def _page(
    request: HttpRequest, campaign: Campaign, form: ImportForm, error: str = "", status: int = 200
) -> HttpResponse:
    context = {"campaign": campaign, "form": form, "error": error}
    return render(request, "battles/exports/import.html", context, status=status)
