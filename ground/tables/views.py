from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.fields import name_of_copy
from battles.models import Campaign
from battles.visibility.access import campaign_run_by
from ground.tables.catalogue import unit_types_of
from ground.tables.forms import UnitTypeForm
from ground.tables.models import UnitType


@login_required
def edit_unit(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """`?name=` edits a unit, stock or not; `?copy=` starts from one; neither starts from nothing."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    if name := request.GET.get("name"):
        unit, title = _named(campaign, name), f"Edit {name}"
    elif name := request.GET.get("copy"):
        unit, title = _named(campaign, name), f"Copy {name}"
        unit.pk, unit.name = None, name_of_copy(name)
    else:
        unit, title = UnitType(campaign=campaign), "New ground unit"

    if "delete" in request.POST and unit.pk:
        unit.delete()
        done = "has its stock figures again" if unit.stock else "is deleted"
        messages.success(request, f"{unit} {done}. Battles that use it are unchanged.")
        return redirect("ground-tables", campaign.pk)
    context = {"campaign": campaign, "title": title, "stock": unit.stock}
    form = UnitTypeForm(request.POST or None, instance=unit)
    if form.is_valid():
        form.save()
        messages.success(request, f"{unit} is saved.")
        return redirect("ground-tables", campaign.pk)
    return render(request, "ground/tables/unit_form.html", context | {"form": form})


def _named(campaign: Campaign, name: str) -> UnitType:
    for unit in unit_types_of(campaign):
        if unit.name == name:
            return unit
    raise Http404
