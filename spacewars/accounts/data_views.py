"""Downloading one's data, and deleting one's account."""

import tempfile

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from battles.lib.users import signed_in
from battles.models import Thread
from battles.models.battles import UNFINISHED
from battles.web.refusals import shown_on
from spacewars.accounts import deletion
from spacewars.accounts.data_forms import LeavingForm, PasswordForm
from spacewars.accounts.download import write_copy

IN_MEMORY = 4 * 1024 * 1024


@login_required
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    user = signed_in(request)
    if not user.has_usable_password():
        return _choose_password(request)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        copy = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115  # the response closes it
        write_copy(user, copy)
        copy.seek(0)
        return FileResponse(copy, as_attachment=True, filename=f"spacewars-{user}-{timezone.localdate()}.zip")
    return render(request, "accounts/data.html", {"form": form})


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.has_usable_password():
        return _choose_password(request)
    form = LeavingForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with shown_on(form):
            deletion.leave(user, form.heirs(), erase_prose=form.cleaned_data["prose"] == "erase")
            logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    seated = Thread.objects.filter(battle__seats__player=user, battle__phase__in=UNFINISHED)
    context = {
        "form": form,
        "battles": seated.filter(campaign__practice_of=None).distinct().order_by("pk"),
        "only_administrator": deletion.is_only_administrator(user),
    }
    return render(request, "accounts/delete.html", context)


def _choose_password(request: HttpRequest) -> HttpResponse:
    """For an account that has only ever signed in with Discord."""
    messages.info(request, "That asks for a password, and you have none yet. Choose one first.")
    return redirect(f"{reverse('account_set_password')}?next={request.path}")
