"""Threads with no battle in them."""

import secrets
from collections.abc import Sequence

from django.db import transaction

from battles import budgets
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.forum import scenes, thread_log
from battles.forum.draft import Draft, ValidatedPost, require_voice, validate_draft
from battles.forum.members import enrol
from battles.models import Campaign, Character, Post, Thread
from battles.models.threads import ids_in
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify
from battles.visibility.access import Viewer, role_in


def open_discussion(user_id: int, thread: Thread, draft: Draft, cast: Sequence[Character] = ()) -> Thread:
    """The thread is not yet saved. It has its campaign, its title, and a board or its readers."""
    thread.campaign, role = role_in(user_id, thread.campaign_id)
    viewer = Viewer(role, thread)
    require_voice(viewer.silenced)
    if not role.opens(thread):
        raise Refusal("", "You could not read that thread yourself")
    validated = validate_draft(viewer, draft)
    with transaction.atomic():
        if thread.campaign.joining == Campaign.Joining.OPEN:
            enrol(thread.campaign, user_id)
        thread.opener_id = user_id
        thread.save()
        thread.cast.add(*cast)
        post = write(thread, validated)
        invited = [reader for reader in ids_in(thread.readers) if reader != user_id]
        notify(invited, NoticeKind.MENTION, thread, f"{post.author} has opened a private scene with you.", post)
    return thread


def write(thread: Thread, validated: ValidatedPost, is_news: bool = True, is_counted: bool = True) -> Post:
    """Under the thread's lock. What comes in a file is not counted against its author's limits a second time."""
    if not validated.prose.text:
        raise Refusal("", "There is nothing to post yet")
    if is_counted:
        thread_log.require_room(thread, validated.author_id)
        budgets.spend(budgets.account(validated.author_id or 0), budgets.WRITING, thread_log.size_of(validated.prose))
    dice = Dice(secrets.token_bytes(32), 0)
    rolls = [call.roll(dice) for call in validated.prose.calls]
    post = thread_log.append_post(thread, validated, rolls, is_news=is_news)
    if post.listed and thread.in_character:
        scenes.follow_post(thread, post, validated.next_speaker_id)
    thread.save()
    return post
