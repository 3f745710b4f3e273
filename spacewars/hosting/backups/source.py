"""Which database a backup is of. After a move, a command with the old settings would find a site that is stale."""

from django.conf import settings
from django.db import connection

from spacewars.hosting.data import replacing

NOTE = "database-in-use"


def this_database() -> str:
    """It holds no password."""
    found = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"SQLite {found['NAME']}"
    return f"PostgreSQL {found['HOST'] or 'localhost'}:{found['PORT'] or 5432}/{found['NAME']}"


def note_in_use() -> None:
    if last_in_use() != this_database():
        with replacing(settings.DATA / NOTE) as file:
            file.write(this_database().encode())


def last_in_use() -> str:
    """The database on which this data folder's site last started, or was restored."""
    path = settings.DATA / NOTE
    return path.read_text() if path.exists() else ""
