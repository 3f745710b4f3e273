"""The part of the form for a new battle that brings a scene's cast with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, QueryDict

from battles.engine.errors import Refusal
from battles.games import Game, UnitForm
from battles.lib.ids import is_id
from battles.models import Character
from battles.referee.carrying import Party, parties_of
from battles.threads.forms import PartyForm
from battles.visibility.access import Viewer, viewer_of


@dataclass(frozen=True)
class Carried:
    party: Party
    choice: PartyForm
    unit: UnitForm

    @property
    def comes(self) -> bool:
        return bool(self.choice["comes"].value())

    def is_valid(self) -> bool:
        return not self.comes or (self.choice.is_valid() and self.unit.is_valid())


def scene_asked_for(request: HttpRequest, campaign_id: int) -> Viewer | None:
    """By `?scene=`."""
    asked = request.GET.get("scene")
    if asked is None:
        return None
    viewer = viewer_of(request.user.pk, int(asked) if is_id(asked) else 0)
    if viewer.thread.campaign_id != campaign_id or viewer.battle or not viewer.thread.in_character:
        raise Http404
    return viewer


def forms_for(
    scene: Viewer, cast: Sequence[Character], game: Game, sides: Sequence[str], data: QueryDict | None
) -> list[Carried]:
    """An army has to be counted out, so it comes only if it is asked for."""
    carried = []
    for party in parties_of(cast, game):
        choice = PartyForm(party, sides, not game.one_unit_a_side, data)
        unit = game.unit_form(scene.thread.campaign, scene.user_id, data)
        unit.initial["name"] = party.name
        for form in (choice, unit):
            # By its leader, so that a form that was open while the cast changed still means the same.
            form.prefix, form.use_required_attribute = f"party-{party.crew[0].pk}", False
        carried.append(Carried(party, choice, unit))
    return carried


def units_of(carried: Sequence[Carried], sides: Sequence[str]) -> Iterator[tuple[Party, Mapping[str, Any]]]:
    for one in carried:
        if not one.comes:
            continue
        side = one.choice.cleaned_data["side"]
        if side not in sides:
            raise Refusal("C2", f"{one.party.name} would fight for {side}, which is not among the sides")
        yield one.party, one.unit.unit() | {"side": side}
