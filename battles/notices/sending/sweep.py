"""Sending what is due. No transaction is open while a server is waited for."""

import logging
import time
from datetime import timedelta

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from battles.notices import spreading
from battles.notices.models import Delivery, Destination, Preferences
from battles.notices.reading import notices_of, visible
from battles.notices.sending import announcing, email, push, routing, webhook
from battles.notices.sending.outcome import Outcome, back_off

logger = logging.getLogger(__name__)
Channel = Destination.Channel
SENDERS = {Channel.PUSH: push.send, Channel.WEBHOOK: webhook.send, Channel.EMAIL: email.send}
SECONDS_A_CHANNEL = 10  # then the next channel has its turn, and the rest of the queue
CLAIM = timedelta(minutes=5)  # after which a worker is taken to have died
MOST_DESTINATIONS = 200
MOST_IN_A_MESSAGE = 100


def run() -> None:
    spreading.spread()
    routing.route()
    for channel in SENDERS:
        stop_at = time.monotonic() + SECONDS_A_CHANNEL
        # Those that work come before those that may only use up their timeout.
        waiting = _due(channel).order_by("failures", "held_until").values_list("pk", flat=True)
        for pk in list(waiting[:MOST_DESTINATIONS]):
            if time.monotonic() > stop_at:
                break
            if destination := _claim(channel, pk):
                _settle(destination, _try(destination))
    announcing.run(SECONDS_A_CHANNEL)


def _due(channel: str) -> QuerySet[Destination]:
    now = timezone.now()
    waiting = Delivery.objects.filter(due_at__lte=now).values("destination")
    return Destination.objects.filter(
        pk__in=waiting, channel=channel, stopped=False, held_until__lte=now, retry_at__lte=now
    )


def _claim(channel: str, pk: int) -> Destination | None:
    """Of two workers, only one finds it still due."""
    claimed = _due(channel).filter(pk=pk).update(held_until=timezone.now() + CLAIM)
    return Destination.objects.select_related("user").filter(pk=pk).first() if claimed else None


def _try(destination: Destination) -> Outcome:
    try:
        deliveries = _still_wanted(destination)
        return SENDERS[Channel(destination.channel)](destination, deliveries) if deliveries else Outcome()
    except Exception:
        logger.exception("Sending to the %s failed", destination)
        return Outcome(trouble="Something went wrong on this site.")


def _still_wanted(destination: Destination) -> list[Delivery]:
    """Since a notice was routed, its reader may have changed their mind, or lost the right to see it."""
    user = destination.user
    due = list(destination.deliveries.filter(due_at__lte=timezone.now()).order_by("pk")[:MOST_IN_A_MESSAGE])
    notices = notices_of(user.pk).filter(pk__in=[delivery.notice_id for delivery in due if delivery.notice_id])
    seen, preferences = {notice.pk: notice for notice in visible(user.pk, notices)}, Preferences.of(user.pk)

    def is_wanted(delivery: Delivery) -> bool:
        if delivery.notice_id is None:
            return True
        notice = seen.get(delivery.notice_id)
        if notice is None:
            return False
        delivery.notice = notice
        is_only_if_unread = delivery.in_digest or destination.channel == Channel.PUSH
        if is_only_if_unread and not vars(notice)["unread"]:
            return False
        return destination.is_among(preferences.ways(notice.kind))

    wanted = [delivery for delivery in due if user.is_active and is_wanted(delivery)]
    Delivery.objects.filter(pk__in=[delivery.pk for delivery in due if delivery not in wanted]).delete()
    return wanted


def _settle(destination: Destination, outcome: Outcome) -> None:
    now, this = timezone.now(), Destination.objects.filter(pk=destination.pk)
    if outcome.forget:
        this.delete()
        return
    Delivery.objects.filter(pk__in=[delivery.pk for delivery in (*outcome.sent, *outcome.refused)]).delete()
    if outcome.sent:
        this.update(failures=0, trouble="", sent_at=now)
    if outcome.trouble:
        logger.warning("Notices did not reach the %s: %s", destination, outcome.trouble)
        # One timeout is enough to learn that the mail server is down for everyone.
        others = list(_due(destination.channel).values_list("pk", flat=True)) if outcome.whole_service else []
        retry_at = now + back_off(destination.failures)
        Destination.objects.filter(pk__in=[destination.pk, *others]).update(
            failures=F("failures") + 1, trouble=outcome.trouble, failed_at=now, retry_at=retry_at, stopped=outcome.stop
        )
    if outcome.stop:
        destination.deliveries.all().delete()

    held_until = now + timedelta(seconds=outcome.wait)
    this.update(held_until=held_until)
    if outcome.wait and destination.host:
        if outcome.whole_service:
            sharing = Destination.objects.filter(host=destination.host)
        else:
            sharing = Destination.sharing(destination.host, destination.url)
        sharing.update(held_until=Greatest("held_until", Value(held_until)))
