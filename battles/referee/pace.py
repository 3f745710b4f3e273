"""How fast a battle must be played: its deadline, with reminders and grace (C7), and its quiet hours (C13)."""

from dataclasses import asdict, dataclass
from datetime import time

from battles.engine.wording import counted
from battles.models import Battle

EARLIEST_REMINDER = 12 * 3600


@dataclass(frozen=True, kw_only=True)
class Pace:
    deadline_hours: int | None = None
    grace_minutes: int = 0
    quiet_from: time | None = None
    quiet_until: time | None = None
    quiet_zone: str = ""

    @classmethod
    def of(cls, battle: Battle) -> "Pace":
        return cls(**{name: getattr(battle, name) for name in cls.__annotations__})

    def set_on(self, battle: Battle) -> None:
        for name, value in asdict(self).items():
            setattr(battle, name, value)


def span(minutes: int) -> str:
    """In the largest unit that divides it."""
    size, unit = next(pair for pair in ((1440, "day"), (60, "hour"), (1, "minute")) if minutes % pair[0] == 0)
    return counted(minutes // size, unit)


def described(battle: Battle) -> list[tuple[str, str]]:
    deadline = span(60 * battle.deadline_hours) if battle.deadline_hours else "none"
    if battle.deadline_hours and battle.grace_minutes:
        deadline += f", with {span(battle.grace_minutes)} of grace"
    return [("Deadline", deadline), ("Quiet hours", str(battle.quiet_hours or "none"))]


def expiry(battle: Battle) -> int | None:
    """When the deadline is missed."""
    return None if battle.deadline is None else battle.deadline + 60 * battle.grace_minutes


def next_warning(battle: Battle) -> int | None:
    """A reminder with a quarter of the time left, and a last call as any grace begins."""
    if battle.deadline is None:
        return None
    reminder = battle.deadline - min(EARLIEST_REMINDER, 900 * (battle.deadline_hours or 0))
    warnings = (reminder, battle.deadline) if battle.grace_minutes else (reminder,)
    return next((time for time in warnings if battle.warned_at is None or time > battle.warned_at), None)


def earliest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)
