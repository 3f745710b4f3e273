"""Checking a draft that may have a bad line."""

from collections.abc import Callable
from typing import TypeVar

from battles.engine.errors import Refusal
from battles.engine.orders import split_lines

Rehearsal = TypeVar("Rehearsal")


def as_far_as_legal(rehearse: Callable[[str], Rehearsal], text: str) -> tuple[Rehearsal, Refusal | None]:
    """The lines before the first that is refused, and that refusal. It is raised if even an empty draft is refused."""
    first: Refusal | None = None
    while True:
        try:
            return rehearse(text), first
        except Refusal as refusal:
            first = first or refusal
            if not text:
                raise first from None
            text = "\n".join(split_lines(text)[: (refusal.line or 1) - 1])
