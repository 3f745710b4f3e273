"""Saying that one is away, and finding stand-ins."""

from datetime import date, timedelta

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from battles.lib.users import signed_in
from battles.models import Character, Phase, Seat
from battles.visibility.access import campaigns_for, may_open

LONGEST = timedelta(days=365)
MOST_LISTED = 50


class AwayForm(forms.Form):
    until = forms.DateField(label="I am back on", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def clean_until(self) -> date:
        until: date = self.cleaned_data["until"]
        if not timezone.localdate() < until <= timezone.localdate() + LONGEST:
            raise forms.ValidationError("Choose a day from tomorrow to a year from now.")
        return until


@login_required
def away(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = AwayForm(request.POST or None, initial={"until": user.away_until if user.is_away else None})
    if "back" in request.POST or form.is_valid():
        user.away_until = None if "back" in request.POST else form.cleaned_data["until"]
        user.save(update_fields=["away_until"])
        return redirect("away")
    seats = Seat.objects.filter(may_open(user.pk, "battle"), player=user, owner=None)
    seats = seats.filter(battle__phase=Phase.RUNNING, battle__thread__campaign__practice_of=None)
    units = {
        (seat.battle_id, seat.unit_name): seat
        for seat in seats.annotate(title=F("battle__thread__title"))[:MOST_LISTED]
    }
    cast = Character.objects.filter(player=user, borrower=None, status=Character.Status.ACTIVE)
    context = {
        "form": form,
        "days": (user.away_until - timezone.localdate()).days if user.away_until else 0,
        "seats": list(units.values()),
        "characters": list(
            cast.filter(campaign__in=campaigns_for(user.pk).filter(practice_of=None).values("pk"))[:MOST_LISTED]
        ),
    }
    return render(request, "battles/home/away.html", context)
