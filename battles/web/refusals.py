"""Telling a player that a service said no."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from battles.engine.errors import Refusal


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
