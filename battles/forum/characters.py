"""Making characters, finding the one that a name means, and passing them from hand to hand."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from battles import budgets
from battles.engine.errors import Refusal
from battles.engine.names import checked_name, fold
from battles.forum import audit
from battles.forum.stock_names import unused_name
from battles.games import GAMES
from battles.lib.ids import is_id
from battles.models import Character, LinkName, Post, Seat
from battles.models.battles import UNFINISHED
from battles.models.campaigns import lock_campaign
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify_in
from battles.visibility.access import Role
from battles.visibility.characters import speakable, speaks_for

MOST_A_PLAYER = 100
MOST_A_CAMPAIGN = 5000
NOT_YOURS = "is another player’s character, and only they can speak as them"


def called(campaign_id: int, *names: str) -> QuerySet[Character]:
    folded = [fold(name) for name in names]
    namesakes = Q(folded_name__in=folded) | Q(folded_signature__in=folded)
    return Character.objects.filter(namesakes, campaign_id=campaign_id).order_by("pk")


def by_id(role: Role, campaign_id: int, key: str) -> Character:
    character = speakable(role.user_id or 0, campaign_id).filter(pk=key).first() if is_id(key) else None
    if character is None:
        raise Refusal("", "That character is no longer yours to speak for. Choose who speaks")
    return character


def by_name(role: Role, campaign_id: int, name: str) -> Character | None:
    """The caller's own. Another's is refused."""
    namesakes = list(called(campaign_id, checked_name(name, "character")))
    own = [character for character in namesakes if speaks_for(role, character)]
    if namesakes and not own:
        raise Refusal("", f"{name} {NOT_YOURS}")
    return min(own, key=lambda character: character.status == Character.Status.DEAD, default=None)


def newcomer(role: Role, campaign_id: int, name: str, is_secret: bool = False) -> Character:
    """Not yet saved. A GM's is a non-player character. One who first speaks in secret is not put in the cast."""
    status = Character.Status.HIDDEN if is_secret else Character.Status.ACTIVE
    player_id = None if role.is_neutral_gm else role.user_id
    return Character(campaign_id=campaign_id, player_id=player_id, name=name, faction_id=role.faction_id, status=status)


def stock_character(campaign_id: int, rank: str, **fields: Any) -> Character:
    """With a name that nobody has, until their player chooses one."""
    names = Character.objects.filter(campaign_id=campaign_id).values_list("name", flat=True)
    return store(Character(campaign_id=campaign_id, rank=rank, name=unused_name(names), **fields))


@transaction.atomic
def store(character: Character) -> Character:
    """Those who shared a name before names were kept apart go on sharing it."""
    lock_campaign(character.campaign_id)
    cast = Character.objects.filter(campaign_id=character.campaign_id)
    names = {fold(character.name), fold(str(character))}
    old_names = {character.folded_name, character.folded_signature} if character.pk else set()
    if called(character.campaign_id, *(names - old_names)).exclude(pk=character.pk or 0).exists():
        raise Refusal("", f"There is already a character called {character.name} here")
    if character.pk is None:
        _require_room(cast, character.player_id)
    character.save()
    LinkName.objects.bulk_create(
        LinkName(campaign_id=character.campaign_id, folded=name, character=character)
        for name in old_names - names
        if not LinkName.objects.filter(character=character, folded=name).exists()
    )
    if old_names and old_names != names:
        unfinished = character.seats.filter(battle__phase__in=UNFINISHED)
        Seat.objects.filter(pk__in=unfinished.exclude(character="").values("pk")).update(character=str(character))
    return character


@transaction.atomic
def save_sheet(role: Role, character: Character) -> Character:
    words = [character.biography, character.biography_html, character.gm_notes, *character.details.values()]
    budgets.spend(budgets.account(role.user_id or 0), budgets.WRITING, sum(len(text.encode()) for text in words))
    if character.pk and character.player_id not in (None, role.user_id):
        audit.record(character.campaign, role.user_id, "edited a character of", subject_id=character.player_id)
    return store(character)


def record_of(character: Character) -> list[tuple[str, str]]:
    """What the games keep of them, such as an officer's skill."""
    return [line for game in GAMES.values() for line in game.personnel.record(character)]


def is_unused(character: Character) -> bool:
    """One who has a part in the story is retired, and not deleted."""
    is_applying = character.status == Character.Status.APPLYING
    has_spoken = Post.objects.filter(speaker=character).exists()
    return not (is_applying or has_spoken or character.seats.exists() or record_of(character))


def _require_room(cast: QuerySet[Character], player_id: int | None) -> None:
    if player_id and cast.filter(player_id=player_id).count() >= MOST_A_PLAYER:
        raise Refusal("C10", f"A player can have {MOST_A_PLAYER} characters in a campaign")
    if cast.count() >= MOST_A_CAMPAIGN:
        raise Refusal("C10", f"A campaign can have {MOST_A_CAMPAIGN:,} characters")


@transaction.atomic
def pass_on(character: Character, by: Role, player_id: int | None, borrower_id: int | None) -> None:
    """Old posts keep their authors."""
    before = (character.player_id, character.borrower_id)
    character.player_id, character.borrower_id = player_id, borrower_id if borrower_id != player_id else None
    character.save(update_fields=["player", "borrower"])
    _tell_of_passing(character, by, *before)
    if by.is_gm and (character.player_id, character.borrower_id) != before:
        deed = "lent a character to" if character.borrower_id else "handed a character to"
        subject_id = character.borrower_id or character.player_id
        audit.record(
            character.campaign, by.user_id, deed if subject_id else "took a character back", subject_id=subject_id
        )


def _tell_of_passing(character: Character, by: Role, old_player_id: int | None, old_borrower_id: int | None) -> None:
    def tell(user_id: int | None, text: str, address: str) -> None:
        if user_id != by.user_id:
            notify_in(character.campaign_id, [user_id], NoticeKind.STORY, text, address)

    sheet = character.get_absolute_url()
    if character.player_id != old_player_id:
        tell(character.player_id, f"{character} is now yours to play.", sheet)
    if character.borrower_id != old_borrower_id:
        tell(character.borrower_id, f"{character} is lent to you.", sheet)
    # The sheet of one who is not yet introduced is closed to whoever has lost them.
    cast = reverse("cast", args=[character.campaign_id])
    for user_id in {old_player_id, old_borrower_id} - {character.player_id, character.borrower_id}:
        tell(user_id, f"You no longer speak for {character}.", cast)
