"""The archive's front page: finished battles, newest first."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.archive import indexing
from battles.archive.cards import cards_for, guests
from battles.archive.forms import ArchiveFilterForm
from battles.archive.models import Card
from battles.lib.paging import paged
from battles.models import Faction
from battles.visibility.access import campaigns_for, campaigns_run_by

A_PAGE = 20
MOST_OFFERED = 50
FILING_SECONDS = 0.5  # beat files the rest


@dataclass(frozen=True)
class ArchivedBattle:
    card: Card

    @property
    def sides(self) -> list[tuple[str, str, list[str]]]:
        """Each side's name and colour, and its units' names."""
        units = self.card.units
        return [
            (side, tint, [name for name, of in units if of == side != name]) for side, tint in self.card.battle.sides
        ]

    @property
    def players(self) -> list[str]:
        names = [player.username for player in self.card.players.all()]
        return sorted({*names, *guests(self.card.battle)}, key=str.casefold)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    indexing.catch_up(FILING_SECONDS)
    user_id = request.user.pk
    form = ArchiveFilterForm(user_id, request.GET)
    cards = form.narrow(cards_for(user_id)).prefetch_related("players").order_by("-ended_at", "-pk")
    page = paged(request, cards, A_PAGE)
    factions = Faction.objects.filter(campaign__in=campaigns_for(user_id).values("pk")).order_by("name")
    context = {
        "form": form,
        "page": page,
        "shelf": [ArchivedBattle(card) for card in page],
        "factions": factions.values_list("name", flat=True).distinct()[:MOST_OFFERED],
        "my_campaigns": campaigns_run_by(user_id).order_by("name")[:MOST_OFFERED],
    }
    return render(request, "archive/archive.html", context)
