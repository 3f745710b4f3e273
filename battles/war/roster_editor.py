"""The one way to change a campaign's rosters: under its lock, with each change written in a service record."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import Any

from django.db import transaction

from battles import clock
from battles.engine import limits
from battles.engine.errors import Refusal
from battles.models import Campaign, Faction, Thread
from battles.models.campaigns import lock_campaign
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify_faction, notify_gms
from battles.war.hands import HANDS
from battles.war.hooks import Passenger, Stronghold, WarOrder, WarSettings
from battles.war.models import Entry, Errand, Place, Posting, Unit
from battles.war.settings import duration, settings_of

MOST_UNITS = 500


class RosterEditor:
    def __init__(self, campaign: Campaign, now: clock.Clock, user_id: int | None) -> None:
        self.campaign, self.clock, self.user_id = campaign, now, user_id
        self.at = now.on_the_wall(now.now)
        self.thread: Thread | None = None  # the battle whose result is being written

    @cached_property
    def figures(self) -> WarSettings:
        return settings_of(self.campaign.pk)

    def announce(self, rule: str, text: str, faction: Faction | None, *, secret: bool = False) -> None:
        """A line of the timeline."""
        if faction or not secret:
            self._write(rule, text, faction=faction, audience=faction if secret else None)

    def record(self, unit: Unit, rule: str, text: str, *, heads: int = 0, public: bool = False) -> None:
        """Save a unit, with a line in its record. `heads` is how many it gains."""
        unit.heads += heads
        unit.save()
        unit.kind.saved(unit)
        audience = None if public else unit.faction
        self._write(rule, text, unit=unit, faction=unit.faction, audience=audience, heads=heads)

    def _write(self, rule: str, text: str, **more: Any) -> None:
        Entry.objects.create(campaign=self.campaign, at=self.at, thread=self.thread, rule=rule, text=text, **more)

    def require_room(self, faction: Faction | None) -> None:
        """For what a person asks. A result is never refused."""
        if self.campaign.units.filter(faction=faction, fate=Unit.Fate.SERVING).count() >= MOST_UNITS:
            raise Refusal("W1", f"A faction can have {MOST_UNITS} units in service")

    def enrol(self, unit: Unit, rule: str, text: str) -> Unit:
        unit.campaign, heads, unit.heads = self.campaign, unit.heads, 0
        self.record(unit, rule, text, heads=heads)
        return unit

    def take_from(self, unit: Unit, heads: int, rule: str, text: str) -> None:
        """Passengers whose last has gone are no more."""
        if heads == unit.heads and isinstance(unit.kind, Passenger):
            self.call_off(unit)
            unit.fate, unit.carrier = Unit.Fate.DISBANDED, None
        self.record(unit, rule, text, heads=-heads)

    def detach(self, unit: Unit, heads: int, rule: str) -> Unit:
        """So many of some passengers, as a unit of their own. All of them are the unit itself."""
        if heads >= unit.heads:
            return unit
        same = {name: getattr(unit, name) for name in ("kind_key", "faction", "loyalty", "figures", "place", "carrier")}
        taken = set(self.campaign.units.filter(faction=unit.faction).values_list("name", flat=True))
        names = (f"{unit.name[: limits.NAME_CHARACTERS - 5]} {number}" for number in count(2))
        name = unit.name if unit.kind is HANDS else next(name for name in names if name not in taken)
        self.take_from(unit, heads, rule, f"{heads:,} are detached")
        return self.enrol(Unit(name=name, heads=heads, **same), rule, f"{heads:,} detached from {unit}")

    def add_hands(
        self, heads: int, faction: Faction, loyalty: Faction | None, spot: Unit | Place, rule: str, text: str
    ) -> None:
        place, carrier = (spot.place, spot) if isinstance(spot, Unit) else (spot, None)
        unit = Unit(kind_key=HANDS.key, heads=heads, faction=faction, place=place, carrier=carrier)
        unit.loyalty = None if loyalty == faction else loyalty
        _name_hands(unit)
        self.pool(self.enrol(unit, rule, text), rule)

    def pool(self, unit: Unit, rule: str) -> None:
        """Hands join any others like them in the same spot."""
        if unit.kind is not HANDS:
            return
        alike = {name: getattr(unit, name) for name in ("kind_key", "faction", "loyalty", "place", "carrier", "fate")}
        if others := self.campaign.units.filter(errand=None, **alike).exclude(pk=unit.pk).first():
            self.record(others, rule, f"{unit.heads:,} more join them", heads=unit.heads)
            self.take_from(unit, unit.heads, rule, f"They join the other {others.name}")

    def lose(self, unit: Unit, rule: str, text: str, *, public: bool = False) -> None:
        """With all that it carries."""
        for aboard in unit.cargo.all():
            self.lose(aboard, rule, f"Lost with {unit}")
        self.call_off(unit)
        unit.fate, unit.carrier = Unit.Fate.LOST, None
        toll = f" ({unit.heads:,} {unit.kind.heads_noun})" if unit.heads and unit.kind.heads_noun else ""
        self.record(unit, rule, text + toll, heads=-unit.heads, public=public)

    def hand_over(self, unit: Unit, faction: Faction | None, rule: str, text: str) -> None:
        """Passengers become prisoners, unless they are back with their own side (W7). A ship takes its own along."""
        self.call_off(unit)
        if not unit.known and unit.faction not in (None, faction):
            self.record(unit, rule, text)  # for those who lose sight of it
        if isinstance(unit.kind, Passenger):
            own = unit.loyalty or unit.faction
            unit.loyalty = None if own == faction else own
        unit.faction = faction
        _name_hands(unit)
        self.record(unit, rule, text, public=unit.known)
        if isinstance(unit.kind, Stronghold) and unit.place:
            self.give_place(unit.place, faction, rule)
        for aboard in unit.cargo.all():
            if faction:
                freed = aboard.loyalty == faction
                self.hand_over(aboard, faction, rule, f"{'Freed' if freed else 'Taken'} by {faction}, aboard {unit}")
            else:
                aboard.carrier = None
                self.record(aboard, rule, f"Taken off {unit}")

    def give_place(self, place: Place, faction: Faction | None, rule: str) -> None:
        """Prisoners who are kept there go with it."""
        old = Place.objects.get(pk=place.pk).holder
        if old == faction:
            return
        place.holder = faction
        place.save(update_fields=["holder"])
        if faction is None:
            text = f"{old} no longer holds {place}"
        elif old:
            text = f"{faction} takes {place} from {old}"
        else:
            text = f"{faction} takes {place}"
        self.announce(rule, text, faction or old)
        kept = place.units.filter(faction=old, loyalty__isnull=False, carrier=None, fate=Unit.Fate.SERVING)
        for unit in kept if faction and old else ():
            self.hand_over(unit, faction, "W7", f"{'Freed' if unit.loyalty == faction else 'Taken over'} by {faction}")

    def begin(
        self,
        deed: WarOrder,
        summary: str,
        minutes: int,
        *,
        ruled: bool = False,
        company: Sequence[Unit] = (),
        **more: Any,
    ) -> Errand:
        """Start an errand, or put it to a GM."""
        unit, due_at = deed.unit, None if ruled else self.clock.now + 60 * minutes
        asked = {"asked_by_id": self.user_id, "asked_at": self.at, "faction": unit.faction, "origin": unit.place}
        errand = self.campaign.errands.create(
            deed_key=deed.key, summary=summary, minutes=minutes, due_at=due_at, **asked, **more
        )
        for member in (unit, *company):
            member.errand = errand
            self.record(member, deed.rule, f"{summary}: {'put to the GM' if ruled else duration(minutes)}")
        if ruled:
            # A GM who competes reads this too, so it names no unit and no place (W2).
            news = f"{unit.faction} has a request for a GM: {deed.label}."
            notify_gms(self.campaign.pk, news, errand.get_absolute_url(), self.user_id)
        return errand

    def call_off(self, unit: Unit) -> None:
        """The rest of a fleet goes on without it."""
        if unit.errand_id:
            Unit.objects.filter(pk=unit.pk).update(errand=None)
            Errand.objects.filter(pk=unit.errand_id, units=None).delete()
            unit.errand = None

    def catch_up(self) -> None:
        """Finish the errands that are due, each at its own time, so that a late tick changes nothing."""
        now = self.at
        while errand := self.campaign.errands.filter(due_at__lte=self.clock.now).order_by("due_at", "pk").first():
            self.at, units = self.clock.on_the_wall(errand.due_at or 0), list(errand.units.all())
            errand.delete()
            for unit in units:
                unit.errand = None
            if units:
                errand.deed.finish(self, errand, units)
                notify_faction(errand.faction, NoticeKind.WAR, _finished(errand, units), units[0].get_absolute_url())
        self.at = now


def _finished(errand: Errand, units: Sequence[Unit]) -> str:
    who = f"{units[0]} and {len(units) - 1} more" if len(units) > 1 else str(units[0])
    return f"{who} arrived at {errand.destination}." if errand.destination else f"{who}: “{errand}” is over."


def _name_hands(unit: Unit) -> None:
    if unit.kind is HANDS:
        unit.name = f"{unit.loyalty.name[:50]} prisoners" if unit.loyalty else "Spare hands"


@contextmanager
def edit_rosters(
    campaign_id: int, user_id: int | None = None, now: clock.Clock | None = None
) -> Iterator[RosterEditor]:
    """A refusal raised inside undoes everything. Whoever needs a battle's lock too takes that first."""
    now = now or clock.read()
    with transaction.atomic():
        editor = RosterEditor(lock_campaign(campaign_id), now, user_id)
        Posting.objects.filter(unit__campaign_id=campaign_id, is_open=True, post__struck=True).delete()
        editor.catch_up()
        yield editor
        editor.catch_up()
