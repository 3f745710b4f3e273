"""How each side's strength rose and fell, as one viewer may know it. Rewound posts do not count."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.games import Strength
from battles.models import Battle, Snapshot
from battles.visibility.access import Viewer
from battles.visibility.replay import turning_posts

MOST_SAMPLES = 60


@dataclass(frozen=True)
class Sample:
    key: str
    number: int
    units: Sequence[Strength]

    def total(self, side: str) -> int:
        return sum(unit.points for unit in self.units if unit.side == side and unit.fighting)


@dataclass(frozen=True)
class StrengthHistory:
    samples: list[Sample]
    is_complete: bool  # no state was passed over

    @property
    def units(self) -> list[tuple[str, Strength]]:
        """Each unit as it is last known, with the side that it was first seen on."""
        brought = {unit.unit: unit.side for sample in reversed(self.samples) for unit in sample.units}
        return [(brought[unit.unit], unit) for unit in self.samples[-1].units] if self.samples else []


def strength_history(viewer: Viewer, battle: Battle) -> StrengthHistory:
    """A long battle is sampled evenly, from its first state to its last."""
    standing = turning_posts(viewer).filter(struck=False).values_list("action_id", "key", "number", "action__events")
    # A story can come with sealed orders. If it counted as a step, the chart would say that it had.
    posts = [
        (action_id, key, number)
        for action_id, key, number, events in standing.iterator()
        if any(viewer.knowledge.admits(event.get("audience")) for event in events)
    ]
    last = len(posts) - 1
    picks = range(len(posts)) if last < MOST_SAMPLES else [n * last // (MOST_SAMPLES - 1) for n in range(MOST_SAMPLES)]
    chosen = [posts[pick] for pick in picks]
    snapshots = Snapshot.objects.in_bulk([action_id for action_id, _, _ in chosen])
    samples = []
    for action_id, key, number in chosen:
        view = battle.rules.view(snapshots[action_id].load_state(battle), viewer.knowledge)
        samples.append(Sample(key, number, battle.game.strength(view)))
    return StrengthHistory(samples, len(chosen) == len(posts))
