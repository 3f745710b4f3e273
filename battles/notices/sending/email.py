"""Notices by email: all that are due for one user, in one plain-text message."""

import hashlib
import logging
import re
from collections.abc import Sequence
from smtplib import SMTPDataError, SMTPRecipientsRefused
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import force_str
from django.utils.text import Truncator

from battles.engine.names import tidy
from battles.engine.wording import counted
from battles.notices.addresses import confirmed_addresses, unsubscribe_link
from battles.notices.models import Delivery, Destination, Notice
from battles.notices.sending.outcome import Outcome

logger = logging.getLogger(__name__)
SECONDS_BETWEEN = 60  # a flurry of notices shares a message
SUBJECT_CHARACTERS = 150
NOT_TAKING_MAIL = "This site’s mail server is not taking mail."
# Many servers wait for the recipient to say that the site may not send. The dotted codes are RFC 3463's.
HOSTS_FAULT = re.compile(r"^(53\d|554) |^\d+ 5\.(7\.\d+|1\.[78]) |relay|authenticat|sender", re.IGNORECASE)
BAD_MAILBOX = re.compile(r"^\d+ 5\.(1\.[1-6]|2\.\d+) ")


def send(destination: Destination, deliveries: Sequence[Delivery]) -> Outcome:
    address = confirmed_addresses([destination.user_id]).get(destination.user_id)
    if address is None:
        return Outcome(refused=deliveries)
    try:
        _message(destination, address, deliveries).send()
    except SMTPRecipientsRefused as refusal:
        return _refused(*refusal.recipients.popitem()[1], "your address", deliveries)
    except SMTPDataError as refusal:
        return _refused(refusal.smtp_code, refusal.smtp_error, "a message to you", deliveries)
    except OSError as error:
        logger.warning("The mail server failed: %r", error)
        return Outcome(trouble=NOT_TAKING_MAIL, whole_service=True)
    return Outcome(sent=deliveries, wait=SECONDS_BETWEEN)


def _refused(code: int, answer: bytes | str, what: str, deliveries: Sequence[Delivery]) -> Outcome:
    """In SMTP a 4xx means “later”, and a 5xx “never”, unless the host can mend it."""
    words = f"{code} {force_str(answer, errors='replace')}"
    logger.warning("The mail server answered: %r", words)
    if HOSTS_FAULT.search(words) and not BAD_MAILBOX.search(words):
        return Outcome(trouble=NOT_TAKING_MAIL)
    return Outcome(trouble=f"The mail server refused {what} (error {code}).", refused=deliveries if code >= 500 else ())


def _message(destination: Destination, address: str, deliveries: Sequence[Delivery]) -> EmailMessage:
    notices = [delivery.notice for delivery in deliveries if delivery.notice]
    unsubscribe = unsubscribe_link(destination.user_id)
    context = {
        "name": destination.user.username,
        "notices": [(tidy(notice.title), notice) for notice in notices],
        "is_test": len(notices) < len(deliveries),
        "preferences": settings.SITE_URL + reverse("notices-preferences"),
        "unsubscribe": unsubscribe,
    }
    with timezone.override(destination.user.time_zone):
        body = render_to_string("notices/email.txt", context)
    # If a worker dies between sending and saying so, mailboxes know the second copy by this.
    identity = [delivery.notice.key if delivery.notice else delivery.due_at.isoformat() for delivery in deliveries]
    digest = hashlib.sha256(repr([address, identity]).encode()).hexdigest()[:32]
    headers = {
        "Message-ID": f"<{digest}@{urlsplit(settings.SITE_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = _subject(notices, all(delivery.in_digest for delivery in deliveries))
    server = get_connection("django.core.mail.backends.smtp.EmailBackend")
    return EmailMessage(f"[Space Wars] {subject}", body, to=[address], headers=headers, connection=server)


def _subject(notices: Sequence[Notice], is_digest: bool) -> str:
    if not notices:
        return "A test"
    if is_digest:
        return f"Your daily digest: {counted(len(notices), 'notice')}"
    latest = Truncator(tidy(f"{notices[-1].title}: {notices[-1].text}")).chars(SUBJECT_CHARACTERS)
    # In a header, “=?” would start an encoded word, which can hold anything.
    return latest.replace("=?", "= ?") + (f" (and {len(notices) - 1} more)" if len(notices) > 1 else "")
