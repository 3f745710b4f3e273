"""Forgetting what is too old to be news."""

from datetime import timedelta

from django.utils import timezone

from battles.notices.addresses import confirmed_addresses
from battles.notices.models import Announcement, Delivery, Destination, Notice

KEPT_DAYS = 90
TRIED_DAYS = 2
BATCH = 500  # to a transaction, so that no post waits long for SQLite's lock


def prune() -> None:
    now = timezone.now()
    Delivery.objects.filter(due_at__lt=now - timedelta(days=TRIED_DAYS)).delete()
    Announcement.objects.filter(post__created_at__lt=now - timedelta(days=TRIED_DAYS)).delete()
    # An address that has been removed can never succeed again, which is what clears its trouble.
    failing = Destination.objects.filter(channel=Destination.Channel.EMAIL, failures__gt=0)
    failing.exclude(user__in=confirmed_addresses(failing.values_list("user", flat=True))).delete()
    old = Notice.objects.filter(created_at__lt=now - timedelta(days=KEPT_DAYS))
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        Notice.objects.filter(pk__in=batch).delete()
