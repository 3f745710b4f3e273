"""How far each user has read."""

from datetime import datetime

from django.db.models import F, OuterRef, Subquery

from battles.models import Post, ReadMark
from battles.models.threads import id_mark
from battles.visibility.access import Viewer
from battles.visibility.follows import unread_threads


def mark_read(viewer: Viewer, place: int) -> None:
    """The mark only moves forward."""
    if viewer.user_id is None or place <= (viewer.read_to or 0):
        return
    if viewer.read_to is None:
        first = ReadMark(user_id=viewer.user_id, thread=viewer.thread, place=place)
        ReadMark.objects.bulk_create([first], ignore_conflicts=True)
    else:
        ReadMark.objects.filter(user_id=viewer.user_id, thread=viewer.thread, place__lt=place).update(place=place)


def mark_all_read(user_id: int, drawn_at: datetime) -> None:
    """In all that they follow. A post that came after the page was drawn has not been read."""
    seen = Post.objects.filter(thread=OuterRef("pk"), created_at__lte=drawn_at).order_by("-place").values("place")
    threads = unread_threads(user_id, id_mark(user_id)).annotate(seen_to=Subquery(seen[:1]))
    places = threads.filter(seen_to__gt=F("read_to")).values_list("pk", "seen_to")
    marks = [ReadMark(user_id=user_id, thread_id=thread_id, place=place) for thread_id, place in places]
    ReadMark.objects.bulk_create(
        marks, update_conflicts=True, update_fields=["place"], unique_fields=["user", "thread"]
    )
