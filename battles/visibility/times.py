"""A running battle's deadline and quiet hours, on the wall clock. They are no secret from anyone who can open it."""

from dataclasses import dataclass
from datetime import datetime

from battles.clock import Clock
from battles.models import Battle


@dataclass(frozen=True)
class Times:
    deadline: datetime | None = None
    grace_until: datetime | None = None  # once the deadline has passed
    quiet_until: datetime | None = None  # during quiet hours
    stale_at: datetime | None = None  # when time alone will next change the page


def times_of(battle: Battle, clock: Clock, next_change: int | None = None) -> Times:
    due, night, now = clock.graced(battle), clock.next_night(battle), clock.on_the_wall(clock.now)
    deadline = clock.when(battle, due)
    late = due is not None and battle.grace_minutes and due <= clock.battle_time(battle)
    changes = [clock.when(battle, next_change), deadline if battle.grace_minutes and not late else None]
    changes += [edge for edge in night or () if edge > now]
    return Times(
        deadline=deadline,
        grace_until=clock.when(battle, (due or 0) + 60 * battle.grace_minutes) if late else None,
        quiet_until=night[1] if night and night[0] <= now else None,
        stale_at=min(filter(None, changes), default=None),
    )
