"""What a JSON column can hold, on either database."""

import json
from typing import Any

import msgspec

from battles.engine.errors import FormatError

NUL = rb"\u0000"  # which PostgreSQL refuses


def require_storable(value: Any, place: str) -> None:
    """For what comes in a file, and cannot be tidied."""
    try:
        encoded = json.dumps(value, allow_nan=False).encode()
    except (TypeError, ValueError):
        raise FormatError(f"{place}: it holds a date, or a number with no value. Put it in quotes") from None
    if NUL in _unambiguous(encoded):
        raise FormatError(f"{place}: it holds a NUL character")


def encoded_without_nul(value: Any) -> bytes:
    return _unambiguous(msgspec.json.encode(value)).replace(NUL, b"")


def _unambiguous(encoded: bytes) -> bytes:
    """The same JSON, in which a backslash of the text cannot be taken for the start of an escape."""
    return encoded.replace(rb"\\", rb"\u005c")
