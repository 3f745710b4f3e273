"""The cast page: a campaign by faction and ship, with its open positions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.engine.names import fold, tidy
from battles.forum import applications
from battles.forum.characters import MOST_A_CAMPAIGN
from battles.lib.prepared import prepared
from battles.models import Character, Faction, Position
from battles.pictures.slots import factions_of
from battles.visibility.access import role_in
from battles.visibility.characters import CAST_A_PAGE, CastMember, cast_page, crew_of, own_cast
from battles.web.paging import page_asked_for

LAST_PAGE = MOST_A_CAMPAIGN // CAST_A_PAGE + 1


@dataclass
class Crew:
    ship: str
    members: list[CastMember] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)


@require_safe
def cast(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """With `?ship=`, one ship's."""
    campaign, role = role_in(request.user.pk, campaign_id)
    page, ship = page_asked_for(request, LAST_PAGE), tidy(request.GET.get("ship", ""))
    members = crew_of(campaign_id, ship) if ship else cast_page(campaign_id, page)
    positions = _positions(campaign_id) if page == 1 else []
    if ship:
        positions = [position for position in positions if fold(position.ship) == fold(ship)]
    context = {
        "campaign": campaign,
        "role": role,
        "ship": ship,
        "own": own_cast(role, campaign_id) if page == 1 and not ship else [],
        "factions": _grouped(factions_of(campaign_id), members[:CAST_A_PAGE], positions),
        "statuses": dict(Character.Status.choices),
        "may_apply": applications.may_apply(campaign, role),
        "page": page,
        "has_more": len(members) > CAST_A_PAGE,
    }
    return render(request, "battles/characters/cast.html", context)


@prepared
def _positions(campaign_id: int) -> QuerySet[Position]:
    return Position.objects.filter(campaign_id=campaign_id)


def _grouped(
    factions: Iterable[Faction], members: Iterable[CastMember], positions: Iterable[Position]
) -> list[tuple[Faction | None, list[Crew]]]:
    crews: dict[int | None, dict[str, Crew]] = defaultdict(dict)
    for member in members:
        crews[member.faction_id].setdefault(fold(member.ship), Crew(member.ship)).members.append(member)
    for position in positions:
        crews[position.faction_id].setdefault(fold(position.ship), Crew(position.ship)).positions.append(position)
    grouped = []
    for faction in [*factions, None]:
        if found := crews.get(faction.pk if faction else None):
            grouped.append((faction, sorted(found.values(), key=lambda crew: not crew.ship)))
    return grouped
