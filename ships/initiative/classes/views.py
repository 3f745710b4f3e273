from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles.visibility.access import campaign_run_by, role_in
from ships.initiative.classes.catalogue import classes_of, in_words
from ships.initiative.classes.forms import InitiativeClassForm
from ships.initiative.classes.models import InitiativeClass


@require_safe
def class_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    classes = [(one, in_words(one.built)) for one in classes_of(campaign)]
    return render(request, "ships/initiative/classes.html", {"campaign": campaign, "role": role, "classes": classes})


@login_required
def edit_class(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """`?name=` edits a class, stock or not; `?copy=` starts from one; neither starts from nothing."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    ship_class, title = InitiativeClass(campaign=campaign, figures={}), "New initiative class"
    if name := request.GET.get("name") or request.GET.get("copy"):
        known = {one.name: one for one in classes_of(campaign)}
        if name not in known:
            raise Http404
        ship_class, title = known[name], f"Edit {name}"
        if name != request.GET.get("name"):
            ship_class.pk, ship_class.name, title = None, f"{name} II", f"Copy {name}"

    if "delete" in request.POST and ship_class.pk:
        ship_class.delete()
        messages.success(request, f"{ship_class} is deleted. Battles that use it are unchanged.")
        return redirect("initiative-classes", campaign.pk)
    form = InitiativeClassForm(request.POST or None, instance=ship_class)
    if request.method == "POST" and form.is_valid():
        form.save()
        messages.success(request, f"{ship_class} is saved.")
        return redirect("initiative-classes", campaign.pk)
    return render(request, "ships/class_form.html", {"campaign": campaign, "form": form, "title": title})
