from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Model

LONGEST_BACK_OFF = 60  # minutes


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How one try at one destination went."""

    sent: Sequence[Model] = ()
    refused: Sequence[Model] = ()  # these will never go, though later ones may
    trouble: str = ""  # in our own words, for the owner: a library's could hold the address
    stop: bool = False  # nothing more may be sent there
    forget: bool = False  # the destination is no more
    wait: float = 0  # seconds
    whole_service: bool = False  # the trouble, or the wait, is also everyone else's


def back_off(failures: int) -> timedelta:
    return timedelta(minutes=min(2**failures, LONGEST_BACK_OFF))
