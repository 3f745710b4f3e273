"""Quiet hours (C13): a stretch of each night, by one zone's clocks, in which battle time stands still.

All times are seconds since 1970, so a night on which the clocks change is an hour longer or shorter.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


@dataclass(frozen=True)
class QuietHours:
    start: time
    end: time
    zone: str

    def __str__(self) -> str:
        return f"{self.start:%H:%M} to {self.end:%H:%M}, {self.zone.replace('_', ' ')}"

    def nights(self, since: int) -> Iterator[tuple[int, int]]:
        """The start and end of each quiet stretch that ends after `since`."""
        zone = ZoneInfo(self.zone)
        day = datetime.fromtimestamp(since, zone).date() - DAY
        while True:
            start = int(datetime.combine(day, self.start, zone).timestamp())
            last_day = day + DAY if self.end < self.start else day
            end = int(datetime.combine(last_day, self.end, zone).timestamp())
            if end > max(since, start):
                yield start, end
            day += DAY

    def awake(self, since: int, until: int) -> int:
        """How many of these seconds count."""
        seconds = until - since
        for start, end in self.nights(since):
            if start >= until:
                break
            seconds -= min(end, until) - max(start, since)
        return seconds

    def after(self, since: int, seconds: int) -> int:
        """When this many seconds that count will have passed."""
        for start, end in self.nights(since):
            if seconds <= max(0, start - since):
                break
            seconds, since = seconds - max(0, start - since), end
        return since + seconds
