"""Who may see a character, and who may speak as one."""

from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.http import Http404

from battles.engine.names import fold
from battles.lib.prepared import prepared
from battles.models import Character, Membership, Post, Seat
from battles.models.characters import signature
from battles.pictures.models import address_of
from battles.visibility.access import Role, Viewer, campaigns_for

MOST_SPEAKERS = 24
MOST_IN_A_CAST = 60
CAST_A_PAGE = 60
ON_THE_HOME_PAGE = 12
HERE, SPOKE_LAST, AWAITED = 1, 2, 3  # claims to speak next
SILENT = (Character.Status.DEAD, Character.Status.RETIRED, Character.Status.APPLYING)


class Face(NamedTuple):
    """A character in a list, for which a model would be too slow."""

    pk: int
    rank: str
    name: str
    portrait: str | None
    faction__colour: str | None

    @property
    def signature(self) -> str:
        return signature(self.rank, self.name)


def with_portraits(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.annotate(portrait=address_of("character"))


def _runs(user_id: int, **more: Any) -> Q:
    run = Membership.objects.filter(campaign=OuterRef("campaign"), user_id=user_id, is_gm=True, active=True, **more)
    return Q(Exists(run))


def played_by(user_id: int) -> Q:
    """Whose turn it is to write for them: a borrower's, before their player's or the GMs'."""
    return Q(borrower_id=user_id) | (Q(borrower=None) & (Q(player_id=user_id) | (Q(player=None) & _runs(user_id))))


def speaks_for(role: Role, character: Character) -> bool:
    if role.user_id is None or character.status == Character.Status.APPLYING:
        return False
    return role.user_id in (character.player_id, character.borrower_id) or (role.is_gm and character.player_id is None)


def _speakable(user_id: int) -> Q:
    return Q(player_id=user_id) | Q(borrower_id=user_id) | (Q(player=None) & _runs(user_id))


def speakable(user_id: int, campaign_id: int) -> QuerySet[Character]:
    characters = Character.objects.filter(_speakable(user_id), campaign_id=campaign_id)
    return characters.exclude(status=Character.Status.APPLYING)


def characters_for(user_id: int | None) -> QuerySet[Character]:
    """A competing GM does not see another player's character before they are introduced."""
    user_id = user_id or 0
    shown = ~Q(status__in=Character.UNLISTED) | _speakable(user_id) | _runs(user_id, faction=None)
    applying = Q(status=Character.Status.APPLYING) & _runs(user_id)
    return Character.objects.filter(shown | applying, campaign__in=campaigns_for(user_id).values("pk"))


def character_in(role: Role, campaign_id: int, character_id: int) -> Character:
    for character in _character(role.user_id or 0, campaign_id, character_id):
        return character
    raise Http404


@prepared
def _character(user_id: int, campaign_id: int, character_id: int) -> QuerySet[Character]:
    characters = with_portraits(characters_for(user_id)).select_related("player", "borrower", "faction")
    return characters.filter(campaign_id=campaign_id, pk=character_id)


def may_edit(role: Role, character: Character) -> bool:
    if character.is_declined:
        return False
    return role.is_gm or (role.user_id is not None and role.user_id == character.player_id and not role.silenced)


def reads_gm_notes(role: Role, character: Character) -> bool:
    """A GM who competes does not read those on another faction's characters."""
    return role.is_neutral_gm or (role.is_gm and character.faction_id in (None, role.faction_id))


def speakers(viewer: Viewer) -> tuple[list[Face], int | None]:
    """Those whom the composer offers, and the likeliest. Any other can be given by name."""
    if viewer.user_id is None or not viewer.thread.in_character:
        return [], None
    thread = viewer.thread
    rows = _speakers(viewer.user_id, thread.campaign_id, thread.pk or 0, thread.waiting_on_id or 0)
    faces = [Face(*face) for *face, _, _ in rows]
    likeliest = None
    if rows:
        claim, has_written = rows[0][-2:]
        if claim >= SPOKE_LAST or (claim and not has_written):
            likeliest = faces[0].pk
        elif not (has_written or viewer.role.is_neutral_gm):  # who is more often the narrator
            likeliest = min(face.pk for face in faces)
    return sorted(faces, key=lambda face: face.name.casefold()), likeliest


@prepared
def _speakers(user_id: int, campaign_id: int, thread_id: int, awaited_id: int) -> QuerySet[Character, Any]:
    """The strongest claim first. Someone who last wrote here as themselves goes on so."""
    written = Post.objects.filter(thread_id=thread_id, author_id=user_id, out_of_character=False).exclude(text="")
    last = written.order_by("-place").values("speaker_id")[:1]
    claim = Case(
        When(pk=awaited_id, then=AWAITED),
        When(pk=Subquery(last), then=SPOKE_LAST),
        When(pk__in=Seat.objects.filter(battle_id=thread_id, player_id=user_id).values("speaker"), then=HERE),
        When(pk__in=Character.scenes.through.objects.filter(thread_id=thread_id).values("character"), then=HERE),
        default=0,
    )
    mine = with_portraits(speakable(user_id, campaign_id)).annotate(claim=claim, has_written=Exists(written))
    offered = mine.filter(~Q(status__in=SILENT) | Q(claim__gt=0)).order_by("-claim", "-pk")
    return offered.values_list(*Face._fields, "claim", "has_written")[:MOST_SPEAKERS]


def cast_of(thread_id: int) -> list[Face]:
    return [Face(*row) for row in _cast(thread_id)]


@prepared
def _cast(thread_id: int) -> QuerySet[Character, Any]:
    cast = Character.objects.filter(scenes=thread_id).exclude(status__in=Character.UNLISTED)
    return with_portraits(cast).order_by("pk").values_list(*Face._fields)[:MOST_IN_A_CAST]


def leading_cast(campaign_id: int) -> list[Face]:
    return [Face(*row) for row in _leading(campaign_id)]


@prepared
def _leading(campaign_id: int) -> QuerySet[Character, Any]:
    active = Character.objects.filter(campaign_id=campaign_id, status=Character.Status.ACTIVE)
    first = active.order_by("pk").values("pk")[:ON_THE_HOME_PAGE]
    return with_portraits(Character.objects.filter(pk__in=first)).order_by("pk").values_list(*Face._fields)


class CastMember(NamedTuple):
    pk: int
    rank: str
    name: str
    portrait: str | None
    faction__colour: str | None
    faction_id: int | None
    ship: str
    position: str
    status: str
    player_id: int | None
    player__username: str | None

    @property
    def signature(self) -> str:
        return signature(self.rank, self.name)


def cast_page(campaign_id: int, page: int) -> list[CastMember]:
    """One more than a page, if there is another."""
    return [CastMember(*row) for row in _cast_page(campaign_id, first=(page - 1) * CAST_A_PAGE)]


@prepared
def _cast_page(campaign_id: int, *, first: int) -> QuerySet[Character, Any]:
    order = (F("faction_id").asc(nulls_last=True), Case(When(ship="", then=1), default=0), "ship", "pk")
    listed = Character.objects.filter(campaign_id=campaign_id).exclude(status__in=Character.UNLISTED).order_by(*order)
    page = Character.objects.filter(pk__in=listed.values("pk")[first : first + CAST_A_PAGE + 1])
    return with_portraits(page).order_by(*order).values_list(*CastMember._fields)


def crew_of(campaign_id: int, ship: str) -> list[CastMember]:
    listed = Character.objects.filter(campaign_id=campaign_id).exclude(status__in=Character.UNLISTED)
    spellings = [name for name in listed.values_list("ship", flat=True).distinct() if fold(name) == fold(ship)]
    crew = with_portraits(listed.filter(ship__in=spellings).exclude(ship="")).order_by("faction_id", "pk")
    return [CastMember(*row) for row in crew.values_list(*CastMember._fields)[:CAST_A_PAGE]]


def own_cast(role: Role, campaign_id: int) -> list[Face]:
    """A player's characters, and any that they alone can see."""
    return [Face(*row) for row in _own(role.user_id, campaign_id)] if role.user_id else []


@prepared
def _own(user_id: int, campaign_id: int) -> QuerySet[Character, Any]:
    is_hidden = Q(status=Character.Status.HIDDEN) & (_speakable(user_id) | _runs(user_id, faction=None))
    own = Character.objects.filter(Q(player_id=user_id) | Q(borrower_id=user_id) | is_hidden, campaign_id=campaign_id)
    return (
        with_portraits(own.exclude(status=Character.Status.APPLYING))
        .order_by("-pk")
        .values_list(*Face._fields)[:CAST_A_PAGE]
    )
