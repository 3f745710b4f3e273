"""Something that a player sends to a GM, who approves it or sends it back: a map, or a ship's design."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, Model, QuerySet

from battles.engine.errors import Refusal
from battles.games import MOST_APPROVALS, Approval

Row = TypeVar("Row", bound=Model)


def for_dashboard(waiting: QuerySet[Any], noun: str, author: str, since: str) -> list[Approval]:
    """The longest wait first. `author` and `since` name the rows' fields."""
    rows = waiting.annotate(author_name=F(f"{author}__username"), waiting_since=F(since)).order_by(since, "pk")
    return [
        Approval(
            noun=noun,
            name=str(row),
            author=row.author_name or "a former player",
            since=row.waiting_since,
            url=row.get_absolute_url(),
        )
        for row in rows[:MOST_APPROVALS]
    ]


@contextmanager
def locked(saved: Row) -> Iterator[Row]:
    """As it is now."""
    with transaction.atomic():
        current = type(saved)._default_manager.select_for_update().filter(pk=saved.pk).first()
        if current is None:
            raise Refusal("", f"{saved} has just been deleted")
        yield current
        saved.refresh_from_db()


def require_seen(current: Model, version: object, seen: object) -> None:
    """A GM judges only what they have looked at."""
    if version != seen:
        raise Refusal("", f"{current} has been changed since you opened it. Look it over again")
