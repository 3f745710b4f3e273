"""All that the after-action page tells one viewer."""

from dataclasses import dataclass
from datetime import datetime

from battles.models import Action, Battle
from battles.visibility import replay
from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle
from battles.visibility.luck import Luck, luck_in
from battles.visibility.posts import VisiblePost, visible_post
from battles.visibility.strength_history import StrengthHistory, strength_history


@dataclass(frozen=True, kw_only=True)
class Debrief:
    last: VisibleBattle
    began_at: datetime | None
    aftermath: VisiblePost | None
    strength_history: StrengthHistory
    luck: list[Luck]


def debrief(viewer: Viewer, battle: Battle) -> Debrief | None:
    """None until the fight has begun."""
    state = replay.last_state(viewer, battle)
    if state is None:
        return None
    last = replay.retold(viewer, battle, state)
    turning = replay.turning_posts(viewer)
    aftermath = turning.filter(action__kind=Action.Kind.AFTERMATH, struck=False).last()
    return Debrief(
        last=last,
        began_at=turning.values_list("created_at", flat=True).first(),
        aftermath=visible_post(viewer, aftermath) if aftermath else None,
        strength_history=strength_history(viewer, battle),
        luck=luck_in(viewer, battle, last),
    )
