"""Moving a seat from one player to another, for good or for a holiday (C14)."""

from collections.abc import Sequence

from battles.engine.errors import Refusal
from battles.engine.events import Event
from battles.engine.protocol import Seat
from battles.forum.draft import ValidatedPost
from battles.models import Action, Phase, Post
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.referee.locked_battle import LockedBattle, name_of
from battles.visibility.access import roles_of

DAY = 24 * 3600
COMPUTER = -1  # in place of a player's id


def pass_seats(
    locked: LockedBattle,
    seats: Sequence[Seat],
    player_id: int | None,
    *,
    days: int | None = None,
    by: int | None = None,
    validated: ValidatedPost | None = None,
) -> Post:
    """Sealed and standing orders go with a seat. With `days`, the newcomer is a stand-in for that long."""
    rows, validated = [locked.rows[seat.key] for seat in seats], validated or ValidatedPost(author_id=by)
    back_at = locked.clock.now + days * DAY if days else None
    computer, player_id = player_id == COMPUTER, None if player_id == COMPUTER else player_id
    if player_id:
        _require_eligible(locked, seats, player_id)
    held = computer or player_id is not None
    if all((row.player_id, row.computer, row.back_at) == (player_id, computer, None) for row in rows):
        raise Refusal("C14", "That player already has the seat" if held else "That seat is already free")
    if back_at is not None and not all(held and (row.owner_id or row.player_id) for row in rows):
        raise Refusal("C14", "A stand-in takes another player’s place, so the seat needs both")
    returning = all(player_id and row.owner_id == player_id for row in rows)
    leavers = {row.player_id for row in rows if row.player_id} - {player_id, validated.author_id}
    for row in rows:
        lent = back_at is not None and not returning
        row.owner_id, row.back_at = (row.owner_id or row.player_id, back_at) if lent else (None, None)
        row.player_id, row.computer, row.missed = player_id, computer, 0
        row.save()

    name = name_of(seats)
    if computer:
        change = "goes to the computer"
    elif not held:
        change = "is free"
    elif returning:
        change = "is back with its player"
    else:
        change = "has a stand-in" if back_at else "has a new player"
    text = f"The seat of {name} {change}"
    notifying.notify(leavers, NoticeKind.GM, locked.thread, f"You no longer hold the seat of {name}.")
    if player_id and player_id != validated.author_id:
        notifying.notify([player_id], NoticeKind.GM, locked.thread, f"You now hold the seat of {name}.")
    return locked.append_note(
        Action.Kind.PLAYER, Event("C14", text, audience=seats[0].audience), validated, seats=seats
    )


def end_those_due(locked: LockedBattle) -> None:
    """A stand-in's time is up on the day set, or as soon as the battle is over."""
    over = locked.battle.phase in (Phase.FINISHED, Phase.ARCHIVED)
    due = [row for row in locked.rows.values() if row.back_at is not None and (over or row.back_at <= locked.clock.now)]
    if not due:
        return
    units: dict[tuple[str, int], list[Seat]] = {}
    for seat in locked.seats():
        if (row := locked.rows[seat.key]) in due:
            if row.owner_id and locked.battle.phase != Phase.ARCHIVED and is_member(locked, row.owner_id):
                units.setdefault((seat.unit, row.owner_id), []).append(seat)
            else:
                row.owner_id = row.back_at = None
                row.save()
    for (_, owner_id), seats in units.items():
        pass_seats(locked, seats, owner_id)


def _require_eligible(locked: LockedBattle, seats: Sequence[Seat], player_id: int) -> None:
    member = locked.thread.campaign.memberships.filter(user_id=player_id, active=True).first()
    if member is None:
        raise Refusal("C14", "A seat can be given only to a member of the campaign")
    (role,) = roles_of(member.campaign_id, [player_id])
    if not role.opens(locked.thread):
        raise Refusal("C14", "That player cannot open this battle")
    if all(locked.rows[seat.key].owner_id == player_id for seat in seats):
        return
    if locked.sides_of(player_id) - {seats[0].side} and not member.is_gm:
        raise Refusal("C2", "That player fights for another side. Only a GM can hold seats on two")


def is_member(locked: LockedBattle, user_id: int) -> bool:
    return locked.thread.campaign.memberships.filter(user_id=user_id, active=True).exists()
