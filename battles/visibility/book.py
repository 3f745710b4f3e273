"""A scene, an episode or a campaign from start to end, a batch of posts at a time, as one reader may know it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from battles.models import Campaign, Episode, Thread
from battles.visibility import episodes, lore
from battles.visibility.access import Viewer, threads_for
from battles.visibility.bulk import viewers_in
from battles.visibility.posts import VisiblePost, visible_post
from battles.visibility.replay import seen_posts

BATCH = 200


@dataclass(frozen=True)
class Chapter:
    viewer: Viewer
    numbers: range
    part: str = ""  # the board that it is on

    def posts(self, private: bool) -> Iterator[VisiblePost]:
        """Books get passed on, so whispers and private lines are left out unless they are asked for."""
        viewer = self.viewer
        if viewer.thread.kind == Thread.Kind.LORE:
            version = lore.current_version(viewer)
            yield from [visible_post(viewer, version, open_words_only=not private)] if version else []
            return
        for start in range(0, len(self.numbers), BATCH):
            numbers = self.numbers[start : start + BATCH]
            posts = seen_posts(viewer).filter(number__range=(numbers[0], numbers[-1])).order_by("number", "place")
            for post in posts:
                shown = visible_post(viewer, post, open_words_only=not private)
                if post.action:  # each holds the other, and they would pile up until a rare full collection
                    post.action._state.fields_cache.clear()
                if (shown.words or shown.orders or shown.events) and not shown.is_routine:
                    yield shown


@dataclass(frozen=True)
class Book:
    title: str
    campaign: Campaign
    user_id: int | None
    chapters: Callable[[bool], Iterable[Chapter]]  # given whether what is private is wanted
    is_one_thread: bool = False


def of_thread(viewer: Viewer) -> Book:
    thread = viewer.thread
    return Book(thread.title, thread.campaign, viewer.user_id, lambda _: [_whole(viewer)], is_one_thread=True)


def of_episode(user_id: int | None, episode: Episode) -> Book:
    def chapters(private: bool) -> Iterator[Chapter]:
        viewers = [viewer for viewer in episodes.viewers_of(user_id, episode) if private or not viewer.thread.is_secret]
        return (Chapter(part.viewer, part.numbers) for part in episodes.stretches(viewers) if part.numbers)

    return Book(episode.title, episode.campaign, user_id, chapters)


def of_campaign(user_id: int | None, campaign: Campaign) -> Book:
    return Book(campaign.name, campaign, user_id, partial(_campaign_chapters, user_id, campaign))


def _campaign_chapters(user_id: int | None, campaign: Campaign, private: bool) -> Iterator[Chapter]:
    """Board by board, then private scenes, and then lore."""
    threads = threads_for(user_id).filter(campaign=campaign).defer("battle__state").order_by("pk")
    boards = [board for board in campaign.boards.select_related("parent") if private or not board.is_secret]
    parts = [(board.name, threads.filter(board=board)) for board in boards]
    loose = threads.filter(board=None) if private else threads.filter(board=None, readers="")
    parts += [("Private scenes", loose.filter(kind=Thread.Kind.TALK)), ("Lore", loose.filter(kind=Thread.Kind.LORE))]
    for part, listed in parts:
        last = 0
        while batch := list(listed.filter(pk__gt=last)[:BATCH]):
            yield from (_whole(viewer, part) for viewer in viewers_in(user_id, batch))
            last = batch[-1].pk


def _whole(viewer: Viewer, part: str = "") -> Chapter:
    return Chapter(viewer, range(viewer.thread.listed + 1), part)
