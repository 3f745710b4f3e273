from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from battles.archive.indexing import lines
from battles.archive.models import Card
from battles.engine import limits
from battles.engine.names import fold
from battles.fields import LineField
from battles.games import GAMES
from battles.lib.users import fold_username
from battles.search.forms import CampaignField

# A side goes by its whole name, and a ship by any part of its.
FILTERS: dict[str, Callable[[Any], Q]] = {
    "campaign": lambda campaign_id: Q(battle__thread__campaign_id=campaign_id),
    "game": lambda rules_id: Q(battle__rules_id=rules_id),
    "faction": lambda name: Q(side_names__contains=lines([name])),
    "player": lambda name: (
        Q(pk__in=Card.objects.filter(players__folded_name=fold_username(name))) | Q(guest_names__contains=lines([name]))
    ),
    "ship": lambda name: Q(unit_names__contains=fold(name)),
    "since": lambda day: Q(ended_at__date__gte=day),
    "until": lambda day: Q(ended_at__date__lte=day),
}


class ArchiveFilterForm(forms.Form):
    faction = LineField(
        label="Faction or side",
        max_length=limits.NAME_CHARACTERS,
        required=False,
        widget=forms.TextInput({"list": "factions"}),
    )
    player = LineField(max_length=150, required=False)
    ship = LineField(label="Ship or force", max_length=limits.NAME_CHARACTERS, required=False)
    since = forms.DateField(label="Ended from", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="Ended up to", required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, user_id: int | None, *args: Any) -> None:
        super().__init__(*args)
        games = [("", "Any game"), *((key, game.title) for key, game in GAMES.items())]
        self.fields["campaign"] = CampaignField(user_id, self.data.get("campaign", ""))
        self.fields["game"] = forms.ChoiceField(
            choices=games, required=False, error_messages={"invalid_choice": "There is no such game."}
        )
        self.order_fields(FILTERS)

    def narrow(self, cards: QuerySet[Card]) -> QuerySet[Card]:
        if not self.is_valid():
            return cards.none()
        return cards.filter(*(FILTERS[name](value) for name, value in self.cleaned_data.items() if value))
