"""The account page on which tokens are made and revoked."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from battles.api.models import Token
from battles.fields import LineField
from battles.lib.users import signed_in

MOST_TOKENS = 20


class TokenForm(forms.Form):
    name = LineField(label="What is it for?", max_length=60)
    may_post = forms.BooleanField(label="It may post stories and orders as me", required=False)
    opens_scenes = forms.BooleanField(label="It works in scenes too, private ones included", required=False)


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user_id = signed_in(request).pk
    mine = Token.objects.filter(user_id=user_id).order_by("pk")
    if "revoke" in request.POST:
        for token in mine:
            if str(token.pk) == request.POST["revoke"]:
                token.delete()
                messages.success(request, f"“{token.name}” is revoked, and opens nothing now.")
        return redirect("api-tokens")
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        if mine.count() >= MOST_TOKENS:
            form.add_error(None, f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
        else:
            try:
                with transaction.atomic():
                    secret, form = Token.issue(user_id, **form.cleaned_data), TokenForm()
            except IntegrityError:
                form.add_error(
                    "name", "You have a token of that name. If you did not copy it, revoke it and try again."
                )
    # The secret is in this answer alone: a redirect would have to keep it somewhere.
    return render(request, "api/tokens.html", {"form": form, "tokens": mine, "secret": secret})
