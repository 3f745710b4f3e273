"""Telling a battle whose rules have failed from a failure of the whole site."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error
from django.http import Http404


class BrokenBattleError(Exception):
    def __init__(self, battle_id: int) -> None:
        super().__init__(f"The rules failed in battle {battle_id}")
        self.battle_id = battle_id


@contextmanager
def watching(battle_id: int) -> Iterator[None]:
    """Around work that would fail in the same way each time that it was tried."""
    try:
        yield
    except (BrokenBattleError, Error, Http404, MemoryError, OSError):
        raise
    except Exception as error:
        raise BrokenBattleError(battle_id) from error
