"""How far each user has read."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection
from django.db.models import F, OuterRef, Subquery

from battles.models import Post, ReadMark
from battles.models.threads import id_mark
from battles.visibility.access import Viewer
from battles.visibility.follows import unread_threads

# The ORM cannot put a condition on an upsert, and every reader of every post runs this one.
MARK_READ = """INSERT INTO battles_readmark (user_id, thread_id, place) VALUES (%s, %s, %s)
ON CONFLICT (user_id, thread_id) DO UPDATE SET place = excluded.place WHERE battles_readmark.place < excluded.place"""


def mark_read(viewer: Viewer, place: int) -> None:
    """The mark only moves forward."""
    if viewer.user_id is None or place <= (viewer.read_to or 0):
        return
    with _without_waiting_for_disk(), connection.cursor() as cursor:
        cursor.execute(MARK_READ, [viewer.user_id, viewer.thread.pk, place])


@contextmanager
def _without_waiting_for_disk() -> Iterator[None]:
    """That wait would hold SQLite's one lock. A power cut may lose the last few marks, and nothing else."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    (usual,) = connection.connection.execute("PRAGMA synchronous").fetchone()
    connection.connection.execute("PRAGMA synchronous=NORMAL")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA synchronous={usual}")


def mark_all_read(user_id: int, drawn_at: datetime) -> None:
    """In all that they follow. A post that came after the page was drawn has not been read."""
    seen = Post.objects.filter(thread=OuterRef("pk"), created_at__lte=drawn_at).order_by("-place").values("place")
    threads = unread_threads(user_id, id_mark(user_id)).annotate(seen_to=Subquery(seen[:1]))
    places = threads.filter(seen_to__gt=F("read_to")).values_list("pk", "seen_to")
    marks = [ReadMark(user_id=user_id, thread_id=thread_id, place=place) for thread_id, place in places]
    ReadMark.objects.bulk_create(
        marks, update_conflicts=True, update_fields=["place"], unique_fields=["user", "thread"]
    )
