"""SQLite has one lock and no queue for it, so one transaction straight after another is as bad as a long one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

LONGEST_REST = 0.25  # seconds; a writer that is waiting for the lock tries again at least every 0.1


@contextmanager
def giving_way() -> Iterator[None]:
    """Around each transaction of a long job, which then leaves the lock to players for as long as it had it."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - began, LONGEST_REST))
