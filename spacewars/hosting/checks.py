"""What `check --deploy` finds besides Django's own."""

from typing import Any

from django.conf import settings
from django.core import checks


def proxies_are_counted(**_: Any) -> list[checks.CheckMessage]:
    if settings.ALLAUTH_TRUSTED_PROXY_COUNT or not settings.SECURE_SSL_REDIRECT:
        return []
    fault = "The site is behind a proxy and SPACEWARS_PROXIES is 0, so all visitors share one address's limits."
    return [checks.Warning(fault, hint="Have the proxy add X-Forwarded-For, and unset it.", id="spacewars.W001")]
