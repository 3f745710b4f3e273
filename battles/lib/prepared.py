"""Queries that are turned into SQL once. On the busiest pages, building a query costs several times its running.

This leans on the inside of Django's ORM, and nothing else here does. tests/battles/lib/test_prepared.py guards it.
"""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")
MOST_SHAPES = 64  # of one query, whose page can be one
FIELDS: dict[type, models.Field[Any, Any]] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    datetime: models.DateTimeField(),
}


class Blank(models.Expression):
    """Where an argument goes."""

    def __init__(self, place: int, kind: type) -> None:
        super().__init__(FIELDS[kind])
        self.place = place

    def as_sql(self, *_: Any, **__: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[Arguments, "models.QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    """`build` may only pass its positional arguments (ints, strings, times) to lookups. Keywords may shape it."""

    @lru_cache(maxsize=MOST_SHAPES)
    def compile_for(vendor: str, kinds: tuple[type, ...], **shape: Any) -> tuple[Any, Any, str, Any]:
        blanks: Any = [Blank(place, kind) for place, kind in enumerate(kinds)]
        queryset = build(*blanks, **shape)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        vars(compiler)["get_converters"] = lambda _: converters
        return queryset, compiler, sql, params

    @wraps(build)
    def run(*values: Any, **shape: Any) -> list[Row]:
        if any(isinstance(value, int) and abs(value) > models.BigIntegerField.MAX_BIGINT for value in values):
            return []  # an address can hold any number
        connection = connections[DEFAULT_DB_ALIAS]
        kinds = tuple(next(kind for kind in FIELDS if isinstance(value, kind)) for value in values)
        queryset, compiler, sql, params = compile_for(connection.vendor, kinds, **shape)

        filled = [
            param.output_field.get_db_prep_value(values[param.place], connection) if isinstance(param, Blank) else param
            for param in params
        ]
        # Copies, since other threads are running the same query on connections of their own.
        compiler, ready = copy(compiler), object.__new__(type(queryset))
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        vars(ready).update(vars(queryset), _query=copy(queryset.query))
        ready.query.get_compiler = lambda *_, **__: compiler
        return list(ready._iterable_class(ready))

    return run
