"""The page on which a slot's picture is chosen. Its caller has checked that this user may."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.engine.errors import Refusal
from battles.pictures import store
from battles.pictures.models import Picture
from battles.pictures.slots import Slot


def choose(request: HttpRequest, slot: Slot, of: str, back: str) -> HttpResponse:
    """`of` names the subject, and `back` is the address of a page that shows it."""
    kind, picture = slot.kind, slot.filled().first()
    context = {"kind": kind, "of": of, "back": back, "picture": picture, "refusal": None}
    context["alt"] = picture.alt if picture else ""
    if request.method != "POST":
        return render(request, "battles/pictures/choose.html", context)
    if "remove" in request.POST:
        slot.filled().delete()
        messages.success(request, f"The {kind.noun} is removed.")
        return redirect(back)
    try:
        alt = store.described(request.POST.get("alt", "")) or f"{kind.noun.capitalize()} of {of}"
        if upload := request.FILES.get("picture"):
            new = Picture(kind=kind.id, subject=slot.subject, name=slot.name, loose_since=None)
            new.owner_id, new.alt = request.user.pk, alt
            store.keep(new, upload, kind.shape)
        elif not slot.filled().update(alt=alt):
            raise Refusal("", "Choose a picture first")
    except Refusal as refusal:
        context |= {"refusal": refusal, "alt": request.POST.get("alt", "")}
        return render(request, "battles/pictures/choose.html", context)
    messages.success(request, f"The {kind.noun} is saved.")
    return redirect(back)
