"""Notices as a Discord or Slack message, in which a name is only ever text."""

import html
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings

from battles.engine.names import tidy
from battles.notices.models import Delivery

DISCORD_CHARACTERS = 2000
SLACK_CHARACTERS = 4000  # past this, Slack splits a message
SUPPRESS_EMBEDS = 1 << 2
MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#:-]")


class Line(NamedTuple):
    words: str
    link: str


def lines_for(name: str, deliveries: Sequence[Delivery]) -> list[Line]:
    """Each says whom it is for, since players share channels."""
    lines = []
    for notice in (delivery.notice for delivery in deliveries):
        words = f"{notice.title}: {notice.text}" if notice else "This is a test. Space Wars can reach you here."
        lines.append(Line(f"For {name} · {words}", notice.link if notice else settings.SITE_URL))
    return lines


def message(lines: Sequence[Line], is_discord: bool) -> tuple[dict[str, Any], int]:
    """The payload, and how many of the lines fit in it. Any one does."""
    text, count = "", 0
    for line in lines:
        longer = f"{text}\n{_written(*line, is_discord)}".lstrip()
        if count and len(longer.encode("utf-16-le")) // 2 > (DISCORD_CHARACTERS if is_discord else SLACK_CHARACTERS):
            break
        text, count = longer, count + 1
    if is_discord:
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}, count
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}, count


def _written(words: str, link: str, is_discord: bool) -> str:
    # A zero-width space disarms “@all” in the servers that read Slack's format but not its escapes.
    words = tidy(words).replace("@", "@\u200b")
    if is_discord:
        return MARKDOWN.sub(r"\\\g<0>", words) + f" <{link}>"
    return f"{html.escape(words, quote=False)} {link}"
