"""What a battle stores by itself comes out of the budget of whoever opened it, or else of one of its players (C10)."""

from collections.abc import Iterable

from django.contrib.auth import get_user_model

from battles import budgets
from battles.models import Seat, Thread


def find(thread: Thread, seats: Iterable[Seat]) -> str | None:
    """The first of them who is active, and has some left today."""
    players = [user_id for seat in seats for user_id in (seat.player_id, seat.owner_id)]
    people = [user_id for user_id in dict.fromkeys([thread.opener_id, *players]) if user_id]
    active = set(get_user_model().objects.filter(pk__in=people, is_active=True).values_list("pk", flat=True))
    spenders = [budgets.account(user_id) for user_id in people if user_id in active]
    spent = budgets.spent_out(spenders, budgets.AUTOMATIC)
    return next((spender for spender in spenders if spender not in spent), None)
