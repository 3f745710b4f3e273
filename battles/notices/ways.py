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


def usual_ways(kind: str) -> Ways:
    # A webhook's channel is often shared, and would learn who whispers to whom.
    return Ways(site=True, email=Email.AT_ONCE.value, webhook=kind != NoticeKind.MENTION)
