"""A move in a running battle, and what must follow it at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from battles.engine.protocol import Seat, Step
from battles.forum.draft import ValidatedPost
from battles.models import Action, Phase, Post
from battles.referee.links import leaving
from battles.referee.locked_battle import REFEREE, LockedBattle


def append_move(
    locked: LockedBattle,
    kind: Action.Kind,
    step: Step[Any],
    validated: ValidatedPost = REFEREE,
    *,
    seats: Sequence[Seat] = (),
    orders: str = "",
    detail: Mapping[str, Any] | None = None,
) -> Post:
    """Nothing may come between an order and its unit's leaving for a linked battle."""
    post = locked.append(kind, step, validated, seats=seats, orders=orders, detail=detail)
    linked_rules = locked.battle.game.linked_rules
    if linked_rules and locked.battle.phase == Phase.RUNNING:
        leaving.send_off(locked, linked_rules)
    return post
