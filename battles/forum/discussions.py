"""Threads with no battle in them."""

import secrets

from django.db import transaction

from battles import budgets
from battles.campaigns.members import enrol
from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.forum import ledger
from battles.forum.draft import Draft, Writing, proofread, require_voice
from battles.models import Faction, Post, Thread
from battles.prose.markup import render
from battles.visibility.access import Viewer, role_in


def open_discussion(user_id: int, campaign_id: int, title: str, text: str, faction: Faction | None = None) -> Thread:
    campaign, role = role_in(user_id, campaign_id)
    require_voice(role.silenced)
    if faction and not (faction.campaign_id == campaign.pk and role.reads_faction(faction.pk)):
        raise Refusal("", "Only a faction’s members can open its private threads")
    writing = Writing(author_id=user_id, prose=render(text))
    with transaction.atomic():
        enrol(campaign, user_id)
        thread = Thread.objects.create(campaign=campaign, faction=faction, title=title, opener_id=user_id)
        write(thread, writing)
    return thread


def reply(viewer: Viewer, draft: Draft) -> Post:
    writing = proofread(viewer, draft)
    with transaction.atomic():
        thread = ledger.lock(viewer.thread.pk)
        if posted := ledger.already_posted(thread, writing):
            return posted
        return write(thread, writing)


def write(thread: Thread, writing: Writing) -> Post:
    """Under the thread's lock."""
    if not writing.prose.text:
        raise Refusal("", "There is nothing to post yet")
    ledger.require_room(thread, writing.author_id)
    budgets.spend(budgets.account(writing.author_id or 0), budgets.WRITING, ledger.size_of(writing.prose))
    dice = Dice(secrets.token_bytes(32), 0)
    post = ledger.append(thread, writing, [call.roll(dice) for call in writing.prose.calls])
    thread.save()
    return post
