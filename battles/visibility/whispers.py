"""Whom a whisper can be for, and which GMs read it too."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import BigIntegerField, Q, QuerySet, Value

from battles.lib.prepared import prepared
from battles.models import Membership, Post
from battles.models.threads import id_mark
from battles.visibility.access import Role, Viewer

MY_SIDE, SEVERAL = "side", "several"
MOST_OFFERED = 100
ANSWERABLE_POSTS = 500  # how far back to look for whispers from outside the campaign


@dataclass(frozen=True)
class Listeners:
    """Names by id, of all but the writer."""

    players: dict[int, str]
    gms: dict[int, str]  # the neutral ones
    side: str = ""  # the writer's in a battle, or else their faction
    allies: tuple[int, ...] = ()

    def gms_among(self, named: str | None) -> tuple[int, ...]:
        """A GM who became neutral after a form was drawn was not named in it, and does not read its secrets."""
        return tuple(gm_id for gm_id in self.gms if named is None or str(gm_id) in named.split())

    def choices(self) -> list[tuple[str, str]]:
        """As form values, each with words that name all who would read it."""
        choices = [(Post.To.GM.value, f"the GM ({_listed(self.gms)})")] if self.gms else []
        with_gms = f" (and GM {_listed(self.gms)})" if self.gms else ""
        if self.allies:
            choices.append((MY_SIDE, f"my side, {self.side}{with_gms}"))
        if len(self.players) > 1:
            choices.append((SEVERAL, f"several people{with_gms}…"))
        for user_id, name in sorted(self.players.items(), key=lambda player: player[1].casefold()):
            others = {gm_id: gm for gm_id, gm in self.gms.items() if gm_id != user_id}
            choices.append((str(user_id), f"{name} (and GM {_listed(others)})" if others else name))
        return choices


def listeners(viewer: Viewer) -> Listeners:
    thread = viewer.thread
    # Anyone can whisper in an open thread without joining, and must be answerable.
    user_id = viewer.user_id or 0
    is_open = thread.pk and not thread.campaign.private and Role(None).opens(thread)
    whispering = (thread.pk, thread.listed - ANSWERABLE_POSTS, user_id, id_mark(user_id)) if is_open else ()
    players, gms, fellows, faction = {}, {}, [], ""
    people = _people(thread.campaign_id, *whispering, as_gm=viewer.role.is_gm)
    for other_id, name, is_gm, faction_id, faction_name in people:
        role = Role(other_id, True, is_gm, faction_id)
        if other_id == viewer.user_id or not role.opens(thread):
            continue
        players[other_id] = name
        if is_gm and viewer.as_role(role).sees_as_gm:
            gms[other_id] = name
        if faction_id and faction_id == viewer.role.faction_id:
            fellows.append(other_id)
            faction = faction_name
    sides = {seat.side for seat in viewer.seats}
    if not sides:
        return Listeners(players, gms, faction, tuple(fellows))
    allies = {seat.player_id for seat in viewer.all_seats if seat.side in sides} if len(sides) == 1 else set()
    return Listeners(players, gms, min(sides), tuple(other_id for other_id in players if other_id in allies))


def offered(viewer: Viewer, chosen: str) -> Listeners:
    """In a large campaign the composer offers the GMs, the one who is chosen, and those who last wrote here."""
    present = listeners(viewer)
    if len(present.players) <= MOST_OFFERED:
        return present
    posts = viewer.thread.posts.all() if viewer.thread.pk else Post.objects.none()
    heard = Q(to=Post.To.ALL, listed=True) | Q(recipient_id=viewer.user_id or 0)
    latest = posts.filter(heard).exclude(text="").order_by("-place")[:ANSWERABLE_POSTS]
    first = [user_id for user_id in present.players if str(user_id) in chosen.split(",")]
    heard_from = latest.values_list("author_id", flat=True)
    wanted = dict.fromkeys([*first, *present.gms, *heard_from, *sorted(present.players)])
    kept = [user_id for user_id in wanted if user_id in present.players][:MOST_OFFERED]
    return replace(present, players={user_id: present.players[user_id] for user_id in kept})


def _listed(names: dict[int, str]) -> str:
    return ", ".join(sorted(names.values(), key=str.casefold))


@prepared
def _people(campaign_id: int, *whispering: Any, as_gm: bool) -> QuerySet[Membership, Any]:
    """A campaign's members; and with a thread, a post's number and a reader, all who have whispered to them since."""
    members = Membership.objects.filter(campaign_id=campaign_id, active=True)
    people = members.values_list("user_id", "user__username", "is_gm", "faction_id", "faction__name")
    if not whispering:
        return people
    thread_id, since, user_id, mark = whispering
    to_me = Q(recipient_id=user_id) | Q(readers__contains=mark)
    if as_gm:
        to_me |= Q(to=Post.To.GM, gm_readers__contains=mark)
    whispers = Post.objects.filter(to_me, thread_id=thread_id, number__gte=since, author__isnull=False)
    no_faction = Value(None, BigIntegerField())
    return people.union(whispers.values_list("author_id", "author__username", Value(False), no_faction, Value("")))
