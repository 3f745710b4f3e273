"""Waking a browser, by RFC 8030. A push is empty: the browser then asks the site what is new, as whoever it is."""

from collections.abc import Sequence
from datetime import timedelta

import jwt
from django.conf import settings
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.notices import devices
from battles.notices.models import Delivery, Destination
from battles.notices.sending import http
from battles.notices.sending.outcome import Outcome

KEPT_SECONDS = 2 * 24 * 60 * 60  # by the service, for a device that is off
SECONDS_BETWEEN = 10
TOKEN_LIFE = timedelta(hours=12)  # it may be a day at most
GONE = (401, 403, 404, 410)  # the subscription has ended, or was made with another key


def send(device: Destination, deliveries: Sequence[Delivery]) -> Outcome:
    if not devices.is_signed_in(device):
        return Outcome(forget=True)
    try:
        response, _ = http.post(device.url, _headers(devices.origin_of(device.url)), None)
    except Refusal:
        return Outcome(forget=True)
    except http.NoAnswerError as error:
        return Outcome(trouble=f"The push service {error}.")
    status, asked = response.status_code, http.seconds_in(response.headers.get("Retry-After"))
    if response.is_success:
        return Outcome(sent=deliveries, wait=SECONDS_BETWEEN)
    if status in GONE:
        return Outcome(forget=True)
    if status in (406, 429):  # Windows throttles with the first
        return Outcome(wait=asked or http.UNNAMED_WAIT)
    if status >= 500 or status == 408:
        return Outcome(trouble=f"The push service is having trouble (error {status}).", wait=asked)
    return Outcome(trouble=f"The push service refused a message (error {status}).", refused=deliveries)


def _headers(origin: str) -> dict[str, str]:
    contact = settings.SITE_URL if settings.SITE_URL.startswith("https:") else f"mailto:{settings.DEFAULT_FROM_EMAIL}"
    token = jwt.encode(
        {"aud": origin, "exp": timezone.now() + TOKEN_LIFE, "sub": contact}, devices.private_key(), "ES256"
    )
    return {"Authorization": f"vapid t={token}, k={devices.public_key()}", "TTL": str(KEPT_SECONDS), "Urgency": "high"}
