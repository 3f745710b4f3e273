"""Adding to a thread, under its lock."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import msgspec
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.events import Audience
from battles.forum import characters
from battles.forum.draft import HALF_PRINT, ValidatedPost
from battles.lib.prepared import prepared
from battles.models import Action, Post, Thread
from battles.models.threads import id_marks
from battles.notices import mentioning
from battles.prose.dice_notation import FreeRoll
from battles.prose.markup import Prose
from battles.prose.own_words import questions
from battles.visibility.audience import witnessing

ROW_BYTES = 1_000


def lock_thread(thread_id: int) -> Thread:
    """For use in a transaction. On SQLite the transaction is itself the lock."""
    for thread in _locked(thread_id):
        return thread
    raise Http404


class AlreadyPosted(Refusal):
    def __init__(self, post: Post) -> None:
        super().__init__("", "This form has made a post already. To make another with these words, post again")
        self.post = post


def already_posted(thread: Thread, validated: ValidatedPost) -> Post | None:
    """The post that these very words have made. Other words from the same form are refused."""
    post = posted_by_form(thread, validated.fingerprint[:HALF_PRINT]) if validated.fingerprint else None
    if post and post.fingerprint != validated.fingerprint:
        raise AlreadyPosted(post)
    return post


def posted_by_form(thread: Thread, form_print: str) -> Post | None:
    return next(iter(_sent(thread.pk, form_print, form_print + "f" * HALF_PRINT)), None)


def require_room(thread: Thread | None, user_id: int | None) -> None:
    """The limits on a player's posts."""
    if thread and thread.length >= limits.POSTS:
        raise Refusal("C10", f"A thread can have {limits.POSTS:,} posts, and this one is full")
    if _too_many(user_id or 0, timezone.now() - timedelta(minutes=1), most=limits.POSTS_A_MINUTE):
        raise Refusal("C10", f"An account can post {limits.POSTS_A_MINUTE} times a minute. Wait a moment, then post")


def size_of(prose: Prose) -> int:
    """About what it takes on the disk: as written, as shown and as searched, in rows that have indexes."""
    private = len(msgspec.json.encode(prose.private)) if prose.private else 0
    return private + 2 * len(prose.text.encode()) + len(prose.html.encode()) + ROW_BYTES


def mark_changed(thread: Thread, listed: bool) -> datetime:
    """Each change is later than the last, whatever the wall clock does: open pages ask for changes by time."""
    thread.changed_at = max(timezone.now(), thread.changed_at + timedelta(microseconds=1))
    if listed:
        thread.listed_changed_at = thread.changed_at
    return thread.changed_at


def mark_words_changed(thread: Thread, post: Post) -> datetime:
    """A change to the whisper that went with orders must not stir the pages of those who see only the orders."""
    is_open = post.to == Post.To.ALL
    now = mark_changed(thread, post.listed and is_open)
    if is_open or not (post.listed or post.witnesses):
        post.changed_at = now
        Post.objects.filter(pk=post.pk).update(changed_at=now)
    return now


def asking_in(html: str, to: str) -> str:
    """C12. A whisper to a player asks the GM nothing."""
    return Post.Asking.OPEN if to in (Post.To.ALL, Post.To.GM) and questions(html) else ""


def append_post(
    thread: Thread,
    validated: ValidatedPost,
    free_rolls: Sequence[FreeRoll],
    action: Action | None = None,
    report_audience: Sequence[Audience] = (),
    is_news: bool = True,
) -> Post:
    """The caller saves the thread. `report_audience` has the audience of each part of the Action."""
    has_open_words = is_news and validated.to == Post.To.ALL and bool(validated.prose.text)
    listed, witnesses = witnessing(report_audience, has_open_words)
    now = mark_changed(thread, listed)
    thread.length += 1
    if listed:
        thread.listed, thread.listed_at = thread.listed + 1, now
    prose, speaker = validated.prose.rolled(free_rolls), validated.speaker
    if speaker and speaker.pk is None:
        characters.store(speaker)
    post = Post.objects.create(
        thread=thread,
        action=action,
        author_id=validated.author_id,
        by_referee=validated.author_id is None and not validated.by_computer,
        by_computer=validated.by_computer,
        place=thread.length,
        number=thread.listed,
        listed=listed,
        witnesses=witnesses,
        to=validated.to,
        recipient_id=validated.recipient_id,
        recipient_name=validated.recipient_name,
        readers=id_marks(validated.readers),
        gm_readers=id_marks(validated.gm_readers),
        character=validated.character,
        speaker=speaker,
        credits=[list(credit) for credit in validated.credits] or None,
        out_of_character=validated.out_of_character,
        text=prose.text,
        html=prose.html,
        private_lines=msgspec.to_builtins(prose.private),
        private_version=1 if prose.private else 0,
        free_rolls=msgspec.to_builtins(list(free_rolls)),
        fingerprint=validated.fingerprint,
        asking=validated.asking or (asking_in(prose.html, validated.to) if thread.kind != Thread.Kind.LORE else ""),
        counterpart=validated.counterpart,
        created_at=now,
        changed_at=now,
    )
    return post if thread.kind == Thread.Kind.LORE else mentioning.posted(post)


@prepared
def _locked(thread_id: int) -> QuerySet[Thread]:
    return Thread.objects.select_for_update().filter(pk=thread_id)


@prepared
def _sent(thread_id: int, first: str, last: str) -> QuerySet[Post]:
    # The exclusion repeats the index's condition, without which SQLite would not use it.
    return Post.objects.exclude(fingerprint="").filter(
        thread_id=thread_id, fingerprint__gte=first, fingerprint__lte=last
    )


@prepared
def _too_many(user_id: int, since: datetime, *, most: int) -> QuerySet[Post, int]:
    return Post.objects.filter(author_id=user_id, created_at__gt=since).values_list("pk", flat=True)[most - 1 : most]
