"""granian ends a thread that is idle. Django would leave its connection open until the garbage is next collected."""

import threading
import weakref
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

_of_thread = threading.local()


class _Keepsake:
    """It goes as its thread ends, or as the thread's next connection is made."""


def close_with_thread(connection: BaseDatabaseWrapper, **_: Any) -> None:
    keepsake = _Keepsake()
    closing = weakref.finalize(keepsake, connection.connection.close)
    closing.atexit = False
    setattr(_of_thread, f"connection_{id(connection)}", keepsake)
