"""When a post was made, however its forum or spreadsheet wrote that."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser
from django.utils import timezone
from openpyxl.utils.datetime import WINDOWS_EPOCH

from battles.spreadsheets.sheet import shown

EARLIEST = datetime(1980, 1, 1, tzinfo=UTC)
UNIX_TIME = re.compile(r"([0-9]{9,10})(?:\.[0-9]+)?|([0-9]{9,10})[0-9]{3}")  # seconds, or milliseconds
NUMBERS_FIRST = re.compile(r"([0-9]{1,2})([/.-])([0-9]{1,2})\2[0-9]{2,4}\b")
SERIAL = re.compile(r"[34][0-9]{4}(?:\.[0-9]+)?")  # a spreadsheet's date, in a cell that has lost its format
DAY_FIRST, MONTH_FIRST = "day", "month"


def read_date(cell: object, zone: ZoneInfo, order: str) -> datetime:
    """A ValueError has the cause. `zone` is for a time that names none."""
    when = cell if isinstance(cell, datetime) else _from_text(str(cell or "").strip(), order)
    when = when if when.tzinfo else when.replace(tzinfo=zone)
    if not EARLIEST <= when <= timezone.now() + timedelta(days=1):
        raise ValueError(f"{shown(cell)} is before {EARLIEST.year}, or still to come")
    return when.astimezone(UTC)


def _from_text(text: str, order: str) -> datetime:
    if not text:
        raise ValueError("it is empty, and a date is needed")
    if unix := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1] or unix[2]), UTC)
    if SERIAL.fullmatch(text):
        return WINDOWS_EPOCH + timedelta(seconds=round(86_400 * float(text)))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    is_day_first = _is_day_first(text, order)
    with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        # What the text leaves out is taken from the default, so a whole date is the same with any.
        defaults = (datetime.combine(day, datetime.min.time()) for day in (date(2000, 1, 1), date(2004, 3, 3)))
        first, second = (parser.parse(text[:80], default=day, dayfirst=is_day_first) for day in defaults)
        if first == second:
            return first
    raise ValueError(f"{shown(text)} is not a whole date, or not a real one. Write it as 2014-03-28 19:05")


def _is_day_first(text: str, order: str) -> bool:
    numbers = NUMBERS_FIRST.match(text)
    if numbers is None:
        return False
    if order or numbers[2] == ".":
        return order != MONTH_FIRST
    first, second = int(numbers[1]), int(numbers[3])
    if first != second and max(first, second) <= 12:
        raise ValueError(f"{shown(text)} could be two days. Say on the form whether the day or the month comes first")
    return first > 12
