"""What a player can do with their own seat in a running battle (C14)."""

from django.db.models import Q, QuerySet

from battles.engine.errors import Refusal
from battles.forum import thread_log
from battles.models import Battle, Phase, Seat
from battles.models.battles import UNFINISHED
from battles.referee import locking, stand_ins
from battles.visibility.access import Viewer


def hand_over(viewer: Viewer, unit: str, player_id: int, days: int | None = None) -> None:
    """All the viewer's seats in a unit: for good, or for some days."""
    with locking.lock_battle(viewer.thread.pk) as locked:
        locking.require_phase(locked, Phase.RUNNING)
        thread_log.require_room(locked.thread, viewer.user_id)
        seats = [seat for seat in locked.held_by(viewer.user_id) if seat.unit == unit and seat.active]
        if not seats:
            raise Refusal("C2", "You do not hold that seat")
        if any(locked.rows[seat.key].owner_id not in (None, player_id) for seat in seats):
            raise Refusal("C14", "A stand-in can give a seat back, but only the GM can pass it on")
        stand_ins.pass_seats(locked, seats, player_id, days=days, by=viewer.user_id)


def take_back(viewer: Viewer) -> None:
    """Home early from a holiday."""
    with locking.lock_battle(viewer.thread.pk) as locked:
        locking.require_phase(locked, Phase.MUSTER, Phase.RUNNING)
        lent = [seat for seat in locked.seats() if viewer.user_id and locked.rows[seat.key].owner_id == viewer.user_id]
        for unit in dict.fromkeys(seat.unit for seat in lent):
            seats = [seat for seat in lent if seat.unit == unit]
            stand_ins.pass_seats(locked, seats, viewer.user_id, by=viewer.user_id)


def unseat_from(battles: QuerySet[Battle], user_id: int) -> None:
    seats = Seat.objects.filter(
        Q(player_id=user_id) | Q(owner_id=user_id), battle__in=battles.filter(phase__in=UNFINISHED)
    )
    for battle_id in sorted(set(seats.values_list("battle_id", flat=True))):
        unseat(battle_id, user_id)


def unseat(battle_id: int, user_id: int) -> None:
    """A banned player's seats go back to their owners, or come free."""
    with locking.lock_battle(battle_id, even_if_set_aside=True) as locked:
        locked.battle.seats.filter(owner_id=user_id).update(owner=None, back_at=None)
        if locked.battle.set_aside:
            locked.battle.seats.filter(player_id=user_id).update(player=None)
        for seat in locked.held_by(user_id):
            owner_id = locked.rows[seat.key].owner_id
            stand_ins.pass_seats(
                locked, [seat], owner_id if owner_id and stand_ins.is_member(locked, owner_id) else None
            )
