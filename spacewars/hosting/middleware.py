"""The first thing that a request meets."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from spacewars.hosting import health
from spacewars.hosting.bodies import MOST_BYTES

Handler = Callable[[HttpRequest], HttpResponse]
SLOW_SECONDS = 5
TOO_LARGE = "Nothing was sent: a file can be 50 MB at most. Go back, and choose a smaller file."
logger = logging.getLogger("spacewars.requests")


def front_door(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in health.PATHS:
            # A monitor calls by any name, over plain HTTP, and has no session.
            response = health.report(request)
            vars(response)["_has_been_logged"] = True  # Django would log each 503 as an error of its own
            return response
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and (len(length) > 18 or int(length) > MOST_BYTES):
            return HttpResponse(TOO_LARGE, "text/plain; charset=utf-8", 413)
        if settings.SECURE_SSL_REDIRECT:
            # Or a proxy that does not say would be redirected for ever.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        began = time.monotonic()
        answer = get_response(request)
        took = time.monotonic() - began
        is_idle_poll = answer.status_code == 204 and request.method == "GET"
        usual = logging.DEBUG if is_idle_poll else logging.INFO
        level = logging.WARNING if took > SLOW_SECONDS else usual
        line = request.method, request.path, answer.status_code, 1000 * took
        logger.log(level, "%s %s %s %.0f ms", *line, extra={"request": request})
        return answer

    return middleware
