"""One user in many threads, at a cost that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from battles.models import Seat, Thread
from battles.visibility.access import Viewer, viewer_in


def viewers_in(user_id: int | None, threads: Iterable[Thread], every_seat: bool = False) -> list[Viewer]:
    """For threads from `threads_for`. Without `every_seat`, these viewers know of no seats but their own."""
    viewers = [viewer_in(user_id, thread) for thread in threads]
    seats = Seat.objects.filter(battle__in=[viewer.thread.pk for viewer in viewers]).order_by("pk")
    if every_seat:
        seats = seats.select_related("player")
    elif user_id:
        seats = seats.filter(Q(player_id=user_id) | Q(owner_id=user_id))
    else:
        seats = seats.none()
    by_battle = defaultdict(list)
    for seat in seats:
        by_battle[seat.battle_id].append(seat)
    for viewer in viewers:
        viewer.preload_seats(by_battle[viewer.thread.pk])
    return viewers
