from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles.engine.names import fold
from battles.visibility.access import campaign_run_by, role_in
from ships.power.classes.art import CLASS_ART, tidy_class_art
from ships.power.classes.catalogue import armament, class_named, classes_of
from ships.power.classes.forms import ShipClassForm
from ships.power.classes.models import ShipClass


@require_safe
def class_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    art = {picture.name: picture for picture in CLASS_ART.pictures(campaign.pk)}
    classes = [(one, one.built, armament(one.built), art.get(fold(one.name))) for one in classes_of(campaign)]
    return render(request, "ships/classes.html", {"campaign": campaign, "role": role, "classes": classes})


@login_required
def edit_class(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """`?name=` edits a class, stock or not; `?copy=` starts from one; neither starts from nothing."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    if name := request.GET.get("name"):
        ship_class, title = class_named(campaign, name), f"Edit {name}"
    elif name := request.GET.get("copy"):
        ship_class, title = class_named(campaign, name), f"Copy {name}"
        ship_class.pk, ship_class.name = None, f"{name} II"
    else:
        ship_class, title = ShipClass(campaign=campaign, figures={}), "New ship class"

    if "delete" in request.POST and ship_class.pk:
        ship_class.delete()
        tidy_class_art(campaign)
        messages.success(request, f"{ship_class} is deleted. Battles that use it are unchanged.")
        return redirect("ship-classes", campaign.pk)
    old_name = ship_class.name
    form = ShipClassForm(request.POST or None, instance=ship_class)
    if request.method == "POST" and form.is_valid():
        form.save()
        tidy_class_art(campaign, renamed=(old_name, ship_class.name))
        messages.success(request, f"{ship_class} is saved.")
        return redirect("ship-classes", campaign.pk)
    return render(request, "ships/class_form.html", {"campaign": campaign, "form": form, "title": title})
