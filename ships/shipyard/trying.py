"""Trying a design against a stock one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.games import GAMES
from battles.lib.users import signed_in
from battles.trials.asking import ask
from battles.web.refusals import shown_as_message
from ships.rules.tiles.rule_set import TILES
from ships.rules.tiles.state import Job
from ships.rules.tiles.stock import STOCK
from ships.shipyard.catalogue import Listed, stock_designs, visible_design

SKILL = 6  # every officer's, so that only the designs differ


class OpponentForm(forms.Form):
    """The stock design that is nearest in size comes ready chosen."""

    def __init__(self, listed: Listed, *args: Any) -> None:
        super().__init__(*args)
        self.stock = {listed.value: listed for listed in stock_designs()}
        nearest = min(self.stock.values(), key=lambda one: abs(len(one.design.tiles) - len(listed.design.tiles)))
        self.fields["against"] = forms.ChoiceField(
            label="Against",
            choices=[(key, f"{listed.name} ({len(listed.design.tiles)} tiles)") for key, listed in self.stock.items()],
            initial=nearest.value,
        )


def duel(listed: Listed, stock: Listed) -> dict[str, Any]:
    """Bow to bow, with the repairs that a new battle starts with. Any legal design may be tried."""

    def ship(one: Listed, name: str, side: str) -> dict[str, Any]:
        fighters = [{"name": f"{name} wing {n}", "stock": STOCK[0].name} for n in range(1, one.fighters + 1)]
        skills = {str(job): SKILL for job in Job if job is not Job.CAPTAIN}
        return {"name": name, "side": side, "design": one.design.text, "fighters": fighters, "skills": skills}

    ships = [ship(listed, "Challenger", "This design"), ship(stock, "Holder", f"Stock {stock.name}")]
    return {"options": {"rebuilds": "once"}, "ship": ships}


@require_POST
def try_design(request: HttpRequest, key: str) -> HttpResponse:
    origin = reverse("design", args=[key])
    if not request.user.is_authenticated:
        return redirect_to_login(origin)
    listed = visible_design(request.user.pk, key)
    form = OpponentForm(listed, request.POST)
    if form.is_valid():
        stock = form.stock[form.cleaned_data["against"]]
        with shown_as_message(request):
            title = f"{listed.name} against the stock {stock.name}"
            return redirect(
                ask(signed_in(request).pk, GAMES[TILES.id], duel(listed, stock), title=title, origin=origin)
            )
    else:
        messages.error(request, "Choose a stock design to try it against.")
    return redirect(origin)
