"""A form acts once, however often it is sent: a second request gets the answer that the first did."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any, NamedTuple, TypeVar

from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from battles.web.budgeting import payment_for

View = TypeVar("View", bound=Callable[..., Any])

FORM_ID = "form_id"  # static/js/sending.js adds it. It is a draft's id, which outlives the page.
ACCEPTED_COOKIE = "accepted_form"
ANSWER_SECONDS = 3600
WORKING = "working"
WORKING_SECONDS = 60  # after which a first request is taken to have died
WAIT_SECONDS = 10
LOOK_EVERY = 0.1


class Answer(NamedTuple):
    """A form that is accepted answers with a redirect. Its cookies carry any message, and any new login."""

    address: str
    cookies: SimpleCookie


def once_exempt(view: View) -> View:
    """For a view that changes nothing, or that knows a resent form by itself."""
    vars(view)["once_exempt"] = True
    return view


class ActOnceMiddleware:
    """It stands outside the middleware that sets cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := vars(request).get("claimed_form"):
            with suppress(DatabaseError):  # the form has had its answer, and a claim runs out by itself
                _settle(key, request, response)
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False) or getattr(view, "once_exempt", False):
            return None
        key = _key(request)
        if key is None:
            return None
        for _attempt in range(round(WAIT_SECONDS / LOOK_EVERY)):
            earlier = cache.get(key)
            if isinstance(earlier, Answer):
                response = HttpResponseRedirect(earlier.address)
                response.cookies = earlier.cookies
                return response
            if earlier is None and _claim(key):
                vars(request)["claimed_form"] = key
                return None
            time.sleep(LOOK_EVERY)
        return render(request, "forms/still_working.html", status=409)


def _key(request: HttpRequest) -> str | None:
    """The CSRF token is masked afresh for each page, so it too tells a resent form from a new one."""
    sending = request.POST.get(FORM_ID) or request.POST.get("csrfmiddlewaretoken")
    if not sending:
        return None
    fields = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    digest = hashlib.sha256(json.dumps([sending, request.get_full_path(), fields]).encode())
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return f"once:{salted_hmac('once', digest.digest(), algorithm='sha256').hexdigest()}"


def _claim(key: str) -> bool:
    """The cache keeps quiet when it cannot write. The form then goes on, to meet the fault and report it."""
    return cache.add(key, WORKING, WORKING_SECONDS) or not cache.has_key(key)


def _settle(key: str, request: HttpRequest, response: HttpResponse) -> None:
    # What came out of no budget, such as a stranger's form that is sent to sign in, must leave nothing behind.
    if not isinstance(response, HttpResponseRedirect) or payment_for(request) is None:
        cache.delete(key)
        return
    form_id = request.POST.get(FORM_ID, "")
    if form_id.isascii() and form_id.isalnum() and len(form_id) <= 64:
        response.set_cookie(ACCEPTED_COOKIE, form_id, max_age=ANSWER_SECONDS, samesite="Lax")
    cache.set(key, Answer(response.url, response.cookies), ANSWER_SECONDS)
