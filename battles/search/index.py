"""The full-text index of posts. Python finds the words; FTS5 on SQLite, or GIN on PostgreSQL, only looks them up.

It is checked after every `migrate`, and not made once in a migration, because SQLite alters a table by rebuilding it
without its triggers.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Q
from django.db.models.expressions import RawSQL

from battles.models import Post
from battles.search.models import PostWords
from battles.search.terms import Term
from battles.search.words import words_of

BATCH = 500
ADD = "INSERT INTO search_index (rowid, words) VALUES (new.post_id, new.words);"
REMOVE = "INSERT INTO search_index (search_index, rowid, words) VALUES ('delete', old.post_id, old.words);"
TRIGGERS = {
    "search_index_insert": f"AFTER INSERT ON search_postwords BEGIN {ADD} END",
    "search_index_delete": f"AFTER DELETE ON search_postwords BEGIN {REMOVE} END",
    "search_index_update": f"AFTER UPDATE ON search_postwords BEGIN {REMOVE} {ADD} END",
}


def add(posts: Iterable[Post]) -> None:
    """For posts that are not in the index. `bulk_create` sends no signal, so its caller calls this."""
    rows = [PostWords(post_id=post.pk, words=f" {' '.join(words_of(post.text))} ") for post in posts if post.text]
    PostWords.objects.bulk_create(rows)


def follow_post(instance: Post, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields is not None and "text" not in update_fields:
        return
    if not created:
        PostWords.objects.filter(post=instance).delete()
    add([instance])


def matching(terms: Sequence[Term]) -> Q:
    """The posts that match, whoever may read them. At least one term must be wanted."""
    found = Q(pk__in=_with_every_word([term for term in terms if not term.is_unwanted]))
    for term in terms:
        # PostgreSQL forgets where the words of a long post stand, so no index is asked about their order.
        phrase = Q(indexed__words__contains=f" {term.phrase}" if term.is_prefix else f" {term.phrase} ")
        if term.is_unwanted:
            found &= ~phrase
        elif len(term.words) > 1:
            found &= phrase
    return found


def _with_every_word(terms: Sequence[Term]) -> RawSQL:
    """A word holds no quote mark, or other punctuation."""
    whole = [word for term in terms for word in (term.words[:-1] if term.is_prefix else term.words)]
    begun = [term.words[-1] for term in terms if term.is_prefix]
    if connection.vendor == "sqlite":
        query = " ".join([*(f'"{word}"' for word in whole), *(f'"{word}"*' for word in begun)])
        return RawSQL("SELECT rowid FROM search_index WHERE search_index MATCH %s", [query])
    query = " & ".join([*(f"'{word}'" for word in whole), *(f"'{word}':*" for word in begun)])
    return RawSQL("SELECT post_id FROM search_postwords WHERE lexemes @@ %s::tsquery", [query])


def install(**_: Any) -> None:
    if PostWords._meta.db_table not in connection.introspection.table_names():
        return
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            _install_fts5(cursor)
        else:
            _install_gin(cursor)
    missing = Post.objects.filter(indexed=None).exclude(text="").only("text").order_by("pk")
    last = 0
    while batch := list(missing.filter(pk__gt=last)[:BATCH]):
        add(batch)
        last = batch[-1].pk


def _install_fts5(cursor: CursorWrapper) -> None:
    cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'search_postwords'")
    if TRIGGERS.keys() <= {name for (name,) in cursor.fetchall()}:
        return
    cursor.execute(
        "CREATE VIRTUAL TABLE IF NOT EXISTS search_index USING fts5"
        "(words, content = search_postwords, content_rowid = post_id, tokenize = ascii, detail = none)"
    )
    for name, trigger in TRIGGERS.items():
        cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {trigger}")
    cursor.execute("INSERT INTO search_index (search_index) VALUES ('rebuild')")


def _install_gin(cursor: CursorWrapper) -> None:
    cursor.execute("SELECT to_regclass('search_index')")
    if cursor.fetchall()[0][0]:
        return
    cursor.execute(
        "ALTER TABLE search_postwords ADD COLUMN IF NOT EXISTS lexemes tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(string_to_array(btrim(words), ' '))) STORED"
    )
    cursor.execute("CREATE INDEX search_index ON search_postwords USING gin (lexemes)")
