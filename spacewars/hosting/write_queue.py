"""A queue for SQLite's one write lock.

A writer that waits for it only tries again now and then, so a busy one could keep it out for good. Here each must
first pass a turnstile, which it holds until it has the lock.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import BaseFileLock, FileLock, Timeout

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
PATIENCE = 5  # seconds, after which a writer waits as SQLite would have it
LOOK_EVERY = 0.002


def join(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite" and _take_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _take_turn)  # Django takes its own off the end


def _take_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    if not sql.startswith(WRITES) or context["connection"].connection.in_transaction:
        return execute(sql, params, many, context)
    with ExitStack() as turn:
        with suppress(Timeout):
            turn.enter_context(_turnstile(settings.DATA, os.getpid()).acquire(PATIENCE, LOOK_EVERY))
        return execute(sql, params, many, context)


@cache
def _turnstile(folder: Path, process_id: int) -> BaseFileLock:
    """Threads can share one, and each holds it for itself. A forked process needs its own."""
    return FileLock(folder / "write-queue.lock")
