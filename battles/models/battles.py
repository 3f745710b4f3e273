import secrets
from typing import Any

from django.conf import settings
from django.db import models

from battles import games
from battles.engine import limits
from battles.engine.captaincy import VETERAN
from battles.engine.protocol import RuleSet
from battles.engine.storage import load_state
from battles.lib.faults import watching
from battles.lib.quiet_hours import QuietHours
from battles.models.threads import Thread


class Phase(models.TextChoices):
    MUSTER = "muster"
    RUNNING = "running"
    FINISHED = "finished"
    ARCHIVED = "archived"


UNFINISHED = (Phase.MUSTER, Phase.RUNNING)
OVER = (Phase.FINISHED, Phase.ARCHIVED)


def new_secret() -> str:
    return secrets.token_hex(32)


class Battle(models.Model):
    """Where a battle stands now. Only the rules service changes it; its history is in its Actions."""

    thread = models.OneToOneField(Thread, models.CASCADE, primary_key=True, related_name="battle")
    rules_id = models.CharField(max_length=20)
    phase = models.CharField(max_length=8, choices=Phase, default=Phase.MUSTER)
    sides = models.JSONField()  # [name, colour] pairs
    setup = models.JSONField()  # as in a battle file
    state = models.BinaryField(null=True)
    secret = models.CharField(max_length=64, default=new_secret)
    salt = models.CharField(max_length=64, blank=True)  # of the last restore: see referee/salting.py
    needs_salt = models.BooleanField(default=False)
    set_aside = models.BooleanField(default=False)  # its rules have failed: see referee/halting.py
    head = models.CharField(max_length=64)  # the last Action's hash
    computer_level = models.CharField(max_length=20, default=VETERAN)  # of every seat that the computer plays
    gm_views = models.JSONField(default=list)  # the ids of competing GMs who have opened the GM's view
    imported = models.JSONField(null=True)  # what a battle file said that no row can: see exports/importing.py

    # Battle time, in seconds.
    at = models.BigIntegerField(default=0)
    deadline = models.BigIntegerField(null=True)
    warned_at = models.BigIntegerField(null=True)  # the last reminder of this deadline
    finished_at = models.BigIntegerField(null=True)
    paused = models.BooleanField(default=False)
    # The pace (C7, C13).
    deadline_hours = models.PositiveSmallIntegerField(null=True)
    grace_minutes = models.PositiveSmallIntegerField(default=0)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    quiet_zone = models.CharField(max_length=64, blank=True)
    # Site time: see clock.py.
    epoch = models.BigIntegerField(null=True)
    lost = models.BigIntegerField(default=0)  # the site's outages, in all, when the epoch was set
    due_at = models.BigIntegerField(null=True, db_index=True)
    computer_due_at = models.BigIntegerField(null=True, db_index=True)

    # Copies from the state, so that lists need not open it.
    turn = models.CharField(max_length=80, blank=True)
    turn_began_at = models.DateTimeField(null=True)
    label = models.CharField(max_length=80, blank=True)
    winner = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)

    class Meta:
        indexes = [models.Index(fields=["phase"], condition=models.Q(set_aside=True), name="battles_set_aside")]

    def __str__(self) -> str:
        return str(self.thread)

    @property
    def is_running(self) -> bool:
        return self.phase == Phase.RUNNING and not self.paused

    @property
    def game(self) -> games.Game:
        return games.GAMES[self.rules_id]

    @property
    def rules(self) -> RuleSet[Any]:
        return self.game.rules

    @property
    def keeps_secrets(self) -> bool:
        keeps = self.game.keeps_secrets
        return keeps(self.setup) if callable(keeps) else keeps

    @property
    def rules_query(self) -> str:
        """For a link to the rules page, which then has this battle's own names and figures."""
        return f"?battle={self.pk}" if "armoury" in self.setup or self.game.own_figures else ""

    def load_state(self) -> Any:
        with watching(self.pk):
            return None if self.state is None else load_state(self.rules, bytes(self.state))

    @property
    def quiet_hours(self) -> QuietHours | None:
        if self.quiet_from is None or self.quiet_until is None:
            return None
        return QuietHours(self.quiet_from, self.quiet_until, self.quiet_zone)


class Seat(models.Model):
    """Who holds one of the seats that the rule set lists."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats", db_index=False)
    key = models.CharField(max_length=100)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    computer = models.BooleanField(default=False)  # the computer captain holds it, in place of a player
    character = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)  # the name that is shown
    speaker = models.ForeignKey("battles.Character", models.SET_NULL, null=True, related_name="seats")
    # For the character's record.
    unit_name = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    fate = models.CharField(max_length=40, blank=True)
    missed = models.PositiveSmallIntegerField(default=0)  # deadlines running
    # While `player` is a stand-in: whose seat it is, and the site time at which it goes back.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="lent_seats")
    back_at = models.BigIntegerField(null=True)

    standing_orders = models.TextField(blank=True)
    orders_stopped = models.TextField(blank=True)  # the refusal that stopped them
    orders_at_power = models.PositiveIntegerField(null=True)
    tell_at_power = models.PositiveIntegerField(null=True)

    # Copies from the state, so that access checks and lists need not open it.
    side = models.CharField(max_length=limits.NAME_CHARACTERS)
    awaited = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "key"], name="one_row_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.key}"

    @property
    def is_free(self) -> bool:
        return self.player_id is None and not self.computer

    def clear_orders(self) -> None:
        self.standing_orders = self.orders_stopped = ""
        self.orders_at_power = self.tell_at_power = None


class Heartbeat(models.Model):
    """When the site was last known to be up, and how long it has been down in all. There is one row."""

    seen_at = models.BigIntegerField()
    lost = models.BigIntegerField(default=0)
    grace_until = models.BigIntegerField(default=0)
    ticked_at = models.BigIntegerField(default=0)  # beat alone sets this one

    def __str__(self) -> str:
        return "Heartbeat"
