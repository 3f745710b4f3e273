"""A scene's cast, and whose post it is."""

from collections.abc import Iterable, Sequence

from battles.models import Character, Post, Thread
from battles.models.campaigns import gms_of
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.visibility.access import roles_of
from battles.visibility.characters import MOST_IN_A_CAST


def follow_post(thread: Thread, post: Post, next_speaker_id: int | None) -> None:
    """Under the thread's lock; the caller saves it. Whoever speaks joins the cast, and has had their turn."""
    if post.speaker_id and thread.cast.count() < MOST_IN_A_CAST:
        thread.cast.add(post.speaker_id)
    following = thread.cast.filter(pk=next_speaker_id).first() if next_speaker_id else None
    if following or (post.speaker_id and post.speaker_id == thread.waiting_on_id):
        wait_on(thread, following, post.author_id, post)


def follow_cowriters(thread: Thread, speakers: Sequence[Character]) -> None:
    """Under the thread's lock, after `follow_post`."""
    thread.cast.add(*speakers[: MOST_IN_A_CAST - thread.cast.count()])
    if thread.waiting_on in speakers:
        wait_on(thread, None, None)
        thread.save()


def wait_on(thread: Thread, character: Character | None, by: int | None, post: Post | None = None) -> None:
    if thread.waiting_on:
        notifying.call_off(players_of([thread.waiting_on], thread), [NoticeKind.STORY], thread)
    thread.waiting_on = character
    if character:
        players = players_of([character], thread) - {by}
        notifying.notify(players, NoticeKind.STORY, thread, f"It is {character}’s post.", post)


def players_of(characters: Iterable[Character], thread: Thread) -> set[int]:
    """Those who write for them, and can read the thread."""
    players = {character.borrower_id or character.player_id for character in characters}
    user_ids = {user_id for user_id in players if user_id}
    if None in players:
        user_ids.update(gms_of(thread.campaign_id))
    return {role.user_id for role in roles_of(thread.campaign_id, user_ids) if role.user_id and role.opens(thread)}
