"""Queries that are turned into SQL once. On the busiest pages, building a query costs several times its running.

This leans on the inside of Django's ORM. tests/battles/lib/test_prepared.py guards it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import ExpressionList, RawSQL

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")
Kind = type | int  # of an argument: its type, or the length of a list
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


class Blanks(ExpressionList):
    """Where a list goes."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self.get_source_expressions())


def prepared(build: Callable[Arguments, "models.QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    """`build` may only pass its positional arguments to lookups: ints, strings, times, and lists of ids for `in`.

    Keywords may shape it.
    """
    compile_for = _compiling(build)

    @wraps(build)
    def run(*arguments: Any, **shape: Any) -> list[Row]:
        kinds, values = _spread(arguments)
        if any(isinstance(value, int) and abs(value) > models.BigIntegerField.MAX_BIGINT for value in values):
            return []  # an address can hold any number
        connection = connections[DEFAULT_DB_ALIAS]
        queryset, compiler, sql, params = compile_for(connection.vendor, kinds, **shape)
        filled = _filled(params, values, connection)
        # Copies, since other threads are running the same query on connections of their own.
        compiler, ready = copy(compiler), object.__new__(type(queryset))
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        vars(ready).update(vars(queryset), _query=copy(queryset.query))
        ready.query.get_compiler = lambda *_, **__: compiler
        with _keeping_plans(connection):
            return list(ready._iterable_class(ready))

    return run


def prepared_subquery(build: Callable[Arguments, "models.QuerySet[Any, Any]"]) -> Callable[Arguments, RawSQL]:
    """As `prepared`, for use inside a query that is built afresh."""
    compile_for = _compiling(build)

    @wraps(build)
    def embed(*arguments: Any, **shape: Any) -> RawSQL:
        kinds, values = _spread(arguments)
        connection = connections[DEFAULT_DB_ALIAS]
        *_, sql, params = compile_for(connection.vendor, kinds, **shape)
        return RawSQL(sql, _filled(params, values, connection))

    return embed


@contextmanager
def _keeping_plans(connection: Any) -> Iterator[None]:
    """PostgreSQL takes longer to plan these than to run them. It can keep a plan only if the values are sent apart."""
    opened = connection.connection
    if connection.vendor != "postgresql" or opened is None:
        yield
        return
    usual = opened.cursor_factory
    opened.cursor_factory = connection.Database.Cursor
    try:
        yield
    finally:
        opened.cursor_factory = usual


def _compiling(build: Callable[..., "models.QuerySet[Any, Any]"]) -> Callable[..., tuple[Any, Any, str, Any]]:
    @lru_cache(maxsize=MOST_SHAPES)
    def compile_for(vendor: str, kinds: tuple[Kind, ...], **shape: Any) -> tuple[Any, Any, str, Any]:
        places = count()
        blanks = [_blank(kind, places) for kind in kinds]
        queryset = build(*blanks, **shape)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        vars(compiler)["get_converters"] = lambda _: converters
        return queryset, compiler, sql, params

    return compile_for


def _blank(kind: Kind, places: Iterator[int]) -> Blank | Blanks:
    if isinstance(kind, int):
        return Blanks(*(Blank(next(places), int) for _ in range(kind)))
    return Blank(next(places), kind)


def _spread(arguments: Sequence[Any]) -> tuple[tuple[Kind, ...], list[Any]]:
    """A list is filled up to a power of two with an id that no row has, so that a few shapes serve every length."""
    kinds: list[Kind] = []
    values = []
    for argument in arguments:
        if isinstance(argument, list):
            length = 2 ** len(argument).bit_length()
            kinds.append(length)
            values += argument + [0] * (length - len(argument))
        else:
            kinds.append(next(kind for kind in FIELDS if isinstance(argument, kind)))
            values.append(argument)
    return tuple(kinds), values


def _filled(params: Sequence[Any], values: Sequence[Any], connection: Any) -> list[Any]:
    return [
        param.output_field.get_db_prep_value(values[param.place], connection) if isinstance(param, Blank) else param
        for param in params
    ]
