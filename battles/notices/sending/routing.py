"""From new notices to deliveries, by what each user has chosen."""

from collections import defaultdict

from django.db import transaction

from battles.notices.addresses import confirmed_addresses
from battles.notices.models import Delivery, Destination, Notice, Preferences
from battles.notices.ways import Email

Channel = Destination.Channel
BATCH = 500


def route() -> None:
    unrouted = Notice.objects.filter(routed=False).order_by("pk")
    if not unrouted.exists():
        return  # on SQLite, even an empty transaction would take the lock that posts wait for
    with transaction.atomic():
        locked = unrouted.select_for_update(skip_locked=True, of=["self"])
        notices = list(locked.select_related("user")[:BATCH])
        Delivery.objects.bulk_create(_deliveries(notices))
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(routed=True)


def _deliveries(notices: list[Notice]) -> list[Delivery]:
    users = {notice.user_id for notice in notices}
    preferences, confirmed = Preferences.of_each(users), confirmed_addresses(users)
    mailboxes = [Destination(user_id=user_id, channel=Channel.EMAIL) for user_id in sorted(confirmed)]
    Destination.objects.bulk_create(mailboxes, ignore_conflicts=True)
    # Locked, so that none is removed before its deliveries are stored.
    usable = Destination.objects.filter(user__in=users, stopped=False).select_for_update().order_by("pk")
    destinations = {(destination.user_id, destination.channel): destination for destination in usable}
    devices = defaultdict(list)
    for device in usable:
        if device.channel == Channel.PUSH:
            devices[device.user_id].append(device)

    deliveries = []
    for notice in notices:
        user_id = notice.user_id
        ways = preferences[user_id].ways(notice.kind)
        if ways["webhook"] and (webhook := destinations.get((user_id, Channel.WEBHOOK))):
            deliveries.append(Delivery(destination=webhook, notice=notice))
        if ways["push"]:
            deliveries += [Delivery(destination=device, notice=notice) for device in devices[user_id]]
        mailbox = destinations.get((user_id, Channel.EMAIL)) if user_id in confirmed else None
        if mailbox and ways["email"] == Email.AT_ONCE:
            deliveries.append(Delivery(destination=mailbox, notice=notice))
        elif mailbox and ways["email"] == Email.DIGEST:
            due_at = preferences[user_id].next_digest(notice.user.time_zone)
            deliveries.append(Delivery(destination=mailbox, notice=notice, in_digest=True, due_at=due_at))
    return deliveries
