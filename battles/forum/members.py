"""Founding a campaign, and who is in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.forum import boards
from battles.models import Campaign, Colour, Faction, Membership
from battles.models.battles import UNFINISHED
from battles.visibility.access import roles_of


@transaction.atomic
def found(campaign: Campaign, user_id: int, factions: Sequence[str] = ()) -> Campaign:
    campaign.save()
    Membership.objects.create(campaign=campaign, user_id=user_id, is_gm=True)
    for name, colour in zip(factions, cycle(Colour), strict=False):
        Faction.objects.create(campaign=campaign, name=name, colour=colour)
    boards.furnish(campaign)
    return campaign


def spare_colour(campaign: Campaign) -> str:
    """The one that the fewest factions wear."""
    worn = list(campaign.factions.values_list("colour", flat=True))
    return min(Colour.values, key=worn.count)


def listed(campaign: Campaign) -> QuerySet[Membership]:
    return campaign.memberships.filter(active=True).select_related("user", "faction").order_by("-is_gm", "pk")


def silenced(campaign: Campaign) -> QuerySet[Membership]:
    found = campaign.memberships.filter(Q(banned=True) | Q(muted_until__gt=timezone.now()))
    return found.select_related("user").order_by("pk")


def enrol(campaign: Campaign, user_id: int, is_invited: bool = False) -> Membership:
    """The caller has checked that the user may see the campaign, or holds its invitation."""
    if campaign.joining != Campaign.Joining.OPEN and not is_invited:
        if member := campaign.memberships.filter(user_id=user_id, active=True).first():
            return member
        raise Refusal("", f"That is for members, and {campaign} is joined by {campaign.joining}")
    member, _ = Membership.objects.get_or_create(campaign=campaign, user_id=user_id)
    if not member.active:
        if not Membership.objects.filter(pk=member.pk, banned=False).update(active=True):
            raise Refusal("", "A GM has banned you from this campaign")
        member.active = True
    return member


@transaction.atomic
def choose_faction(campaign: Campaign, user_id: int, faction: Faction) -> None:
    member = enrol(campaign, user_id)
    if member.faction_id == faction.pk:
        return
    if not campaign.open_factions:
        raise Refusal("", "In this campaign the GM assigns factions")
    if not Membership.objects.filter(pk=member.pk, faction=None).update(faction=faction):
        raise Refusal("", "You have a faction, and only a GM can change it")


def assign(member: Membership, faction: Faction | None, is_gm: bool) -> None:
    with _keeping_a_gm(member):
        member.faction, member.is_gm = faction, is_gm
        member.save()
        _require_battles_in_reach(member)


def remove(member: Membership) -> None:
    with _keeping_a_gm(member):
        member.active = member.is_gm = False
        member.save()
        _require_battles_in_reach(member)


def _require_battles_in_reach(member: Membership) -> None:
    """In the transaction that has changed their standing."""
    campaign = member.campaign
    (role,) = roles_of(campaign.pk, [member.user_id])
    is_shut_out = campaign.private and not role.is_member
    playing = campaign.threads.filter(battle__seats__player_id=member.user_id, battle__phase__in=UNFINISHED)
    if any(is_shut_out or not role.opens(thread) for thread in playing.select_related("board__parent")):
        raise Refusal("", f"{member.user} holds a seat in a battle here, and could no longer open it")


@contextmanager
def _keeping_a_gm(member: Membership) -> Iterator[None]:
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=member.campaign_id)
        gms = campaign.memberships.filter(is_gm=True, active=True)
        had_one = gms.exists()
        yield
        if had_one and not gms.exists():
            raise Refusal("", "A campaign needs a GM. Make someone else one first")
