"""The war as one viewer may know it (W2): the only way from its rows to a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.http import Http404

from battles import clock
from battles.lib.prepared import prepared
from battles.models import Campaign, Colour, Faction, Membership
from battles.pictures.slots import factions_of
from battles.visibility.access import Role, campaigns_for, role_in
from battles.war.commands import commands
from battles.war.hooks import Gauge, Stronghold, Symbol, UnitKind
from battles.war.models import Engagement, Entry, Errand, Place, Posting, Unit
from battles.war.orders.fields import in_full


@dataclass(frozen=True)
class Seen:
    """A unit, of which `own` is None to those who may not know where it is or how it stands."""

    name: str
    about: str
    symbol: Symbol
    kind: UnitKind
    faction: Faction | None
    loyalty: Faction | None
    fate: str
    url: str
    place: Place | None
    own: Unit | None
    due: datetime | None

    @cached_property
    def gauges(self) -> list[Gauge]:
        return self.kind.gauges(self.own) if self.own and self.own.serving else []

    @property
    def colour(self) -> str:
        faction = self.loyalty or self.faction
        return faction.colour if faction else Colour.GREY


@prepared
def _places(campaign_id: int) -> QuerySet[Place]:
    return Place.objects.filter(campaign_id=campaign_id).select_related("holder")


@prepared
def _serving(campaign_id: int) -> QuerySet[Unit]:
    return Unit.objects.filter(campaign_id=campaign_id, fate=Unit.Fate.SERVING).defer("words")


@prepared
def _errands(campaign_id: int) -> QuerySet[Errand]:
    return (
        Errand.objects.filter(campaign_id=campaign_id).select_related("faction", "origin", "destination").order_by("pk")
    )


@prepared
def _open_postings(campaign_id: int) -> QuerySet[Posting]:
    return Posting.objects.filter(engagement__place__campaign_id=campaign_id, is_open=True).select_related("post")


def known_units(user_id: int | None) -> QuerySet[Unit]:
    """In every campaign: those whose pages they can open, as `VisibleWar.unit` has it."""
    mine = Membership.objects.filter(campaign=OuterRef("campaign"), user_id=user_id or 0, active=True)
    is_own = Exists(mine.filter(Q(faction=OuterRef("faction")) | Q(is_gm=True, faction=None)))
    is_adrift = Q(Exists(mine.filter(is_gm=True)), faction=None)
    return Unit.objects.filter(Q(known=True) | is_own | is_adrift, campaign__in=campaigns_for(user_id).values("pk"))


class VisibleWar:
    def __init__(self, campaign: Campaign, role: Role) -> None:
        self.campaign, self.role = campaign, role
        self.sees_all = role.is_neutral_gm

    @classmethod
    def of(cls, user_id: int | None, campaign_id: int) -> "VisibleWar":
        return cls(*role_in(user_id, campaign_id))

    @cached_property
    def clock(self) -> clock.Clock:
        return clock.read()

    def reads(self, unit: Unit) -> bool:
        """A derelict has no secrets from a GM."""
        return commands(self.role, unit.faction_id) or (self.role.is_gm and unit.faction_id is None)

    def _own(self, field: str = "faction") -> Q:
        return Q(pk__isnull=False) if self.sees_all else Q(**{field: self.role.faction_id or 0})

    def _listed(self) -> QuerySet[Unit]:
        adrift = Q(faction=None) if self.role.is_gm else Q()
        return in_full(self.campaign.units.filter(Q(known=True) | self._own() | adrift))

    def unit(self, key: str) -> Unit:
        if (unit := self._listed().filter(key=key).first()) is None:
            raise Http404
        return unit

    def see(self, unit: Unit, *, sighted: bool = False) -> Seen:
        kind, own = unit.kind, unit if self.reads(unit) else None
        fixed = isinstance(kind, Stronghold) or unit.faction_id is None
        errand = unit.errand if own else None
        return Seen(
            name=unit.name,
            about=kind.describe(unit),
            symbol=kind.symbol(unit),
            kind=kind,
            faction=unit.faction,
            loyalty=unit.loyalty,
            fate="" if unit.serving else unit.get_fate_display(),
            url=unit.get_absolute_url() if own or unit.known else "",
            place=unit.place if unit.serving and (own or fixed or sighted) else None,
            own=own,
            due=self.due(errand) if errand else None,
        )

    def due(self, errand: Errand) -> datetime | None:
        return None if errand.due_at is None else self.clock.on_the_wall(errand.due_at)

    @cached_property
    def _ever_charted(self) -> list[Place]:
        return _places(self.campaign.pk)

    @cached_property
    def places(self) -> list[Place]:
        return [place for place in self._ever_charted if not place.deleted]

    @property
    def has_a_war(self) -> bool:
        """Its story outlasts its last place."""
        return bool(self.places) or (bool(self._ever_charted) and self._listed().exists())

    @cached_property
    def contested(self) -> set[int]:
        """The places where a battle is open."""
        unsettled = Engagement.objects.filter(place__campaign=self.campaign, settled_at=None)
        return set(unsettled.values_list("place_id", flat=True))

    @cached_property
    def factions(self) -> list[Faction]:
        return factions_of(self.campaign.pk)

    @cached_property
    def _every_errand(self) -> list[Errand]:
        return _errands(self.campaign.pk)

    @cached_property
    def _in_service(self) -> list[Unit]:
        """Every side's. Hundreds share a few factions and places, so those are loaded once and not joined to each."""
        units = _serving(self.campaign.pk)
        postings = {posting.unit_id: [posting] for posting in _open_postings(self.campaign.pk)}
        related: dict[str, Sequence[Model]] = {
            "faction": self.factions,
            "loyalty": self.factions,
            "place": self._ever_charted,
            "errand": self._every_errand,
            "carrier": units,
        }
        for field, rows in related.items():
            by_id = {row.pk: row for row in rows}
            for unit in units:
                if row := by_id.get(getattr(unit, f"{field}_id")):
                    setattr(unit, field, row)
        for unit in units:
            vars(unit)["open_postings"] = postings.get(unit.pk, [])
        return units

    @cached_property
    def units(self) -> list[Seen]:
        """Those in service that the viewer knows of."""
        return [self.see(unit) for unit in self._in_service if unit.known or self.reads(unit)]

    def fallen(self, faction: Faction) -> list[Seen]:
        return [self.see(unit) for unit in self._listed().filter(faction=faction, fate=Unit.Fate.LOST)]

    @cached_property
    def placed(self) -> list[Seen]:
        """All whose place the viewer knows: their own, what never moves, and what they can see from where they are."""
        known = [seen for seen in self.units if seen.place]
        if not self.role.faction_id:
            return known
        watched = {seen.place for seen in known if seen.faction and seen.own and not seen.loyalty}
        watched |= {place for place in self.places if place.holder_id == self.role.faction_id}
        listed = {seen.url for seen in known}
        near = [unit for unit in self._in_service if unit.place in watched and not (unit.carrier_id or unit.loyalty_id)]
        return known + [
            self.see(unit, sighted=True)
            for unit in near
            if unit.get_absolute_url() not in listed and not (unit.faction_id and unit.kind.is_stealthy(unit))
        ]

    @cached_property
    def errands(self) -> list[Errand]:
        mine = self.role.faction_id or 0
        return [errand for errand in self._every_errand if self.sees_all or errand.faction_id == mine]

    def _entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(Q(audience=None) | self._own("audience"), campaign=self.campaign)
        return entries.select_related("faction", "thread").order_by("-at", "-pk")

    def timeline(self) -> QuerySet[Entry]:
        return self._entries().filter(unit=None)

    def record(self, unit: Unit) -> QuerySet[Entry]:
        return self._entries().filter(unit=unit)

    def result(self, thread_id: int) -> list[tuple[Seen, list[Entry]]]:
        lines: dict[int, list[Entry]] = {}
        for entry in self._entries().filter(thread_id=thread_id).reverse():
            lines.setdefault(entry.unit_id or 0, []).append(entry)
        return [(self.see(unit), lines[unit.pk]) for unit in self._listed().filter(pk__in=lines)]
