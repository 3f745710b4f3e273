"""Who may open a campaign or a thread, and as what."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from django.utils import timezone

from battles.engine.events import Knowledge
from battles.lib.prepared import prepared
from battles.models import Battle, Campaign, Membership, Phase, ReadMark, Seat, Thread

MEMBERSHIP = ("active", "is_gm", "faction", "banned", "muted_until")


@dataclass(frozen=True)
class Role:
    """What a user is in one campaign."""

    user_id: int | None
    is_member: bool = False
    is_gm: bool = False
    faction_id: int | None = None
    banned: bool = False
    muted_until: datetime | None = None

    @classmethod
    def of(cls, user_id: int | None, member: Mapping[str, Any]) -> "Role":
        """From the MEMBERSHIP fields of a row that may be inactive, or absent."""
        active, until = bool(member.get("active")), member.get("muted_until")
        faction_id = member["faction"] if active else None
        muted_until = until if until and until > timezone.now() else None
        return cls(user_id, active, active and member["is_gm"], faction_id, bool(member.get("banned")), muted_until)

    @property
    def silenced(self) -> str:
        if self.banned:
            return "A GM has banned you from this campaign"
        if self.muted_until and not self.is_gm:
            until = timezone.localtime(self.muted_until)
            return f"A GM has muted you in this campaign until {until.day} {until:%B, %H:%M}"
        return ""

    def reads_faction(self, faction_id: int) -> bool:
        """A GM who has joined a faction is a competitor, and reads only that one's threads."""
        return self.faction_id == faction_id if self.faction_id else self.is_gm


@dataclass(frozen=True)
class Viewer:
    """A user, or a stranger, in one thread."""

    role: Role
    thread: Thread

    @property
    def user_id(self) -> int | None:
        return self.role.user_id

    @property
    def read_to(self) -> int | None:
        """The place of the last post that they have been shown, for a viewer from `viewer_of`."""
        place: int | None = vars(self.thread)["read_to"]
        return place

    @cached_property
    def battle(self) -> Battle | None:
        return getattr(self.thread, "battle", None)

    @cached_property
    def all_seats(self) -> list[Seat]:
        return _seats(self.battle.pk) if self.battle else []

    @cached_property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if self.user_id and seat.player_id == self.user_id]

    @property
    def lent_seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if self.user_id and seat.owner_id == self.user_id]

    @property
    def sees_as_gm(self) -> bool:
        """A GM with a seat or a faction sees as a player does, until they openly take the GM's view."""
        competes = self.seats or self.lent_seats or self.role.faction_id
        has_opened_view = self.battle is not None and self.user_id in self.battle.gm_views
        return self.role.is_gm and (not competes or has_opened_view)

    def as_role(self, role: Role) -> "Viewer":
        """Someone else in the same thread."""
        other = Viewer(role, self.thread)
        other.preload_seats(self.all_seats)
        return other

    def preload_seats(self, seats: list[Seat]) -> None:
        vars(self)["all_seats"] = seats

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(frozenset(seat.side for seat in self.seats), everything=self.sees_as_gm or self.is_archived)

    @property
    def is_archived(self) -> bool:
        return self.battle is not None and self.battle.phase == Phase.ARCHIVED

    @property
    def silenced(self) -> str:
        """Why the viewer may write no words here, if so. Orders are always taken, so that no battle stalls."""
        locked = self.thread.locked and not self.role.is_gm
        return self.role.silenced or ("A GM has locked this thread" if locked else "")

    @property
    def runs_muster(self) -> bool:
        return self.role.is_gm or (self.user_id is not None and self.user_id == self.thread.opener_id)


def campaigns_for(user_id: int | None) -> QuerySet[Campaign]:
    mine = Membership.objects.filter(campaign=OuterRef("pk"), user_id=user_id or 0, active=True)
    return Campaign.objects.annotate(joined=Exists(mine)).filter(Q(private=False) | Q(joined=True))


def role_in(user_id: int | None, campaign_id: int) -> tuple[Campaign, Role]:
    campaign = campaigns_for(user_id).filter(pk=campaign_id).first()
    if campaign is None:
        raise Http404
    member = campaign.memberships.filter(user_id=user_id).values(*MEMBERSHIP).first() if user_id else None
    return campaign, Role.of(user_id, member or {})


def campaign_run_by(user_id: int | None, campaign_id: int) -> Campaign:
    campaign, role = role_in(user_id, campaign_id)
    if not role.is_gm:
        raise Http404
    return campaign


def campaigns_run_by(user_id: int | None) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user_id=user_id or 0, memberships__is_gm=True, memberships__active=True)


def threads_for(user_id: int | None) -> QuerySet[Thread]:
    """The threads that a user may open, each carrying what `viewer_in` needs."""
    mine = Q(campaign__memberships__user_id=user_id or 0)
    threads = Thread.objects.select_related("campaign", "faction", "battle").annotate(
        me=FilteredRelation("campaign__memberships", condition=mine),
        **{f"my_{field}": F(f"me__{field}") for field in MEMBERSHIP},
    )
    return threads.filter(
        Q(campaign__private=False) | Q(my_active=True),
        Q(faction=None) | Q(my_active=True) & (Q(faction=F("my_faction")) | Q(my_is_gm=True, my_faction__isnull=True)),
    )


def viewer_in(user_id: int | None, thread: Thread) -> Viewer:
    """For a thread from `threads_for`."""
    return Viewer(Role.of(user_id, {field: vars(thread)[f"my_{field}"] for field in MEMBERSHIP}), thread)


def viewer_of(user_id: int | None, thread_id: int) -> Viewer:
    for thread in _thread(user_id or 0, thread_id):
        return viewer_in(user_id, thread)
    raise Http404


@prepared
def _thread(user_id: int, thread_id: int) -> QuerySet[Thread]:
    mark = ReadMark.objects.filter(user_id=user_id, thread=OuterRef("pk")).values("place")
    # Most battles are in no war and have no parent, and the joins spare their pages two queries to find that out.
    threads = threads_for(user_id).select_related("battle__engagement", "battle__origin")
    return threads.filter(pk=thread_id).annotate(read_to=Subquery(mark))


@prepared
def _seats(battle_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(battle_id=battle_id).select_related("player", "owner").order_by("pk")


def battle_viewer(user_id: int | None, thread_id: int) -> tuple[Viewer, Battle]:
    viewer = viewer_of(user_id, thread_id)
    if viewer.battle is None:
        raise Http404
    return viewer, viewer.battle


def gm_viewer(user_id: int | None, thread_id: int) -> tuple[Viewer, Battle]:
    viewer, battle = battle_viewer(user_id, thread_id)
    if not viewer.role.is_gm:
        raise Http404
    return viewer, battle
