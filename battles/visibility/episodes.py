"""An episode, read from start to end: its scenes in order, with each battle where its scene broke off for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from battles.lib.prepared import prepared
from battles.models import Episode, Thread
from battles.models.threads import id_mark
from battles.visibility.access import Viewer, threads_for, viewer_in

POSTS_A_PAGE = 40
MOST_THREADS = 200


@dataclass(frozen=True)
class Stretch:
    """Of one thread's numbered posts."""

    viewer: Viewer
    numbers: range


def viewers_of(user_id: int | None, episode: Episode) -> list[Viewer]:
    return [viewer_in(user_id, thread) for thread in _threads(user_id or 0, id_mark(user_id or 0), episode.pk)]


@prepared
def _threads(user_id: int, mark: str, episode_id: int) -> QuerySet[Thread]:
    threads = threads_for(user_id, mark).filter(episode_id=episode_id).defer("battle__state", "battle__setup")
    return threads.order_by("pk")[:MOST_THREADS]


def stretches(viewers: Sequence[Viewer]) -> Iterator[Stretch]:
    present = {viewer.thread.pk for viewer in viewers}
    for viewer in viewers:
        if viewer.thread.scene_id in present:
            continue
        first = 1
        for battle in viewers:
            if battle.thread.scene_id == viewer.thread.pk:
                yield Stretch(viewer, range(first, battle.thread.scene_number + 1))
                yield Stretch(battle, range(1, battle.thread.listed + 1))
                first = battle.thread.scene_number + 1
        yield Stretch(viewer, range(first, viewer.thread.listed + 1))


def length_of(viewers: Sequence[Viewer]) -> int:
    return sum(viewer.thread.listed for viewer in viewers)


def stretches_on(viewers: Sequence[Viewer], page: int) -> Iterator[Stretch]:
    start = (page - 1) * POSTS_A_PAGE
    for stretch in stretches(viewers):
        if numbers := stretch.numbers[max(start, 0) : max(start + POSTS_A_PAGE, 0)]:
            yield Stretch(stretch.viewer, numbers)
        start -= len(stretch.numbers)
