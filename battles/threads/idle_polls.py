"""Nearly every poll finds nothing, and asks just what the last one did. One query answers for all of those.

Only the poll's own view decides that a tab is up to date. Its word holds for ten minutes, or until the thread changes.
"""

from contextlib import suppress
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

from cachetools import TTLCache
from cachetools.func import ttl_cache
from django.db import Error
from django.db.models import QuerySet
from django.http import HttpRequest

from battles.lib.prepared import prepared
from battles.models import Thread
from battles.threads.cursor import Cursor

Tab = tuple[str, int, str]


class UpToDate(NamedTuple):
    thread_id: int
    changed_at: datetime
    cursor: Cursor


tabs: TTLCache[Tab, UpToDate] = TTLCache(20_000, ttl=600)
watched: TTLCache[int, None] = TTLCache(4_000, ttl=10)  # the threads that are being polled
_lock = Lock()


def note_up_to_date(request: HttpRequest, thread: Thread, cursor: Cursor) -> None:
    with _lock:
        tabs[_tab(request.META, str(cursor))] = UpToDate(thread.pk, thread.changed_at, cursor)
        watched[thread.pk] = None


def is_up_to_date(environ: WSGIEnvironment, cursor: str) -> bool:
    with _lock:
        noted = tabs.get(_tab(environ, cursor))
        if noted is None or noted.cursor.is_stale:
            return False
        watched[noted.thread_id] = None
    with suppress(Error):  # the view will meet the same fault, and knows what to say
        return last_changes().get(noted.thread_id) == noted.changed_at
    return False


@ttl_cache(maxsize=1, ttl=0.25)
def last_changes() -> dict[int, datetime]:
    with _lock:
        thread_ids = list(watched)
    return dict(_changed_at(thread_ids))


def _tab(environ: WSGIEnvironment, cursor: str) -> Tab:
    return environ["PATH_INFO"], hash(environ.get("HTTP_COOKIE")), cursor


@prepared
def _changed_at(thread_ids: list[int]) -> QuerySet[Thread, Any]:
    return Thread.objects.filter(pk__in=thread_ids).values_list("pk", "changed_at")
