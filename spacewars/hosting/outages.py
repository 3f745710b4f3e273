"""Telling a failure of the machine from a fault in the code."""

import errno
import sqlite3
from datetime import datetime, timedelta
from enum import Enum

from django.db import InterfaceError, OperationalError
from django.utils import timezone

POSTGRESQL_DISK_FULL = "53100"
REMEMBERED = timedelta(minutes=1)


class Outage(Enum):
    DISK = "The site cannot write to its disk, which is probably full"
    DATABASE = "The site’s database is not answering"


_met_at: dict[Outage, datetime] = {}


def note(outage: Outage | None) -> None:
    if outage:
        _met_at[outage] = timezone.now()


def disk_was_just_full() -> bool:
    """As far as this process knows."""
    met_at = _met_at.get(Outage.DISK)
    return met_at is not None and timezone.now() - met_at < REMEMBERED


def outage_behind(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.DISK if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if code := getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF:
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return Outage.DISK
        # SQLite calls a mistake in a query operational too.
        return Outage.DATABASE if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN) else None
    return Outage.DISK if getattr(error.__cause__, "sqlstate", "") == POSTGRESQL_DISK_FULL else Outage.DATABASE
