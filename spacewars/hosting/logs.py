"""A log that is safe to paste into a bug report."""

import copy
import logging
import re

from django.conf import settings
from django.urls import Resolver404, resolve

from spacewars.hosting.outages import outage_behind

PASSWORD_IN_ADDRESS = re.compile(r"(://[^/\s:@]*:)[^/\s]+@")
SHORTEST_SECRET = 8  # hiding a shorter one would riddle the log, and so spell it out
BROKER_ERRORS = ("redis.", "kombu.", "celery.beat")  # by module, so that the web process need import none
HIDDEN = "***"


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} [{process}] {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        error = record.exc_info[1] if record.exc_info else None
        # An outage fails every request, and its cause says more than a thousand tracebacks would.
        if outage := outage_behind(error):
            record.exc_info = record.exc_text = None
        elif type(error).__module__.startswith(BROKER_ERRORS):
            record.msg, record.args = record.getMessage().partition("\n")[0], None
            record.exc_info = record.exc_text = None
        text = super().format(record)
        if outage:
            text += f" ({outage.value}: {str(error).partition(chr(10))[0]})"
        if path := getattr(getattr(record, "request", None), "path", None):
            # Django has escaped the path in its own messages.
            for spelling in (path, path.encode("unicode_escape").decode()):
                text = text.replace(spelling, without_keys(path))
        for secret in (
            settings.SECRET_KEY,
            settings.EMAIL_HOST_PASSWORD,
            settings.DATABASES["default"].get("PASSWORD"),
        ):
            if len(secret or "") >= SHORTEST_SECRET:
                text = text.replace(str(secret), HIDDEN)
        return PASSWORD_IN_ADDRESS.sub(rf"\1{HIDDEN}@", text)


def without_keys(path: str) -> str:
    """Invitations, resets and the like are opened by a key in their address. Only ids are left in."""
    try:
        match = resolve(path)
    except Resolver404:
        # It may be such an address, mistyped.
        return re.sub(r"[^/]{13,}|[^\w/.-]", HIDDEN, path)
    for part in sorted((value for value in (*match.args, *match.kwargs.values()) if isinstance(value, str)), key=len)[
        ::-1
    ]:
        if part:
            path = HIDDEN.join(path.rsplit(part, 1))
    return path
