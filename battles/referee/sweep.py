"""Beat's work: catching up the battles that are due, and playing the computer's turns."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, OuterRef

from battles import clock
from battles.links.models import Link
from battles.models import Battle, Seat
from battles.referee import computer, locking

logger = logging.getLogger(__name__)
COMPUTER_SECONDS = 1.0  # of each two
MOST_FOR_THE_COMPUTER = 100


def run() -> None:
    due = Battle.objects.filter(due_at__lte=clock.tick().now).order_by("due_at")
    for waiting in (due.values_list("pk", flat=True), Link.objects.decided().values_list("parent_id", flat=True)):
        for battle_id in list(waiting):
            with _alone(battle_id):
                locking.bring_up_to_date(battle_id)


def play_computer() -> None:
    """Battles in which a player waits come first, and then those that have waited longest."""
    stop_at = time.monotonic() + COMPUTER_SECONDS
    has_player = Exists(Seat.objects.filter(battle=OuterRef("pk"), player__isnull=False))
    due = Battle.objects.filter(computer_due_at__gte=0).order_by(has_player.desc(), "computer_due_at")
    for battle_id in list(due.values_list("pk", flat=True)[:MOST_FOR_THE_COMPUTER]):
        with _alone(battle_id):
            locking.bring_up_to_date(battle_id)
            computer.take_turns(battle_id)
        if time.monotonic() > stop_at:
            return


@contextmanager
def _alone(battle_id: int) -> Iterator[None]:
    """One battle's trouble with the database must not stop the others. It stays due, and is tried again."""
    try:
        yield
    except Exception:
        logger.exception("Battle %s could not be caught up", battle_id)
