"""Posting to a webhook, by the rules that Discord and Slack publish.

https://docs.discord.com/developers/topics/rate-limits
https://docs.slack.dev/apis/web-api/rate-limits
"""

import asyncio
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from battles.notices.hooks import read_hook, service_name
from battles.notices.models import Delivery, Destination
from battles.notices.sending import chat
from battles.notices.sending.outcome import Outcome

TIMEOUT = 5  # seconds, for the whole exchange
SECONDS_BETWEEN = 1  # Slack's limit. Discord gives its own in headers.
UNNAMED_WAIT = 60
LONGEST_WAIT = 24 * 60 * 60
MOST_BYTES = 10_000
ABOUT_ONE_MESSAGE = (400, 413)
FOR_GOOD = {
    401: "no longer accepts that address",
    403: "does not let that webhook post",
    404: "says that the webhook, or its channel, no longer exists",
    410: "says that the channel has been archived",
}

_certificates = cache(httpx.create_ssl_context)  # slow to load


def send(destination: Destination, deliveries: Sequence[Delivery]) -> Outcome:
    try:
        hook = read_hook(destination.url)
    except ValidationError:
        return Outcome(trouble="This site’s operator no longer allows webhooks to that host.", stop=True)
    service = service_name(hook.host)[:100]
    payload, count = chat.message(destination.user.username, deliveries, hook.is_discord)
    try:
        response, body = asyncio.run(_post(hook.url, payload))
    except (TimeoutError, httpx.TimeoutException):
        return Outcome(trouble=f"{service} did not answer in time.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Outcome(trouble=f"{service} could not be reached.")

    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = max(SECONDS_BETWEEN, _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0)
    asked = _seconds(headers.get("Retry-After")) or _seconds(body.get("retry_after"))
    if response.is_success:
        return Outcome(sent=deliveries[:count], wait=wait)
    if status == 429:
        is_global = body.get("global") is True or "X-RateLimit-Global" in headers
        return Outcome(wait=max(wait, asked or UNNAMED_WAIT), whole_service=is_global)
    if status >= 500 or status == 408:
        return Outcome(trouble=f"{service} is having trouble (error {status}).", wait=max(wait, asked))
    if status in ABOUT_ONE_MESSAGE:
        return Outcome(trouble=f"{service} refused a message (error {status}).", refused=deliveries[:count], wait=wait)
    reason = "points to another address" if 300 <= status < 400 else FOR_GOOD.get(status, "refused the message")
    return Outcome(trouble=f"{service} {reason} (error {status}).", stop=True)


async def _post(url: str, payload: dict[str, Any]) -> tuple[httpx.Response, dict[str, Any]]:
    """Async only for its deadline: httpx's own timeouts start again with every byte."""
    # Discord may block a client that does not name itself in this form.
    headers = {"User-Agent": f"DiscordBot ({settings.SITE_URL}, {version('spacewars')})", "Accept-Encoding": "identity"}
    async with (
        asyncio.timeout(TIMEOUT),
        httpx.AsyncClient(verify=_certificates(), follow_redirects=False, timeout=TIMEOUT) as client,
        client.stream("POST", url, json=payload, headers=headers) as response,
    ):
        return response, await _json(response) if response.status_code == 429 else {}


async def _json(response: httpx.Response) -> dict[str, Any]:
    content = b""
    async for chunk in response.aiter_raw():
        content += chunk
        if len(content) > MOST_BYTES:
            return {}
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(content), dict):
            return body
    return {}


def _seconds(value: object) -> float:
    """A wait, given as a number or a date. Anything else is none."""
    try:
        seconds = float(str(value))
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(str(value)) - timezone.now()).total_seconds()
        except (ValueError, TypeError):
            return 0
    return min(max(seconds, 0), LONGEST_WAIT) if math.isfinite(seconds) else 0
