"""The way in for a notice. It only writes rows, inside the caller's transaction."""

from collections.abc import Iterable

from django.db.models import Exists

from battles.engine.names import tidy
from battles.models import Post, Thread
from battles.notices.kinds import NoticeKind
from battles.notices.models import TEXT_CHARACTERS, Notice, Preferences


def notify(user_ids: Iterable[int], kind: NoticeKind, thread: Thread, text: str, post: Post | None = None) -> None:
    """`text` is one plain sentence, which the caller knows that each of these users may read.

    It costs one query, or none if there is nobody to tell.
    """
    text = tidy(text)
    if len(text) > TEXT_CHARACTERS:
        text = text[: TEXT_CHARACTERS - 1] + "…"
    unwanted = Preferences.objects.filter(**{f"chosen__{kind}__site": False})
    notices = [
        Notice(
            user_id=user_id,
            kind=kind,
            thread=thread,
            post=post,
            text=text,
            on_site=~Exists(unwanted.filter(user_id=user_id)),
            # The banner tells of a turn on any page of the thread. A mention could be on a page that was skipped.
            read_at_place=post.place if post and kind == NoticeKind.TURN else None,
        )
        for user_id in dict.fromkeys(user_ids)
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def call_off(user_ids: Iterable[int], kinds: Iterable[NoticeKind], thread: Thread) -> None:
    """What is over is neither shown, counted nor sent."""
    Notice.objects.filter(thread=thread, user__in=list(user_ids), kind__in=list(kinds), over=False).update(over=True)
