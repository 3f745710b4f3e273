"""Reading settings from the environment. A fault names its variable, and never repeats an address's password."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} should be a whole number, not {text!r}")
    return int(text)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    text = os.environ.get(name, "").strip().lower() or choices[0]
    if text not in choices:
        raise ImproperlyConfigured(f"{name} is {', '.join(choices[:-1])} or {choices[-1]}, not {text!r}")
    return text


def database(folder: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "spacewars.sqlite3"}
    if url := os.environ.get("DATABASE_URL", "").strip():
        try:
            found = dict(dj_database_url.parse(url))
        except ValueError:
            found = {"ENGINE": ""}
    if found["ENGINE"].endswith(".sqlite3"):
        # IMMEDIATE takes the write lock at the start of a transaction, so concurrent posts queue rather than fail.
        found["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
    elif found["ENGINE"].endswith(".postgresql"):
        # Django turns prepared statements off, and battles/lib/prepared.py needs them.
        found["OPTIONS"] = {"connect_timeout": 5, "prepare_threshold": 2, **found.get("OPTIONS", {})}
        found["CONN_HEALTH_CHECKS"] = True
    else:
        example = "postgres://user:password@host/name, with any punctuation in the password percent-encoded"
        raise ImproperlyConfigured(f"DATABASE_URL should look like {example}")
    # Each thread keeps its connection. A pool would make requests wait while PostgreSQL is down, and after it is back.
    return found | {"CONN_MAX_AGE": None}


def broker() -> str:
    if not (url := os.environ.get("REDIS_URL", "").strip()):
        return "memory://localhost/"
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0:
            return url
    raise ImproperlyConfigured("REDIS_URL should look like redis://host:6379/0")


def broker_tls(url: str) -> dict[str, Any]:
    """Celery checks no certificate unless it is told to. As for redis-py, the address can say otherwise."""
    options = {name: value for name, value in parse_qsl(urlsplit(url).query) if name.startswith("ssl_")}
    return {"ssl_cert_reqs": "required", "ssl_check_hostname": True} | options
