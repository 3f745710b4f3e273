import secrets

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles import games
from battles.engine.simulation import Tactics, Tally


def new_key() -> str:
    return secrets.token_hex(8)


class Trial(models.Model):
    """Only its owner can see it. It holds a copy of the setup, so nothing that changes later can disturb it."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        TIMED_OUT = "timed out"
        STOPPED = "stopped"
        FAILED = "failed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trials")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    title = models.CharField(max_length=300)
    origin = models.CharField(max_length=300)  # the address of the page that asked for it
    rules_id = models.CharField(max_length=20)
    setup = models.JSONField()
    chosen_tactics = models.JSONField(default=dict)
    colours = models.JSONField()  # [side, colour] pairs
    seed = models.PositiveIntegerField()
    battles = models.PositiveSmallIntegerField()  # how many to fight
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=9, choices=Status, default=Status.RUNNING)
    results = models.JSONField()
    seconds = models.FloatField(default=0)
    # The battle that the last slice left half fought.
    state = models.BinaryField(null=True)
    progress = models.JSONField(default=dict)
    held_until = models.DateTimeField(default=timezone.now)  # by a worker; after that, its place in the queue

    class Meta:
        indexes = [models.Index(fields=["status", "held_until"], name="due_trials")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("trial", args=[self.key])

    @property
    def game(self) -> games.Game:
        return games.GAMES[self.rules_id]

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def tally(self) -> Tally:
        return msgspec.convert(self.results, Tally, str_keys=True)

    @property
    def tactics(self) -> Tactics:
        return msgspec.convert(self.chosen_tactics, Tactics)
