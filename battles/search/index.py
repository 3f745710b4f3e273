"""The full-text index of posts. Python finds the words; FTS5 on SQLite, or GIN on PostgreSQL, only looks them up.

It is checked after every `migrate`, and not made once in a migration, because SQLite alters a table by rebuilding it
without its triggers.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q
from django.db.models.expressions import RawSQL

from battles.models import Post
from battles.search import names
from battles.search.models import PostWords
from battles.search.terms import Term
from battles.search.words import spaced

BATCH = 500


class Index(NamedTuple):
    name: str
    table: str
    words: str  # the path to them from a post

    @property
    def triggers(self) -> dict[str, str]:
        add = f"INSERT INTO {self.name} (rowid, words) VALUES (new.post_id, new.words);"
        remove = f"INSERT INTO {self.name} ({self.name}, rowid, words) VALUES ('delete', old.post_id, old.words);"
        return {
            f"{self.name}_insert": f"AFTER INSERT ON {self.table} BEGIN {add} END",
            f"{self.name}_delete": f"AFTER DELETE ON {self.table} BEGIN {remove} END",
            f"{self.name}_update": f"AFTER UPDATE ON {self.table} BEGIN {remove} {add} END",
        }


STORIES = Index("search_index", "search_postwords", "indexed__words")
REPORTS = Index("search_index_reports", "search_reportwords", "reported__words")


def add(posts: Iterable[Post]) -> None:
    """For posts that are not in the index. `bulk_create` sends no signal, so its caller calls this."""
    rows = [PostWords(post_id=post.pk, words=spaced(post.text)) for post in posts if post.text]
    PostWords.objects.bulk_create(rows)


def follow_post(instance: Post, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields is not None and "text" not in update_fields:
        return
    if not created:
        PostWords.objects.filter(post=instance).delete()
    add([instance])


def matching(index: Index, terms: Sequence[Term]) -> Q:
    """The posts that match, whoever may read them. At least one term must be wanted."""
    found = Q(pk__in=_with_every_word(index, [term for term in terms if not term.is_unwanted]))
    for term in terms:
        # PostgreSQL forgets where the words of a long post stand, so no index is asked about their order.
        phrase = Q(**{f"{index.words}__contains": term.spaced})
        if term.is_unwanted:
            found &= ~phrase
        elif len(term.words) > 1:
            found &= phrase
    return found


def _with_every_word(index: Index, terms: Sequence[Term]) -> RawSQL:
    """A word holds no quote mark, or other punctuation."""
    whole = [word for term in terms for word in (term.words[:-1] if term.is_prefix else term.words)]
    begun = [term.words[-1] for term in terms if term.is_prefix]
    if connection.vendor == "sqlite":
        query = " ".join([*(f'"{word}"' for word in whole), *(f'"{word}"*' for word in begun)])
        return RawSQL(f"SELECT rowid FROM {index.name} WHERE {index.name} MATCH %s", [query])
    query = " & ".join([*(f"'{word}'" for word in whole), *(f"'{word}':*" for word in begun)])
    return RawSQL(f"SELECT post_id FROM {index.table} WHERE lexemes @@ %s::tsquery", [query])


def install(**_: Any) -> None:
    tables = connection.introspection.table_names()
    with transaction.atomic(), connection.cursor() as cursor:
        for index in (STORIES, REPORTS):
            if index.table in tables:
                (_install_fts5 if connection.vendor == "sqlite" else _install_gin)(index, cursor)
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # a backup is being restored, into the tables of its own day
    missing = Post.objects.filter(indexed=None).exclude(text="").only("text").order_by("pk")
    last = 0
    while batch := list(missing.filter(pk__gt=last)[:BATCH]):
        add(batch)
        last = batch[-1].pk
    names.fill_in()


def _install_fts5(index: Index, cursor: CursorWrapper) -> None:
    cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = %s", [index.table])
    if index.triggers.keys() <= {name for (name,) in cursor.fetchall()}:
        return
    cursor.execute(
        f"CREATE VIRTUAL TABLE IF NOT EXISTS {index.name} USING fts5"
        f"(words, content = {index.table}, content_rowid = post_id, tokenize = ascii, detail = none)"
    )
    for name, trigger in index.triggers.items():
        cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {trigger}")
    cursor.execute(f"INSERT INTO {index.name} ({index.name}) VALUES ('rebuild')")


def _install_gin(index: Index, cursor: CursorWrapper) -> None:
    cursor.execute("SELECT to_regclass(%s)", [index.name])
    if cursor.fetchall()[0][0]:
        return
    cursor.execute(
        f"ALTER TABLE {index.table} ADD COLUMN IF NOT EXISTS lexemes tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(string_to_array(btrim(words), ' '))) STORED"
    )
    cursor.execute(f"CREATE INDEX {index.name} ON {index.table} USING gin (lexemes)")
