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
    of_user: dict[int, list[Destination]] = defaultdict(list)
    for destination in usable:
        if destination.channel != Channel.EMAIL or destination.user_id in confirmed:
            of_user[destination.user_id].append(destination)

    deliveries = []
    for notice in notices:
        chosen = preferences[notice.user_id]
        ways = chosen.ways(notice.kind)
        for destination in of_user[notice.user_id]:
            if not destination.is_among(ways):
                continue
            delivery = Delivery(destination=destination, notice=notice)
            if destination.channel == Channel.EMAIL and ways["email"] == Email.DIGEST:
                delivery.in_digest = True
                delivery.due_at = chosen.next_digest(notice.user.time_zone)
            deliveries.append(delivery)
    return deliveries
