"""Bringing the database up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from spacewars.hosting.backups import rotation, source
from spacewars.hosting.backups.file import BackupError

MIGRATING = 0x5ACE_3A25  # any number that no other program would choose for a lock in this database


def migrate(back_up: bool = True) -> None:
    """One process at a time."""
    with FileLock(settings.DATA / "migrate.lock"), _keeping_counters() if connection.vendor == "sqlite" else _alone():
        if back_up:
            _back_up_if_due()
        call_command("migrate", verbosity=0, interactive=False)
        source.note_in_use()


def _back_up_if_due() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if not applied or not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    try:
        rotation.make_before_migration(len(applied))
    except (BackupError, OSError) as error:
        remedy = "Mend that, or back up elsewhere and start once with SPACEWARS_BACKUPS=0"
        raise BackupError(f"the database was not migrated, for want of a backup: {error}. {remedy}") from None


@contextmanager
def _alone() -> Iterator[None]:
    """The web servers on one PostgreSQL may have no folder in common."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
    try:
        yield
    finally:
        connection.close()  # which lets go of the lock


@contextmanager
def _keeping_counters() -> Iterator[None]:
    """SQLite alters a table by copying it, and would then give the ids of its last deleted rows out again."""
    with connection.cursor() as cursor:
        is_new = not connection.introspection.table_names(cursor)
        counters = [] if is_new else list(cursor.execute("SELECT seq, name, seq FROM sqlite_sequence"))
    yield
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE sqlite_sequence SET seq = %s WHERE name = %s AND seq < %s", counters)
