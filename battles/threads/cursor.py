"""How up to date an open page is. It is made only of times that its viewer has seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import BadRequest
from django.utils import timezone

from battles.models import Thread
from battles.models.threads import EPOCH, TICK
from battles.visibility.battles import VisibleBattle
from battles.visibility.post_queries import PostStub


@dataclass(frozen=True)
class Cursor:
    seen: datetime
    stale_at: datetime | None = None

    @classmethod
    def after(
        cls, thread: Thread, posts: Iterable[PostStub], visible: VisibleBattle | None, seen: datetime = EPOCH
    ) -> "Cursor":
        latest = max([seen, thread.listed_changed_at, *(post.changed_at for post in posts)])
        return cls(min(latest, thread.changed_at), visible.times.stale_at if visible else None)

    @classmethod
    def read(cls, text: str) -> "Cursor":
        try:
            seen, stale_at = (EPOCH + int(part) * TICK for part in text.split("-"))
        except (ValueError, OverflowError):
            raise BadRequest("That is not a cursor") from None
        return cls(seen, None if stale_at == EPOCH else stale_at)

    @property
    def is_stale(self) -> bool:
        return self.stale_at is not None and self.stale_at <= timezone.now()

    def __str__(self) -> str:
        return "-".join(str((time - EPOCH) // TICK) for time in (self.seen, self.stale_at or EPOCH))
