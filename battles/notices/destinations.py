"""What a user can do about their own mailbox and webhook."""

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from battles.notices.hooks import Hook
from battles.notices.models import Delivery, Destination, Preferences
from battles.notices.ways import Email

Channel = Destination.Channel


def destinations_of(user_id: int) -> dict[str, Destination]:
    """But for devices, which see to themselves."""
    mine = Destination.objects.filter(user_id=user_id).exclude(channel=Channel.PUSH)
    return {destination.channel: destination for destination in mine}


@transaction.atomic
def set_webhook(user_id: int, hook: Hook) -> None:
    """A new row, so that news of a send to the old address cannot land on it. What waited still waits."""
    now = timezone.now()
    held = Destination.sharing(hook.host, hook.url).aggregate(at=Max("held_until", default=now))
    waiting = list(Delivery.objects.filter(destination__in=_destination(user_id, Channel.WEBHOOK)).exclude(notice=None))
    remove_webhook(user_id)
    destination, _ = Destination.objects.update_or_create(
        user_id=user_id,
        channel=Channel.WEBHOOK,
        defaults={"url": hook.url, "host": hook.host, "held_until": held["at"]},
    )
    Delivery.objects.bulk_create(
        Delivery(destination=destination, notice_id=delivery.notice_id) for delivery in waiting
    )


def remove_webhook(user_id: int) -> None:
    _destination(user_id, Channel.WEBHOOK).delete()


@transaction.atomic
def queue_test(destination: Destination) -> None:
    """It skips our own back-off, but never a wait that the service has asked for."""
    now = timezone.now()
    if Destination.objects.filter(pk=destination.pk).update(retry_at=now):  # also the lock against a double click
        Delivery.objects.update_or_create(destination=destination, notice=None, defaults={"due_at": now})


@transaction.atomic
def save_preferences(preferences: Preferences, zone: str) -> None:
    preferences.store()
    mailbox = _destination(preferences.user_id, Channel.EMAIL)
    if all(ways["email"] == Email.OFF for ways in preferences.chosen.values()):
        mailbox.delete()  # with all that waits for it, and any trouble
    move_digest(preferences, zone)


def move_digest(preferences: Preferences, zone: str) -> None:
    """One that is waiting follows a change of its hour or of its reader's zone."""
    mailbox = _destination(preferences.user_id, Channel.EMAIL)
    digest = Delivery.objects.filter(destination__in=mailbox, in_digest=True, due_at__gt=timezone.now())
    digest.update(due_at=preferences.next_digest(zone))


@transaction.atomic
def unsubscribe(user_id: int) -> None:
    Preferences.of(user_id).stop_email()
    _destination(user_id, Channel.EMAIL).delete()


def _destination(user_id: int, channel: str) -> QuerySet[Destination]:
    return Destination.objects.filter(user_id=user_id, channel=channel)
