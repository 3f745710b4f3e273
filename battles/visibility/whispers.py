"""Whom a whisper can be for, and which GMs read it too."""

from dataclasses import dataclass
from typing import Any

from django.db.models import BigIntegerField, Q, QuerySet, Value

from battles.lib.prepared import prepared
from battles.models import Membership, Post
from battles.models.threads import id_mark
from battles.visibility.access import Role, Viewer

MOST_OFFERED = 100
ANSWERABLE_POSTS = 500  # how far back to look for whispers from outside the campaign


@dataclass(frozen=True)
class Listeners:
    """Names by id, of all but the writer."""

    players: dict[int, str]
    gms: dict[int, str]  # the neutral ones

    def choices(self) -> list[tuple[str, str]]:
        """As form values, each with words that name all who would read it."""
        choices = [(Post.To.GM.value, f"the GM ({_listed(self.gms)})")] if self.gms else []
        for user_id, name in sorted(self.players.items(), key=lambda player: player[1].casefold()):
            others = {gm_id: gm for gm_id, gm in self.gms.items() if gm_id != user_id}
            choices.append((str(user_id), f"{name} (and GM {_listed(others)})" if others else name))
        return choices


def listeners(viewer: Viewer) -> Listeners:
    thread = viewer.thread
    # Anyone can whisper in an open thread without joining, and must be answerable.
    is_open = not thread.campaign.private and not thread.faction_id
    user_id = viewer.user_id or 0
    whispering = (thread.pk, thread.listed - ANSWERABLE_POSTS, user_id, id_mark(user_id)) if is_open else ()
    players, gms = {}, {}
    for other_id, name, is_gm, faction_id in _people(thread.campaign_id, *whispering, as_gm=viewer.role.is_gm):
        role = Role(other_id, True, is_gm, faction_id)
        if other_id == viewer.user_id or (thread.faction_id and not role.reads_faction(thread.faction_id)):
            continue
        players[other_id] = name
        if is_gm and viewer.as_role(role).sees_as_gm:
            gms[other_id] = name
    return Listeners(players, gms)


def offered(viewer: Viewer, chosen: str) -> Listeners:
    """In a large campaign the composer offers the GMs, the one who is chosen, and those who last wrote here."""
    present = listeners(viewer)
    if len(present.players) <= MOST_OFFERED:
        return present
    heard = Q(to=Post.To.ALL, listed=True) | Q(recipient_id=viewer.user_id or 0)
    latest = viewer.thread.posts.filter(heard).exclude(text="").order_by("-place")[:ANSWERABLE_POSTS]
    first = [user_id for user_id in present.players if str(user_id) == chosen]
    wanted = dict.fromkeys([*first, *present.gms, *latest.values_list("author_id", flat=True), *present.players])
    kept = [user_id for user_id in wanted if user_id in present.players][:MOST_OFFERED]
    return Listeners({user_id: present.players[user_id] for user_id in kept}, present.gms)


def _listed(names: dict[int, str]) -> str:
    return ", ".join(sorted(names.values(), key=str.casefold))


@prepared
def _people(campaign_id: int, *whispering: Any, as_gm: bool) -> QuerySet[Membership, Any]:
    """A campaign's members; and with a thread, a post's number and a reader, all who have whispered to them since."""
    members = Membership.objects.filter(campaign_id=campaign_id, active=True)
    people = members.values_list("user_id", "user__username", "is_gm", "faction_id")
    if not whispering:
        return people
    thread_id, since, user_id, mark = whispering
    to_me = Q(recipient_id=user_id)
    if as_gm:
        to_me |= Q(to=Post.To.GM, gm_readers__contains=mark)
    whispers = Post.objects.filter(to_me, thread_id=thread_id, number__gte=since, author__isnull=False)
    no_faction = Value(None, BigIntegerField())
    return people.union(whispers.values_list("author_id", "author__username", Value(False), no_faction))
