"""Nearly every poll finds nothing, and asks just what the last one did. Those are answered before all else.

Only the poll's own view decides that a tab is up to date. Its word holds for a minute, or until the thread changes.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from django.conf import settings
from django.db import Error
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from battles.lib.prepared import prepared
from battles.models import Thread
from battles.threads.cursor import Cursor

Handler = Callable[[HttpRequest], HttpResponse]
Tab = tuple[str, int, str]


class UpToDate(NamedTuple):
    thread_id: int
    changed_at: datetime
    cursor: Cursor


tabs: TTLCache[Tab, UpToDate] = TTLCache(20_000, ttl=60)
_lock = Lock()


def note_up_to_date(request: HttpRequest, thread: Thread, cursor: Cursor) -> None:
    with _lock:
        tabs[_tab(request, str(cursor))] = UpToDate(thread.pk, thread.changed_at, cursor)


def answer_early(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and request.path.endswith("/poll/") and _is_up_to_date(request):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_up_to_date(request: HttpRequest) -> bool:
    tab = _tab(request, request.GET.get("cursor", ""))
    with _lock:
        noted = tabs.get(tab)
    with suppress(Error):  # the view will meet the same fault, and knows what to say
        return noted is not None and not noted.cursor.is_stale and _changed_at(noted.thread_id) == [noted.changed_at]
    return False


def _tab(request: HttpRequest, cursor: str) -> Tab:
    return request.path, hash(request.COOKIES.get(settings.SESSION_COOKIE_NAME)), cursor


@prepared
def _changed_at(thread_id: int) -> QuerySet[Thread, datetime]:
    return Thread.objects.filter(pk=thread_id).values_list("changed_at", flat=True)
