"""Forms can wait for the database's lock, each in a thread of the server. They must leave some threads for readers."""

from collections import Counter
from collections.abc import Callable
from threading import Lock
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from battles.web.budgeting import spender_of
from battles.web.htmx import HtmxRequest
from battles.web.refusals import not_now

MOST_OF_ONE_SENDER = 4


class CrowdingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.under_way: Counter[str] = Counter()
        self.lock = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            return self.get_response(request)
        finally:
            if sender := vars(request).get("sender"):
                with self.lock:
                    self.under_way -= Counter([sender])

    def process_view(self, request: HtmxRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.method != "POST":
            return None
        sender = request.headers.get("Authorization", "") if request.path.startswith("/api/") else ""
        sender = sender or spender_of(request)
        with self.lock:
            is_full = self.under_way.total() >= settings.FORMS_AT_ONCE
            if not is_full and self.under_way[sender] < MOST_OF_ONE_SENDER:
                self.under_way[sender] += 1
                vars(request)["sender"] = sender
                return None
        cause = "The site is busy" if is_full else f"You have {MOST_OF_ONE_SENDER} forms on their way already"
        return not_now(request, f"{cause}. Try again in a moment.", status=503 if is_full else 429)
