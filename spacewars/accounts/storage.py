"""About how much each account stores, in bytes, for the administrator."""

from typing import Any

from django.db.models import BigIntegerField, Expression, F, Func, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Coalesce

from battles.models import Character, Post, Revision
from battles.pictures.models import Picture
from spacewars.accounts.models import User


class Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))", **more)


def with_storage(users: QuerySet[User]) -> QuerySet[Any]:
    """A move that has no author, such as the computer's, counts for whoever opened its battle."""
    me = OuterRef("pk")
    words = Bytes("text") + Bytes("html")
    moves = Bytes(Cast("action__events", TextField())) + Coalesce(Bytes("action__snapshot__compressed"), 0)
    private = Coalesce(Bytes(Cast("private_lines", TextField())), 0)
    sheets = Bytes("biography") + Bytes("biography_html") + Bytes(Cast("details", TextField()))
    written, revised = Post.objects.filter(author=me), Revision.objects.filter(post__author=me)
    return users.annotate(
        post_count=_total(written, Func("pk", function="COUNT")),
        word_bytes=_sum(written, words + private)
        + _sum(revised, words)
        + _sum(Character.objects.filter(player=me), sheets),
        move_bytes=_sum(written, moves) + _sum(Post.objects.filter(thread__opener=me, author=None), words + moves),
        picture_bytes=_sum(Picture.objects.filter(owner=me), F("size")),
        stored_bytes=F("word_bytes") + F("move_bytes") + F("picture_bytes"),
    )


def _sum(rows: QuerySet[Any], each: Expression | F) -> Expression:
    return _total(rows, Func(each, function="SUM", output_field=BigIntegerField()))


def _total(rows: QuerySet[Any], total: Func) -> Expression:
    """With `Func` in place of an aggregate, Django adds no GROUP BY."""
    return Coalesce(Subquery(rows.order_by().values(total=total)), 0, output_field=BigIntegerField())
