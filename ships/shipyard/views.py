from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from battles.engine.errors import Refusal
from battles.fields import name_of_copy
from battles.lib.macros import macro
from battles.pictures.slots import picture_of
from ships.rules.tiles.design import Design
from ships.rules.tiles.design_text import LARGEST, read_tiles
from ships.rules.tiles.grid import column_name
from ships.shipyard import catalogue
from ships.shipyard.forms import DesignForm
from ships.shipyard.models import ShipDesign
from ships.shipyard.palette import PALETTE
from ships.shipyard.picture import blueprint, thumbnail
from ships.shipyard.report import Report
from ships.shipyard.trying import OpponentForm


@require_safe
def design_list(request: HttpRequest) -> HttpResponse:
    groups = {
        "mine": catalogue.own_designs(request.user.pk),
        "stock": catalogue.stock_designs(),
        "shared": catalogue.shared_designs(request.user.pk),
    }
    context = {name: [(listed, thumbnail(listed.design)) for listed in group] for name, group in groups.items()}
    return render(request, "ships/shipyard/list.html", context)


@require_safe
def design_page(request: HttpRequest, key: str) -> HttpResponse:
    listed = catalogue.visible_design(request.user.pk, key)
    report = Report(listed.design)
    context = {"listed": listed, "report": report, "picture": blueprint(report), "opponent": OpponentForm(listed)}
    context["art"] = picture_of("design", listed.pk)
    return render(request, "ships/shipyard/design.html", context)


@login_required
def new_design(request: HttpRequest) -> HttpResponse:
    """`?copy=` starts from a design. It is not needed again, so a copy can be saved after its source has gone."""
    saved, sent = ShipDesign(owner_id=request.user.pk), request.POST or None
    if sent is None and (key := request.GET.get("copy")):
        source = catalogue.visible_design(request.user.pk, key)
        saved.name, saved.text = name_of_copy(source.name), source.design.text
    return _editor(request, DesignForm(sent, instance=saved), "New design")


@login_required
def edit_design(request: HttpRequest, key: str) -> HttpResponse:
    saved = ShipDesign.objects.filter(key=key, owner=request.user.pk).first()
    if saved is None:
        if "text" not in request.POST or "delete" in request.POST:
            raise Http404
        # It was deleted in another tab. What has been painted since is kept, as a new design.
        saved = ShipDesign(owner_id=request.user.pk)
    if "delete" in request.POST:
        saved.delete()
        messages.success(request, f"{saved} is deleted. Battles that use it are unchanged.")
        return redirect("shipyard")
    return _editor(request, DesignForm(request.POST or None, instance=saved), f"Edit {saved}")


@csrf_exempt
@require_POST
def live_survey(request: HttpRequest) -> HttpResponse:
    """It reads and stores nothing but the text sent, so it needs no token, and outlasts a login."""
    try:
        report = Report(Design(read_tiles(request.POST.get("text", ""))))
    except Refusal as refusal:
        return JsonResponse({"refusal": f"{refusal.reason} ({refusal.rule})."})
    answer = {
        "tiles": [vars(tile) for tile in report.tiles.values()],
        "blasts": [blast.cells for blast in report.blasts],
        "summary": macro("ships/shipyard/macros.html", "design_summary")(report),
        "survey": macro("ships/shipyard/macros.html", "design_survey")(report),
    }
    return JsonResponse(answer)


def _editor(request: HttpRequest, form: DesignForm, title: str) -> HttpResponse:
    if form.is_valid():
        saved = form.save()
        messages.success(request, f"{saved} is saved.")
        return redirect(saved)
    report = Report(form.instance.design)
    context: dict[str, Any] = {"form": form, "title": title, "report": report, "picture": blueprint(report)}
    context |= {"palette": PALETTE, "largest": LARGEST, "columns": " ".join(map(column_name, range(LARGEST)))}
    return render(request, "ships/shipyard/editor.html", context)
