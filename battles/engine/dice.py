"""Dice that can be checked: every roll follows from the battle's secret."""

import hashlib
import hmac
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from msgspec import Struct

SPAN = 2**256


class Roll(Struct, frozen=True, array_like=True):
    """A die as the log keeps it: all that is needed to check it."""

    purpose: str
    roller: str
    index: int
    sides: int
    value: int


def commitment(secret: bytes) -> str:
    """What is shown from the start, so that the secret cannot be changed afterwards."""
    return hashlib.sha256(secret).hexdigest()


def salted(secret: bytes, salt: str) -> bytes:
    """What stands for the secret after a restore."""
    return hmac.digest(secret, salt.encode(), "sha256") if salt else secret


def derive(secret: bytes, number: int, purpose: str, roller: str, index: int, sides: int) -> int:
    """The roll itself. docs/architecture.md gives the recipe, which can never change."""
    # Digests in the uneven tail are thrown away: keeping them would favour the low faces.
    fair = SPAN - SPAN % sides
    messages = (json.dumps([number, purpose, roller, index, attempt], separators=(",", ":")) for attempt in count())
    digests = (int.from_bytes(hmac.digest(secret, message.encode(), "sha256")) for message in messages)
    return next(digest for digest in digests if digest < fair) % sides + 1


class Dice:
    """The dice of one Action. A battle file may script them by purpose; the last scripted value repeats."""

    def __init__(self, secret: bytes, number: int, script: Mapping[str, Sequence[int]] | None = None) -> None:
        self._secret = secret
        self._number = number
        self._script = script or {}
        self._by_roller: Counter[tuple[str, str]] = Counter()
        self._by_purpose: Counter[str] = Counter()
        self.log: list[Roll] = []

    def roll(self, purpose: str, roller: str, sides: int) -> int:
        index = self._by_roller[purpose, roller]
        if values := self._script.get(purpose):
            # Some dice shrink as the battle goes on, and a repeating value has to fit them still.
            value = min(values[min(self._by_purpose[purpose], len(values) - 1)], sides)
        else:
            value = derive(self._secret, self._number, purpose, roller, index, sides)
        self._by_roller[purpose, roller] += 1
        self._by_purpose[purpose] += 1
        self.log.append(Roll(purpose, roller, index, sides, value))
        return value
