from typing import Any

from django.conf import settings
from django.db import models

from battles.engine import limits
from battles.engine.names import fold
from battles.lib.urls import url
from battles.models.campaigns import Campaign, Faction
from battles.models.threads import Thread


class Character(models.Model):
    """Someone in a campaign's story. With no player, they are the GMs' to speak for."""

    class Status(models.TextChoices):
        ACTIVE = "active", "Active"
        RESTING = "resting", "Away from the story"
        RETIRED = "retired", "Retired"
        DEAD = "dead", "Dead"
        HIDDEN = "hidden", "Not yet introduced"
        APPLYING = "applying", "Applying"

    UNLISTED = (Status.HIDDEN, Status.APPLYING)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    borrower = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    rank = models.CharField(max_length=30, blank=True)
    # Either is a name that only this character's players can sign with.
    folded_name = models.TextField(editable=False)
    folded_signature = models.TextField(editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, blank=True, related_name="+")
    ship = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    position = models.CharField(max_length=60, blank=True)
    biography = models.TextField(blank=True)
    biography_html = models.TextField(blank=True)
    details = models.JSONField(default=dict)  # by the labels of the campaign's `character_fields`
    gm_notes = models.TextField(blank=True)
    words = models.TextField(blank=True, editable=False)  # of what everyone reads, for search

    class Meta:
        indexes = [models.Index(fields=["campaign", "folded_name"]), models.Index(fields=["campaign", "player"])]

    def __str__(self) -> str:
        return signature(self.rank, self.name)

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name, self.folded_signature = fold(self.name), fold(str(self))
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return url("character", self.campaign_id, self.pk)

    @property
    def writer(self) -> Any:
        """The account whose turn it is to write for them. The GMs' have none."""
        return self.borrower or self.player

    @property
    def is_declined(self) -> bool:
        """Such a one has given up their name, and is kept only to be read."""
        return self.status == self.Status.APPLYING and not self.folded_name


def signature(rank: str, name: str) -> str:
    with_rank = f"{rank} {name}".strip()
    return with_rank if len(with_rank) <= limits.NAME_CHARACTERS else name


class Position(models.Model):
    """A place in the cast that waits for a character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="positions")
    title = models.CharField(max_length=60)
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, blank=True, related_name="+")
    ship = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    about = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, {self.ship}" if self.ship else self.title


class Application(models.Model):
    """Its answers, and all that is said about it, are the posts of a thread between the applicant and the GMs."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting for a GM"
        RETURNED = "returned", "Changes asked for"
        ACCEPTED = "accepted", "Accepted"
        DECLINED = "declined", "Declined"

    thread = models.OneToOneField(Thread, models.CASCADE, primary_key=True, related_name="application")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    position = models.ForeignKey(Position, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.character or self.thread)

    def get_absolute_url(self) -> str:
        return self.thread.get_absolute_url()

    @property
    def is_open(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.RETURNED)


class LinkName(models.Model):
    """A name that `[[a link]]` can use. It outlasts a renaming, so that old links keep working."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    folded = models.TextField()
    page = models.ForeignKey(Thread, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign", "folded"])]

    def __str__(self) -> str:
        return self.folded
