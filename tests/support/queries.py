from contextlib import contextmanager

from django.db import connection


@contextmanager
def sql_run():
    """Django's own log has no text for a statement that PostgreSQL has prepared."""
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield statements
