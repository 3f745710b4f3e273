import zlib
from typing import Any, NoReturn

import msgspec
from django.db import models

from battles.engine.chain import CHAINED, link
from battles.engine.events import Event
from battles.engine.storage import load_state
from battles.models.battles import Battle

ACTION_FORMAT = 1


class AppendOnlyError(TypeError):
    pass


class ActionQuerySet(models.QuerySet["Action"]):
    def update(self, **_: Any) -> NoReturn:
        raise AppendOnlyError("An Action is never changed")

    def delete(self) -> NoReturn:
        raise AppendOnlyError("An Action goes only with its whole battle")


class Action(models.Model):
    """One entry in a battle's log. It names no account, so that deleting one leaves the log whole."""

    class Kind(models.TextChoices):
        OPEN = "open"
        MUSTER = "muster"
        PLAYER = "player"
        START = "start"
        TALK = "talk"
        ORDERS = "orders"
        TIME = "time"
        DEADLINE = "deadline"
        STANDING = "standing"
        EXTEND = "extend"
        PACE = "pace"
        CORRECTION = "correction"
        JOIN = "join"
        LEAVE = "leave"
        BACK = "back"
        PAUSE = "pause"
        RESUME = "resume"
        REWIND = "rewind"
        GM_VIEW = "gm-view"
        END = "end"
        AFTERMATH = "aftermath"
        ARCHIVE = "archive"
        RESTORE = "restore"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=ACTION_FORMAT)
    kind = models.CharField(max_length=10, choices=Kind)
    seats = models.JSONField(default=list)
    seat_name = models.TextField(blank=True)
    side = models.TextField(blank=True)
    audience = models.JSONField(null=True)  # who may know of the seat and its orders; null for everyone
    at = models.BigIntegerField()
    orders = models.TextField(blank=True)
    sealed = models.BooleanField(default=False)
    detail = models.JSONField(default=dict)  # what a battle file needs to repeat it
    rolls = models.JSONField(default=list)
    events = models.JSONField(default=list)
    rules_version = models.PositiveSmallIntegerField()
    hash = models.CharField(max_length=64)

    objects = ActionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_action_a_number")]

    def __str__(self) -> str:
        return f"Action {self.number}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError("An Action is never changed")
        super().save(**options)

    def delete(self, *_: Any, **__: Any) -> NoReturn:
        raise AppendOnlyError("An Action goes only with its whole battle")

    def chained_to(self, previous: str) -> str:
        return link(previous, {field: getattr(self, field) for field in CHAINED})

    def load_events(self) -> list[Event]:
        return msgspec.convert(self.events, list[Event])


class Snapshot(models.Model):
    """The state after an Action that changed it."""

    action = models.OneToOneField(Action, models.CASCADE, primary_key=True, related_name="snapshot")
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return f"After {self.action}"

    def load_state(self, battle: Battle) -> Any:
        return load_state(battle.rules, zlib.decompress(self.compressed))
