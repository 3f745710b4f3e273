"""A GM's pages for bringing files in."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles.engine.errors import Refusal
from battles.forum import audit
from battles.imports import previews, uploads
from battles.imports.forms import BattleFileForm, PackForm, PostsForm
from battles.lib.macros import macro
from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.models import Import
from battles.packs import file as packs
from battles.visibility.access import campaign_run_by
from battles.web.htmx import HtmxRequest
from battles.web.refusals import shown_as_message, shown_on

FORMS: dict[str, type[forms.Form]] = {"posts": PostsForm, "battle": BattleFileForm, "pack": PackForm}
IMPORTS_A_PAGE = 20


@require_safe
@login_required
def moving(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    page = paged(request, campaign.imports.order_by("-pk"), IMPORTS_A_PAGE)
    return render(request, "battles/imports/index.html", {"campaign": campaign, "page": page})


@login_required
def upload(request: HttpRequest, campaign_id: int, kind: str) -> HttpResponse:
    """A pack waits for its preview to be confirmed."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    form = FORMS[kind](request.POST, request.FILES) if request.method == "POST" else FORMS[kind]()
    if form.is_valid():
        with shown_on(form):
            options = dict(form.cleaned_data)
            job = uploads.receive(campaign, signed_in(request).pk, kind, options.pop("file"), options)
            if kind != Import.Kind.PACK:
                uploads.start(job)
            return redirect(job)
    return render(request, f"battles/imports/{kind}.html", {"campaign": campaign, "form": form})


@login_required
def import_page(request: HtmxRequest, campaign_id: int, import_id: int) -> HttpResponse:
    """The page; for htmx, its progress; and for a POST, its buttons."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    job = get_object_or_404(campaign.imports, pk=import_id)
    if request.method == "POST":
        with shown_as_message(request):
            if "undo" in request.POST and job.can_be_undone:
                uploads.start_undoing(job)
                audit.record(campaign, request.user.pk, "undid an import of old threads")
            elif "confirm" in request.POST:
                _confirm(job, signed_in(request).pk, request.POST["confirm"])
        return redirect(job)
    if request.htmx and job.is_active:
        return HttpResponse(macro("battles/imports/macros.html", "import_progress")(job))
    if request.htmx:
        return HttpResponseClientRefresh()
    changes = previews.changes_of(job, signed_in(request).pk)
    context = {"campaign": campaign, "job": job, "changes": changes, "fingerprint": packs.fingerprint(changes or {})}
    return render(request, "battles/imports/import.html", context)


def _confirm(job: Import, gm_id: int, seen: str) -> None:
    changes = previews.changes_of(job, gm_id)
    if changes is not None and packs.fingerprint(changes) != seen:
        raise Refusal("", "The campaign has changed since you saw this list, so nothing is imported yet. Look again")
    uploads.start(job)


@require_safe
@login_required
def export_pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    name = slugify(campaign.name, allow_unicode=True) or "pack"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.toml"), "Cache-Control": "no-store"}
    return HttpResponse(packs.write(campaign), "application/toml; charset=utf-8", headers=headers)
