"""Telling a player that a service said no."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from battles.engine.errors import Refusal
from battles.web.htmx import HtmxRequest
from battles.web.sent import SentForm


def worded(refusal: Refusal) -> str:
    return f"{refusal} ({refusal.rule})" if refusal.rule else str(refusal)


@contextmanager
def shown_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, worded(refusal))


@contextmanager
def shown_on(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, worded(refusal))


def not_now(request: HtmxRequest, words: str, status: int = 429) -> HttpResponse:
    """For a request that is turned away before its view. The form is handed back, to be sent again."""
    if request.path.startswith("/api/"):
        error = {"code": "unavailable", "message": words, "rule": None, "line": None}
        return JsonResponse({"error": error}, status=503, headers={"Retry-After": "1"})
    if request.htmx:
        return HttpResponse(words, "text/plain; charset=utf-8", status)
    return render(request, "429.html", {"words": words, "sent": SentForm.of(request)}, status=status)
