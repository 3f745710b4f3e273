from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from battles.fields import name_of_copy
from battles.models import Campaign
from battles.pictures.choosing import choose
from battles.visibility.access import campaign_run_by
from ships.catalogue.classes import ClassList, Row


@login_required
def edit_class(
    request: HttpRequest,
    campaign_id: int,
    classes: ClassList[Row],
    form_class: Callable[[QueryDict | None, Row], forms.ModelForm[Row]],
    list_route: str,
) -> HttpResponse:
    """`?name=` edits a class, stock or not; `?copy=` starts from one."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    ship_class, title = _asked_for(request, campaign, classes)
    old_name = ship_class.name
    form = form_class(request.POST or None, ship_class)
    if "delete" in request.POST and ship_class.pk:
        ship_class.delete()
        messages.success(request, f"{ship_class} is deleted. Battles that use it are unchanged.")
    elif form.is_valid():
        form.save()
        messages.success(request, f"{ship_class} is saved.")
    else:
        return render(request, "ships/class_form.html", {"campaign": campaign, "form": form, "title": title})
    classes.tidy_pictures(campaign, old_name, ship_class.name)
    return redirect(list_route, campaign.pk)


@login_required
def class_art(request: HttpRequest, campaign_id: int, classes: ClassList[Row], list_route: str) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    name = classes.named(campaign, request.GET.get("name", "")).name
    return choose(request, classes.gallery.slot(campaign, name), name, reverse(list_route, args=[campaign.pk]))


def _asked_for(request: HttpRequest, campaign: Campaign, classes: ClassList[Row]) -> tuple[Row, str]:
    if name := request.GET.get("name"):
        return classes.named(campaign, name), f"Edit {name}"
    if name := request.GET.get("copy"):
        copy = classes.named(campaign, name)
        copy.pk, copy.name = None, name_of_copy(name)
        return copy, f"Copy {name}"
    return classes.blank(campaign), f"New {classes.model._meta.verbose_name}"
