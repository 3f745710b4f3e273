"""Threads with no battle in them."""

import secrets

from django.db import transaction

from battles import budgets
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.forum import thread_log
from battles.forum.draft import ValidatedPost, require_voice
from battles.forum.members import enrol
from battles.models import Faction, Post, Thread
from battles.prose.markup import render
from battles.visibility.access import role_in


def open_discussion(user_id: int, campaign_id: int, title: str, text: str, faction: Faction | None = None) -> Thread:
    campaign, role = role_in(user_id, campaign_id)
    require_voice(role.silenced)
    if faction and not (faction.campaign_id == campaign.pk and role.reads_faction(faction.pk)):
        raise Refusal("", "Only a faction’s members can open its private threads")
    validated = ValidatedPost(author_id=user_id, prose=render(text))
    with transaction.atomic():
        enrol(campaign, user_id)
        thread = Thread.objects.create(campaign=campaign, faction=faction, title=title, opener_id=user_id)
        write(thread, validated)
    return thread


def write(thread: Thread, validated: ValidatedPost) -> Post:
    """Under the thread's lock."""
    if not validated.prose.text:
        raise Refusal("", "There is nothing to post yet")
    thread_log.require_room(thread, validated.author_id)
    budgets.spend(budgets.account(validated.author_id or 0), budgets.WRITING, thread_log.size_of(validated.prose))
    dice = Dice(secrets.token_bytes(32), 0)
    post = thread_log.append_post(thread, validated, [call.roll(dice) for call in validated.prose.calls])
    thread.save()
    return post
