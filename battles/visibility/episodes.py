"""An episode, read from start to end: its scenes in order, with each battle where its scene broke off for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q

from battles.models import Episode, Post
from battles.visibility.access import Viewer, threads_for
from battles.visibility.bulk import viewers_in
from battles.visibility.post_queries import for_showing
from battles.visibility.posts import VisiblePost, visible_post

POSTS_A_PAGE = 40


@dataclass(frozen=True)
class Stretch:
    """Of one thread's numbered posts."""

    viewer: Viewer
    numbers: range


def viewers_of(user_id: int | None, episode: Episode, most: int) -> list[Viewer]:
    threads = threads_for(user_id).filter(episode=episode).defer("battle__state", "battle__setup")
    return list(viewers_in(user_id, threads.order_by("pk")[:most]))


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


def page_of(viewers: Sequence[Viewer], page: int) -> list[tuple[Stretch, list[VisiblePost]]]:
    """Without what was said out of character, or the referee's routine notices."""
    start, shown = (page - 1) * POSTS_A_PAGE, []
    for stretch in stretches(viewers):
        numbers = stretch.numbers[max(start, 0) : max(start + POSTS_A_PAGE, 0)]
        start -= len(stretch.numbers)
        if numbers:
            shown.append(Stretch(stretch.viewer, numbers))
    spans = (Q(thread=part.viewer.thread, number__range=(part.numbers[0], part.numbers[-1])) for part in shown)
    posts = for_showing(Post.objects.filter(reduce(or_, spans, Q(pk__in=[])), listed=True, struck=False))
    by_number = {(post.thread_id, post.number): post for post in posts}
    parts = []
    for part in shown:
        found = filter(None, (by_number.get((part.viewer.thread.pk, number)) for number in part.numbers))
        entries = (visible_post(part.viewer, post) for post in found)
        parts.append((part, [entry for entry in entries if _is_story(entry)]))
    return parts


def _is_story(entry: VisiblePost) -> bool:
    if entry.words and not entry.words.out_of_character:
        return True
    return bool(entry.events) and not entry.is_routine
