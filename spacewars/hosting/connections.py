"""granian ends a thread that is idle. Django would leave its connection open until the garbage is next collected.

Nothing is closed by the thread that is ending: SQLite calls back into Python as it closes, and would crash it.
"""

import threading
import weakref
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


class _Keepsake:
    """It goes as its thread ends."""


_of_thread = threading.local()
_opened: list[tuple[weakref.ref[_Keepsake], Any]] = []
_lock = threading.Lock()


def close_abandoned(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """As each connection is made, so that there are never more than there are threads."""
    keepsake = _Keepsake()
    setattr(_of_thread, f"connection_{id(connection)}", keepsake)
    with _lock:
        abandoned = [entry for entry in _opened if entry[0]() is None]
        _opened[:] = [entry for entry in _opened if entry not in abandoned]
        _opened.append((weakref.ref(keepsake), connection.connection))
    for _keepsake, opened in abandoned:
        opened.close()
