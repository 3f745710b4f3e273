"""Rebuilding the database as a backup's migrations left it, and filling it, in one transaction."""

from collections import deque
from collections.abc import Iterator
from typing import IO

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from battles.models import Campaign
from spacewars.hosting.backups.file import BackupError, Header, Heading, Row, read_body, read_header, too_new
from spacewars.hosting.backups.tables import BATCH, DatabaseTable, tables_at


def examine(file: IO[bytes]) -> Header:
    """All that can be known to be wrong without touching the database."""
    header = read_header(file)
    deque(read_body(file), maxlen=0)
    known = MigrationLoader(None).disk_migrations
    if unknown := [key for key in header.migrations if key not in known]:
        raise too_new(header, f", with the migration {'.'.join(unknown[0])}")
    return header


def site_has_data() -> bool:
    """A site that has only been started has none."""
    present = connection.introspection.table_names()
    return any(model._meta.db_table in present and model.objects.exists() for model in (get_user_model(), Campaign))


def load(file: IO[bytes], header: Header) -> None:
    """The caller migrates onward from there."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        tables = _make_tables(header)
        for heading, rows in _batches(file):
            _fill(tables, heading, rows)
        try:
            connection.check_constraints()
        except IntegrityError as error:
            raise BackupError(f"this backup has a row that refers to a missing one: {_first_line(error)}") from None


def _drop_tables() -> None:
    """An SQLite file is the site's alone. In PostgreSQL, someone else's tables are left be."""
    labels = {app.label for app in apps.get_app_configs()}
    labels |= {label for label, _ in MigrationRecorder(connection).applied_migrations()}
    ours = tuple(f"{label}_" for label in {"django", *labels})
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names(cursor):
            if connection.vendor == "sqlite":
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}")
            elif name == "cache" or name.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)} CASCADE")


def _make_tables(header: Header) -> dict[str, DatabaseTable]:
    executor = MigrationExecutor(connection)
    executor.recorder.ensure_schema()
    state = ProjectState(real_apps=executor.loader.unmigrated_apps)
    for migration in (executor.loader.disk_migrations[key] for key in header.migrations):
        if not migration.replaces:  # a squashed one is listed beside those that it stands for
            state = executor.apply_migration(state, migration)
            connection.check_constraints()  # PostgreSQL alters no table while checks on its new rows are put off
    state.clear_delayed_apps_cache()
    tables = tables_at(state)
    with connection.cursor() as cursor:
        for name in tables:  # the backup has its own copy of any row that a migration writes
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    return tables


def _batches(file: IO[bytes]) -> Iterator[tuple[Heading, list[Row]]]:
    """Each table with no rows, and then with a few at a time."""
    heading, rows = None, list[Row]()
    for record in read_body(file):
        if heading and rows and (isinstance(record, Heading) or len(rows) == BATCH):
            yield heading, rows
            rows = []
        if isinstance(record, Heading):
            heading = record
            yield heading, []
        else:
            rows.append(record)
    if heading and rows:
        yield heading, rows


def _fill(tables: dict[str, DatabaseTable], heading: Heading, rows: list[Row]) -> None:
    table = tables.get(heading.name)
    if table is None or set(heading.columns) != table.fields.keys():
        raise BackupError(f"this backup’s table {heading.name} is not as the migrations that it names would make it")
    try:
        if rows:
            table.insert(heading.columns, rows)
        else:
            table.count_on_from(heading.last_id)
    except (DataError, IntegrityError, ValidationError, ValueError) as error:
        raise BackupError(f"this database will not take a row of {heading.name}: {_first_line(error)}") from None


def _first_line(error: Exception) -> str:
    """The rest may quote the row."""
    return str(error).partition("\n")[0]
