"""Reading the whole site as it stood at one moment, while players go on posting."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from spacewars.hosting.backups.file import FORMAT, BackupError, Header, Heading, Row, write
from spacewars.hosting.backups.source import this_database
from spacewars.hosting.backups.tables import tables_at


def save(file: IO[bytes]) -> None:
    with _one_moment():
        write(file, _records())


def _records() -> Iterator[Header | Heading | Row]:
    """The tables are those that the database has, so a backup can still be made between an upgrade and its start."""
    loader = MigrationLoader(connection)
    applied = _applied()
    if not applied:
        raise BackupError("there is no site here. Are SPACEWARS_DATA and DATABASE_URL as the site has them?")
    if unknown := [key for key in applied if key not in loader.disk_migrations]:
        raise BackupError(f"a newer Space Wars has migrated this database ({'.'.join(unknown[0])}). Back up with that")
    yield Header(FORMAT, version("spacewars"), timezone.now(), settings.SECRET_KEY, applied, this_database())
    for table in tables_at(loader.project_state([key for key in applied if key in loader.graph.nodes])).values():
        yield table.heading()
        yield from table.read()


def _applied() -> list[tuple[str, str]]:
    """In the order in which they were."""
    recorder = MigrationRecorder(connection)
    return list(recorder.migration_qs.order_by("pk").values_list("app", "name")) if recorder.has_table() else []


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
