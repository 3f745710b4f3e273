"""`/healthz`: whether each part of the site is working. Asking changes nothing."""

import shutil
from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from battles.clock import OUTAGE_AFTER
from battles.models import Battle, Heartbeat, Phase
from spacewars.hosting import outages
from spacewars.hosting.data import SPARE_BYTES

PATHS = ("/healthz", "/healthz/")
BROKER_SECONDS = 2
Finding = dict[str, object]


def database() -> Finding:
    Heartbeat.objects.exists()
    return {"ok": True}


def broker() -> Finding:
    if settings.CELERY_BROKER_URL.startswith("memory:"):
        return {"ok": True, "kind": "in-process"}
    # Nothing else in the web process needs these.
    from redis import Redis, RedisError

    limits = {"socket_timeout": BROKER_SECONDS, "socket_connect_timeout": BROKER_SECONDS}
    try:
        with Redis.from_url(settings.CELERY_BROKER_URL, **limits) as redis:
            return {"ok": bool(redis.ping()), "kind": "redis"}
    except RedisError:
        return {"ok": False, "kind": "redis"}


def clock() -> Finding:
    """Not `clock.read`, which counts as a visit: deadlines would run on while only a monitor could reach the site."""
    ticked_at = Heartbeat.objects.values_list("ticked_at", flat=True).first()
    age = max(0, int(timezone.now().timestamp()) - ticked_at) if ticked_at else None
    return {"ok": age is not None and age < OUTAGE_AFTER, "seconds_since_tick": age}


def disk() -> Finding:
    """PostgreSQL's may be another, which is known to be full only once a write has failed."""
    free = shutil.disk_usage(settings.DATA).free
    return {"ok": free >= SPARE_BYTES and not outages.disk_was_just_full(), "free_mb": free // 1_000_000}


def battles() -> Finding:
    count = battles_set_aside().count()
    return {"ok": not count, "set_aside": count}


def battles_set_aside() -> QuerySet[Battle]:
    """Those that wait for a GM. A practice battle has none, and counts for nothing."""
    return Battle.objects.filter(set_aside=True, thread__campaign__practice_of=None).exclude(phase=Phase.ARCHIVED)


CHECKS = {check.__name__: check for check in (database, disk, broker, clock, battles)}


def report(request: HttpRequest) -> JsonResponse:
    only = request.GET.get("only")
    names = only.split(",") if only else list(CHECKS)
    if not set(names) <= set(CHECKS):
        return JsonResponse({"error": f"only is one or more of: {', '.join(CHECKS)}"}, status=400)
    findings = {name: _tried(CHECKS[name]) for name in dict.fromkeys(names)}
    is_well = all(finding["ok"] for finding in findings.values())
    headers = {"Cache-Control": "no-store"}
    return JsonResponse({"ok": is_well, **findings}, status=200 if is_well else 503, headers=headers)


def _tried(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except Error:
        return {"ok": False}
