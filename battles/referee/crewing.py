"""Which character fills a seat. Each ship has a captain of its own, so that no two sign with one name."""

from collections.abc import Sequence
from contextlib import suppress

from battles.engine.errors import Refusal
from battles.engine.events import Event, Knowledge
from battles.engine.names import fold, tidy
from battles.engine.protocol import Seat
from battles.forum import characters
from battles.forum.draft import ValidatedPost
from battles.models import Character, Phase, Post
from battles.referee.locked_battle import LockedBattle
from battles.visibility.access import Role
from battles.visibility.characters import SILENT, speakable

CAPTAIN = "Capt."


def chosen(role: Role, campaign_id: int, name: str, is_secret: bool) -> Character | None:
    """A name that nobody has makes a character."""
    if not name.strip():
        return None
    found = characters.by_name(role, campaign_id, name)
    return found or characters.store(characters.newcomer(role, campaign_id, tidy(name), is_secret))


def fill(locked: LockedBattle, role: Role, seat: Seat, character: Character | None) -> list[Event]:
    battle, row, events = locked.battle, locked.rows[seat.key], list[Event]()
    personnel = battle.game.personnel
    row.player_id, row.unit_name = role.user_id, seat.unit_name
    row.clear_orders()
    if battle.phase == Phase.MUSTER:
        if character is None and not personnel.fills_seats:
            character = _likeliest(locked, role, seat)
        character, events = personnel.seated(battle, seat, role.user_id or 0, character, locked.dice)
        row.speaker, row.character = character, str(character or "")
    elif character:
        row.speaker, row.character = character, row.character or str(character)
    row.save()
    return events


def _likeliest(locked: LockedBattle, role: Role, seat: Seat) -> Character | None:
    """Whoever of theirs serves on that ship; or else, for a player's first, one who is in the scene."""
    others = [row for row in locked.rows.values() if row.key != seat.key]
    busy = [row.speaker_id for row in others if row.speaker_id]
    free = speakable(role.user_id or 0, locked.thread.campaign_id).exclude(status__in=SILENT).exclude(pk__in=busy)
    for character in free.exclude(ship="").order_by("pk"):
        if fold(character.ship) == fold(seat.unit_name):
            return character
    is_first = all(row.player_id != role.user_id for row in others)
    if is_first and not role.is_neutral_gm:
        own = free.filter(player_id=role.user_id, status=Character.Status.ACTIVE).order_by("pk")
        return own.filter(scenes=locked.thread).first() or own.first()
    return _new_captain(locked, role, seat)


def _new_captain(locked: LockedBattle, role: Role, seat: Seat) -> Character | None:
    """Where ships are a secret, so is their captain. A full cast keeps nobody from a seat."""
    thread = locked.thread
    is_secret = locked.battle.game.hidden_units or thread.is_secret
    model = characters.newcomer(role, thread.campaign_id, "", is_secret)
    faction = next(
        (faction for faction in thread.campaign.factions.all() if fold(faction.name) == fold(seat.side)), None
    )
    fields = {"player_id": model.player_id, "status": model.status, "faction": faction, "ship": seat.unit_name}
    with suppress(Refusal):
        return characters.stock_character(thread.campaign_id, CAPTAIN, **fields)
    return None


def remember(locked: LockedBattle, seats: Sequence[Seat], validated: ValidatedPost) -> None:
    """Whoever speaks openly for a seat is offered for it next time. A plain name stays only on a seat with none."""
    if not seats or not validated.character or validated.to != Post.To.ALL:
        return
    row, speaker = locked.rows[seats[0].key], validated.speaker
    shows_name = not row.character or (speaker is not None and not locked.battle.game.personnel.fills_seats)
    if (speaker and speaker.pk != row.speaker_id) or not row.character:
        row.speaker = speaker or row.speaker
        row.character = validated.character if shows_name else row.character
        row.save()


def write_up(locked: LockedBattle) -> None:
    """After the battle: what became of each seat's unit, for its character's page."""
    outcomes = {outcome.unit: outcome for outcome in locked.rules.outcomes(locked.state)}
    conditions = locked.battle.game.conditions(locked.rules.view(locked.state, Knowledge(everything=True)))
    unharmed = {condition.unit for condition in conditions if not condition.fate}
    for seat in locked.seats():
        row, outcome = locked.rows[seat.key], outcomes.get(seat.unit)
        if row.speaker_id and outcome:
            is_taken = outcome.holder not in ("", seat.side)
            fate = "came through" if seat.unit in unharmed else outcome.status
            row.unit_name, row.fate = seat.unit_name, "captured" if is_taken else fate
            row.save()
