"""Deleting threads and campaigns of any size, a few rows at a time: Django would load them all, and hold the lock."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from battles.models import Action, Battle, Campaign, Post, Revision, Thread

BATCH = 50


def delete_campaign(campaign: Campaign) -> None:
    """It is hidden first. If this is cut short, it can be run again."""
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).update(private=True)
        campaign.memberships.update(active=False)
        _stop(Battle.objects.filter(thread__campaign=campaign))
    for thread_id in list(campaign.threads.values_list("pk", flat=True)):
        delete_thread(thread_id)
    _in_batches(campaign.characters.all())
    campaign.boards.update(parent=None)
    campaign.boards.all().delete()
    campaign.delete()


def delete_thread(thread_id: int) -> None:
    _stop(Battle.objects.filter(pk=thread_id))
    _in_batches(Revision.objects.filter(post__thread_id=thread_id))
    _in_batches(Post.objects.filter(thread_id=thread_id))
    # Actions go only with their whole battle, as these are about to: the base manager knows of no such rule.
    _in_batches(Action._base_manager.filter(battle_id=thread_id))
    Thread.objects.filter(pk=thread_id).delete()


def _stop(battles: QuerySet[Battle]) -> None:
    battles.update(paused=True, due_at=None, computer_due_at=None)


def _in_batches(rows: QuerySet[Any]) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
        rows.model._base_manager.filter(pk__in=keys).only("pk").delete()
