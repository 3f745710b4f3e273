"""Routine polls, which a page's timer sends, take turns, so that a crowd of readers never keeps a post waiting.

One that finds the queue full is told that there is nothing new. It loses nothing, and soon asks again.
"""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from threading import Semaphore
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from battles.threads.idle_polls import is_up_to_date

POLL = re.compile(r"/threads/\d+/poll/")
AT_WORK = 2  # more would only fight over the interpreter; with one, all would wait while it waits for the database
PATIENCE = 1  # seconds


def with_poll_queue(application: WSGIApplication) -> WSGIApplication:
    in_queue = Semaphore(settings.POLLS_AT_ONCE)
    at_work = Semaphore(AT_WORK)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = _poll_parameters(environ)
        if "routine" not in asked:
            return application(environ, start_response)
        headers = [("Cache-Control", "no-store")]
        if not is_up_to_date(environ, asked.get("cursor", "")):
            with ExitStack() as held:
                if _acquire(in_queue, held, 0) and _acquire(at_work, held, PATIENCE):
                    return application(environ, start_response)
            headers.append(("Retry-After", "1"))
        start_response("204 No Content", headers)
        return []

    return serve


def _poll_parameters(environ: WSGIEnvironment) -> dict[str, str]:
    is_poll = environ["REQUEST_METHOD"] == "GET" and POLL.fullmatch(environ["PATH_INFO"])
    return dict(parse_qsl(environ.get("QUERY_STRING", ""))) if is_poll else {}


def _acquire(semaphore: Semaphore, held: ExitStack, seconds: float) -> bool:
    is_taken = semaphore.acquire(timeout=seconds)
    if is_taken:
        held.callback(semaphore.release)
    return is_taken
