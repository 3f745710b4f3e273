"""The ways in which one kind of notice can reach a user."""

from typing import TypedDict

from django.db import models

from battles.notices.kinds import NoticeKind


class Email(models.TextChoices):
    OFF = "off", "No email"
    AT_ONCE = "at_once", "Email at once"
    DIGEST = "digest", "Daily digest"


class Ways(TypedDict):
    site: bool
    email: str
    webhook: bool
    push: bool


def usual_ways(kind: str) -> Ways:
    if kind == NoticeKind.FOLLOWED:
        return Ways(site=True, email=Email.DIGEST.value, webhook=False, push=False)
    # A webhook's channel is often shared, and would learn who whispers to whom, or where a fleet has gone.
    is_private = kind in (NoticeKind.MENTION, NoticeKind.STORY, NoticeKind.WATCHED, NoticeKind.WAR, NoticeKind.APPROVAL)
    is_urgent = kind in (NoticeKind.TURN, NoticeKind.DEADLINE, NoticeKind.POWER, NoticeKind.STORY, NoticeKind.WATCHED)
    return Ways(site=True, email=Email.AT_ONCE.value, webhook=not is_private, push=is_urgent)
