"""Site time: seconds on the wall clock, less all the time for which the site was down.

Keeping outages here, once, pauses every battle without touching any. A battle's time is site time less its epoch,
and less any quiet hours since it was last entered.
"""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import QuerySet
from django.utils import timezone

from battles.lib.prepared import prepared
from battles.lib.quiet_hours import QuietHours
from battles.models import Battle, Heartbeat, Phase

OUTAGE_AFTER = 120  # seconds with no tick and no visitor
BEAT_EVERY = 30
LONGEST_GRACE = 3600


@dataclass(frozen=True)
class Clock:
    now: int
    lost: int
    grace_until: int
    ticked_at: int

    @property
    def beat_is_alive(self) -> bool:
        return self.now + self.lost - self.ticked_at < OUTAGE_AFTER

    def on_the_wall(self, site_time: int) -> datetime:
        return datetime.fromtimestamp(site_time + self.lost, UTC)

    def battle_time(self, battle: Battle, site_time: int | None = None) -> int:
        """It stands still in the muster, in a pause and in quiet hours, and never runs backwards."""
        if battle.epoch is None or battle.paused:
            return battle.at
        since = battle.epoch + battle.at
        passed = max(0, (self.now if site_time is None else site_time) - since)
        if quiet := _quiet_hours(battle):
            passed = quiet.awake(since + battle.lost, since + battle.lost + passed)
        return battle.at + passed

    def site_time(self, battle: Battle, battle_time: int | None) -> int | None:
        """When a battle's clock will read this, if nobody pauses it."""
        if battle_time is None or battle.epoch is None:
            return None
        if quiet := _quiet_hours(battle):
            return quiet.after(battle.epoch + battle.at + battle.lost, battle_time - battle.at) - battle.lost
        return battle.epoch + battle_time

    def when(self, battle: Battle, battle_time: int | None) -> datetime | None:
        site_time = self.site_time(battle, battle_time)
        return None if site_time is None else self.on_the_wall(site_time)

    def graced(self, battle: Battle) -> int | None:
        """A battle's deadline, put off if it falls so soon after an outage that nobody could have met it."""
        if battle.deadline is None or battle.epoch is None or self.grace_until <= battle.epoch + battle.at:
            return battle.deadline
        return max(battle.deadline, self.battle_time(battle, self.grace_until))

    def next_night(self, battle: Battle) -> tuple[datetime, datetime] | None:
        """The quiet hours that the battle is in, or else its next."""
        if quiet := _quiet_hours(battle):
            start, end = next(quiet.nights(self.now + self.lost))
            return datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC)
        return None


def _quiet_hours(battle: Battle) -> QuietHours | None:
    return battle.quiet_hours if battle.phase == Phase.RUNNING else None


@prepared
def _heart() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(pk=1)


def read() -> Clock:
    """Reading the clock is itself a sign of life, so battles go on while beat is down and players are not."""
    wall = int(timezone.now().timestamp())
    while True:
        (heart,) = _heart() or Heartbeat.objects.get_or_create(pk=1, defaults={"seen_at": wall})[:1]
        silence = wall - heart.seen_at
        if silence < BEAT_EVERY:
            return Clock(wall - heart.lost, heart.lost, heart.grace_until, heart.ticked_at)
        outage = max(0, silence - OUTAGE_AFTER)
        lost = heart.lost + outage
        grace_until = max(heart.grace_until, wall - lost + min(outage, LONGEST_GRACE)) if outage else heart.grace_until
        # Of two processes that notice the same outage, one counts it and the other reads again.
        if Heartbeat.objects.filter(seen_at=heart.seen_at).update(seen_at=wall, lost=lost, grace_until=grace_until):
            if outage:
                # Nights keep to the wall clock, so these battles must work out their next due time afresh.
                Battle.objects.filter(phase=Phase.RUNNING, quiet_from__isnull=False).update(due_at=0)
            return Clock(wall - lost, lost, grace_until, heart.ticked_at)


def tick() -> Clock:
    """Beat's reading, which also shows that beat is alive."""
    clock = read()
    if clock.now + clock.lost - clock.ticked_at >= BEAT_EVERY:
        Heartbeat.objects.update(ticked_at=clock.now + clock.lost)
    return clock
