"""Times and numbers as pages write them."""

import datetime as dt
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.template import defaultfilters
from django.utils import timezone
from django.utils.timesince import timesince
from markupsafe import Markup

from battles.engine.errors import Refusal
from battles.prose.dice_notation import FreeRoll
from battles.prose.free_dice import drawn
from battles.prose.markup import render_description


def when(moment: datetime) -> Markup:
    """A time in the viewer's zone, with no more of its date than is needed."""
    local = timezone.localtime(moment)
    now = timezone.now().astimezone(local.tzinfo)
    if abs(local - now) < timedelta(days=6):
        short = f"{local:%a %H:%M}"
    elif local.year == now.year:
        short = f"{local.day} {local:%b %H:%M}"
    else:
        short = f"{local.day} {local:%b %Y}"
    full = f"{local.day} {local:%B %Y, %H:%M %Z}"
    return Markup(f'<time datetime="{local.isoformat(timespec="seconds")}" title="{full}">{short}</time>')


def date(moment: datetime | None, pattern: str) -> str:
    """In the viewer's zone, by one of Django's patterns."""
    return defaultfilters.date(timezone.localtime(moment), pattern) if moment else ""


def day(when: dt.date) -> str:
    return f"{when.day} {when:%B}"


def in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def age(moment: datetime) -> str:
    """How long it has been, roughly."""
    if timezone.now() - moment < timedelta(minutes=1):
        return "under a minute"
    return timesince(moment, depth=1)


def countdown(seconds: int) -> Markup:
    """static/js/site.js keeps it running."""
    hours, rest = divmod(max(0, seconds), 3600)
    minutes = f"{hours}:{rest // 60:02}" if hours else str(rest // 60)
    return Markup(f'<span role="timer" data-countdown="{seconds}">{minutes}:{rest % 60:02}</span>')


def intcomma(number: float, digits: str = "") -> str:
    return format(number, f",{digits}")


def compact(number: int) -> str:
    """A round number, short enough for a chart's margin."""
    for size, letter in ((10**9, "bn"), (10**6, "m"), (10**3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return str(number)


def widthratio(value: float, most: float, width: int) -> int:
    return round(value / most * width) if most else 0


def free_roll(roll: FreeRoll) -> Markup:
    return Markup(drawn(roll))


@lru_cache(maxsize=256)
def description(text: str, campaign_id: int) -> Markup:
    """A campaign's About. One that was written as plain text, and is no good as markup, is shown as it was."""
    try:
        return Markup(render_description(text, campaign_id).html)
    except Refusal:
        return Markup(defaultfilters.linebreaks_filter(text))


def initials(name: str) -> str:
    first, *rest = name.split() or [""]
    return (first[:1] + "".join(rest[-1:])[:1]).upper()


def regroup(items: Iterable[Any], attribute: str) -> list[tuple[Any, list[Any]]]:
    """Runs of neighbours that share an attribute. Jinja's own `groupby` would sort them."""
    return [(key, list(run)) for key, run in groupby(items, attrgetter(attribute))]
