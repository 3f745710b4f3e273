"""One request to a service that may be slow, down or rude."""

import asyncio
import json
import math
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx
from django.utils import timezone

TIMEOUT = 5  # seconds, for the whole exchange
UNNAMED_WAIT = 60
LONGEST_WAIT = 24 * 60 * 60
MOST_BYTES = 10_000

_certificates = cache(httpx.create_ssl_context)  # slow to load


class NoAnswerError(Exception):
    """Its words follow the service's name. A library's own could hold the address."""


def post(url: str, headers: dict[str, str], payload: dict[str, Any] | None) -> tuple[httpx.Response, dict[str, Any]]:
    """The answer, and what a 429 says."""
    try:
        return asyncio.run(_post(url, headers | {"Accept-Encoding": "identity"}, payload))
    except (TimeoutError, httpx.TimeoutException):
        raise NoAnswerError("did not answer in time") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        raise NoAnswerError("could not be reached") from None


async def _post(url: str, headers: dict[str, str], payload: object) -> tuple[httpx.Response, dict[str, Any]]:
    """Async only for its deadline: httpx's own timeouts start again with every byte."""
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


def seconds_in(value: object) -> float:
    """A wait, given as a number or a date. Anything else is none."""
    try:
        seconds = float(str(value))
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(str(value)) - timezone.now()).total_seconds()
        except (ValueError, TypeError):
            return 0
    return min(max(seconds, 0), LONGEST_WAIT) if math.isfinite(seconds) else 0
