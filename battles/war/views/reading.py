"""The chart, the timeline, and the pages of places, rosters and units."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from battles.games import GAMES
from battles.lib.paging import paged
from battles.rulebook.chapters import read_chapter
from battles.war import chart, commands, offers, story
from battles.war.hooks import BATTLE_ADAPTERS, CHAPTERS, KINDS, Passenger, Stronghold, Vessel
from battles.war.models import Unit
from battles.war.settings import settings_of
from battles.war.visibility import VisibleWar

A_PAGE = 50


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    chapters = [(title, read_chapter(path)) for title, path in CHAPTERS]
    context = {"game": {"title": "Campaigns"}, "chapters": chapters, "own_tables": []}
    return render(request, "battles/rules.html", context)


@require_safe
def overview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    errands = [(errand, visible.due(errand)) for errand in visible.errands]
    told = story.tell(visible, visible.factions)
    return _page(request, visible, "overview", chart=chart.draw(visible), errands=errands, story=told)


@require_safe
def timeline(request: HttpRequest, campaign_id: int) -> HttpResponse:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    return _page(request, visible, "timeline", page=paged(request, visible.timeline(), A_PAGE))


@require_safe
def place(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    here = get_object_or_404(visible.campaign.places.select_related("holder"), pk=place_id)
    engagements = here.engagements.select_related("battle__thread").order_by("-pk")[:A_PAGE]
    if here.deleted:
        return _page(request, visible, "place_deleted", place=here, engagements=engagements)
    present = [seen for seen in visible.placed if seen.place == here]
    factions = dict.fromkeys([here.holder, *(seen.faction for seen in present)])
    forces = [(faction, story.sections(seen for seen in present if seen.faction == faction)) for faction in factions]
    figures = settings_of(campaign_id)
    games = [
        GAMES[key] for key, adapter in BATTLE_ADAPTERS.items() if offers.attackers(visible, adapter, here, figures)
    ]
    return _page(
        request,
        visible,
        "place",
        place=here,
        forces=[(faction, [seen for _, units in listed for seen in units]) for faction, listed in forces if listed],
        games=games,
        sees_all=visible.sees_all,
        engagements=engagements,
        neighbours=sorted((here.distance_to(other), other.name, other) for other in visible.places if other != here)[
            :8
        ],
    )


@require_safe
def roster(request: HttpRequest, campaign_id: int, faction_id: int) -> HttpResponse:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    faction = get_object_or_404(visible.campaign.factions, pk=faction_id)
    sections = story.sections(seen for seen in visible.units if seen.faction == faction)
    more = {"strength": story.strength(visible, faction), "fallen": visible.fallen(faction)}
    return _page(request, visible, "roster", faction=faction, sections=sections, **more)


@require_safe
def unit(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    visible = VisibleWar.of(request.user.pk, campaign_id)
    found = visible.unit(key)
    record = paged(request, visible.record(found), A_PAGE)
    context: dict[str, object] = {"seen": visible.see(found), "page": record}
    context |= {"details": [], "picture": "", "cargo": [], "deeds": [], "hindrances": [], "arrives": None}
    if visible.reads(found) and found.serving:
        details, figures = found.kind.details(found), settings_of(campaign_id)
        for kind in KINDS.values():
            if isinstance(kind, Passenger) and isinstance(found.kind, Vessel):
                details += kind.aboard(found, figures)
        if isinstance(found.kind, Vessel):
            details.append(("Working engines", str(found.kind.engines(found, figures) or "none: it needs a tow")))
        cargo = [seen for seen in visible.units if seen.own and seen.own.carrier_id == found.pk]
        context |= {"details": details, "picture": found.kind.picture(found), "cargo": cargo}
        hindrances = commands.hindrances(found)
        context["deeds"] = [deed for deed, hindrance in hindrances.items() if not hindrance]
        context["hindrances"] = [(deed, hindrance) for deed, hindrance in hindrances.items() if hindrance]
        context["arrives"] = visible.due(journey) if (journey := (found.carrier or found).errand) else None
    elif isinstance(found.kind, Stronghold):
        context["picture"] = found.kind.picture(Unit(figures=found.figures))  # as built, so that both sides can plan
    return _page(request, visible, "unit", **context)


def _page(request: HttpRequest, visible: VisibleWar, name: str, **context: object) -> HttpResponse:
    return render(request, f"war/{name}.html", {"campaign": visible.campaign, "role": visible.role, **context})
