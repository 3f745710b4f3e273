"""What a player can do with their own seat in a running battle (C14)."""

from battles.engine.errors import Refusal
from battles.forum import ledger
from battles.models import Phase
from battles.referee import door, stand_ins
from battles.visibility.access import Viewer


def hand_over(viewer: Viewer, unit: str, player_id: int, days: int | None = None) -> None:
    """All the viewer's seats in a unit: for good, or for some days."""
    with door.enter(viewer.thread.pk) as table:
        door.require_phase(table, Phase.RUNNING)
        ledger.require_room(table.thread, viewer.user_id)
        seats = [seat for seat in table.held_by(viewer.user_id) if seat.unit == unit and seat.active]
        if not seats:
            raise Refusal("C2", "You do not hold that seat")
        if any(table.rows[seat.key].owner_id not in (None, player_id) for seat in seats):
            raise Refusal("C14", "A stand-in can give a seat back, but only the GM can pass it on")
        stand_ins.pass_seats(table, seats, player_id, days=days, by=viewer.user_id)


def take_back(viewer: Viewer) -> None:
    """Home early from a holiday."""
    with door.enter(viewer.thread.pk) as table:
        door.require_phase(table, Phase.MUSTER, Phase.RUNNING)
        lent = [seat for seat in table.seats() if viewer.user_id and table.rows[seat.key].owner_id == viewer.user_id]
        for unit in dict.fromkeys(seat.unit for seat in lent):
            seats = [seat for seat in lent if seat.unit == unit]
            stand_ins.pass_seats(table, seats, viewer.user_id, by=viewer.user_id)


def unseat(battle_id: int, user_id: int) -> None:
    """A banned player's seats go back to their owners, or come free."""
    with door.enter(battle_id, even_if_set_aside=True) as table:
        table.battle.seats.filter(owner_id=user_id).update(owner=None, back_at=None)
        if table.battle.set_aside:
            table.battle.seats.filter(player_id=user_id).update(player=None)
        for seat in table.held_by(user_id):
            owner_id = table.rows[seat.key].owner_id
            stand_ins.pass_seats(table, [seat], owner_id if owner_id and stand_ins.is_member(table, owner_id) else None)
