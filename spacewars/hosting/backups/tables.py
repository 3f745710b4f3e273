"""A table as some migrations left it, read and written with no model's own code in between."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection, models
from django.db.migrations.state import ProjectState
from django.db.models.functions import Cast

from spacewars.hosting.backups.file import Heading, Row

BATCH = 100  # rows, of which each may be a picture


class DatabaseTable:
    """JSON travels as its text, which alone tells null from NULL."""

    def __init__(self, model: type[models.Model]) -> None:
        self.rows, self.name = model._base_manager, model._meta.db_table
        fields = model._meta.local_concrete_fields
        self.fields: dict[str, Any] = {str(field.column): field for field in fields if not field.generated}
        self.counter = next((name for name, field in self.fields.items() if isinstance(field, models.AutoField)), None)

    def heading(self) -> Heading:
        return Heading(self.name, list(self.fields), self._last_id())

    def read(self) -> Iterator[Row]:
        columns = [
            Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self.fields.values()
        ]
        return map(list, self.rows.order_by("pk").values_list(*columns).iterator(BATCH))

    def insert(self, columns: Sequence[str], rows: Sequence[Row]) -> None:
        quote, fields = connection.ops.quote_name, [self.fields[column] for column in columns]
        names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
        values = [[_stored(field, value) for field, value in zip(fields, row, strict=True)] for row in rows]
        with connection.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {quote(self.name)} ({names}) VALUES ({places})", values)

    def count_on_from(self, last_id: int | None) -> None:
        """Or a newcomer would get a deleted account's id, and with it the links to that account."""
        if not last_id:
            return
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [self.name, last_id])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*self._sequence(), last_id])

    def _last_id(self) -> int | None:
        if self.counter is None:
            return None
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            else:
                cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", self._sequence())
            counted: int | None = cursor.fetchone()[0]
        highest: int = self.rows.aggregate(highest=models.Max("pk", default=0))["highest"]
        return max(counted or 0, highest)

    def _sequence(self) -> list[Any]:
        return [connection.ops.quote_name(self.name), self.counter]


def tables_at(state: ProjectState) -> dict[str, DatabaseTable]:
    found = state.apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: DatabaseTable(model) for model in found if model._meta.managed and not model._meta.proxy
    }


def _stored(field: Any, value: Any) -> Any:
    if value is None or isinstance(field, models.JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
