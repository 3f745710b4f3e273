"""Mail goes through a table, so that a slow or dead mail server never holds up a page."""

import logging
import time
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from spacewars.accounts.models import Mail

logger = logging.getLogger(__name__)
MOST_TRIES = 8
BATCH = 20
SECONDS_A_SWEEP = 5  # so that a silent server does not hold up the rest of the slow queue


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not is_set_up():
            return 0
        waiting = [
            Mail(to=message.to, subject=str(message.subject), body=str(message.body)) for message in email_messages
        ]
        return len(Mail.objects.bulk_create(waiting))


def send_due() -> None:
    stop_at = time.monotonic() + SECONDS_A_SWEEP
    for mail in Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH]:
        if time.monotonic() > stop_at:
            break
        # Booking the retry first claims the message, so two workers never both send it.
        retry_at = timezone.now() + timedelta(minutes=2**mail.tries)
        if not Mail.objects.filter(pk=mail.pk, tries=mail.tries).update(tries=mail.tries + 1, due_at=retry_at):
            continue
        server = get_connection("django.core.mail.backends.smtp.EmailBackend")
        try:
            EmailMessage(mail.subject, mail.body, to=mail.to, connection=server).send()
        except (OSError, ValueError) as error:
            logger.warning("Mail %s was not sent (try %s of %s): %s", mail.pk, mail.tries + 1, MOST_TRIES, error)
            if mail.tries + 1 < MOST_TRIES:
                continue
        mail.delete()
