"""After a restore, players may have seen the rolls that come next. A salt makes them fresh (C9)."""

import secrets

from battles.engine.events import Event, Weight
from battles.models import Action, Battle, Phase
from battles.referee.locked_battle import LockedBattle

NEWS = "The site was restored from a backup, and any later posts were lost. The dice from here on are fresh"


def ask_of_all() -> None:
    """Each battle is salted as it is next entered, and beat enters them all."""
    Battle.objects.exclude(phase=Phase.ARCHIVED).update(needs_salt=True, due_at=0)


def add_salt(locked: LockedBattle) -> None:
    salt = secrets.token_hex(32)
    locked.append_note(Action.Kind.RESTORE, Event("C9", NEWS, Weight.NOTABLE), detail={"salt": salt})
    locked.battle.salt = salt
    locked.battle.needs_salt = False
