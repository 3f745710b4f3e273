"""A form that outlives its login. It comes back with a box for the password, and is sent again as it signs in."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from battles.lib.ids import is_id
from battles.web.htmx import HtmxRequest
from battles.web.sent import OWNER, SentForm
from spacewars.accounts.models import User

PASSWORD = "owner_password"


class FormOwnerMiddleware(MiddlewareMixin):
    """A form acts only for the account that it was drawn for, whoever has signed in since."""

    def process_view(self, request: HtmxRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if request.POST.get(OWNER) in (None, str(request.user.pk)):
            return None
        owner, password = _owner(request), request.POST.get(PASSWORD)
        if owner is None or not password:
            return hand_back(request)
        try:
            user = get_adapter(request).authenticate(request, username=owner.username, password=password)
        except ValidationError as too_many:
            return hand_back(request, error=too_many.messages[0])
        if user != owner or not owner.is_active:
            return hand_back(request, error="That is not the right password.")
        get_adapter(request).login(request, user)
        return None


def hand_back(request: HtmxRequest, reason: str = "", error: str = "") -> HttpResponse:
    """Also the answer to a form that fails the CSRF check."""
    if request.htmx:
        return HttpResponse(status=401)  # the script sends the form again as a page, to be asked there
    owner = _owner(request)
    context = {
        "sent": SentForm.of(request),
        "owner": owner,
        "needs_sign_in": owner is not None and owner != request.user,
        "can_resend": _is_from_this_site(request) and (owner is not None or OWNER not in request.POST),
        "error": error,
    }
    return render(request, "forms/hand_back.html", context, status=403)


def _owner(request: HttpRequest) -> User | None:
    user_id = request.POST.get(OWNER, "")
    return User.objects.filter(pk=user_id).first() if is_id(user_id) else None


def _is_from_this_site(request: HttpRequest) -> bool:
    """Another site's form must not come back with a good token and a button."""
    return request.headers.get("Origin") in (settings.SITE_URL, f"{request.scheme}://{request.get_host()}")
