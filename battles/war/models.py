"""A campaign's places and rosters. Only a `RosterEditor` changes a unit, so that its record always adds up."""

import secrets
from math import ceil, dist
from string import ascii_uppercase

from django.conf import settings
from django.db import models

from battles.engine import limits
from battles.lib.urls import url
from battles.models import Battle, Campaign, Faction, Post, Thread
from battles.war import hooks

COLUMNS, ROWS = ascii_uppercase[:12], 8


def new_key() -> str:
    """Random, since a gap in a series would give a secret unit away."""
    return secrets.token_hex(8)


class Terms(models.Model):
    """The figures of the house rulings that a GM has changed."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    figures = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Figures of {self.campaign}"


class PlaceQuerySet(models.QuerySet["Place"]):
    def charted(self) -> "PlaceQuerySet":
        return self.filter(deleted=False)


class Place(models.Model):
    """One that is deleted keeps its row, for the battles that were fought there."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="places")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    about = models.CharField(max_length=200, blank=True)
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    holder = models.ForeignKey(Faction, models.SET_NULL, null=True, blank=True, related_name="places")
    deleted = models.BooleanField(default=False)

    objects = PlaceQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "column", "row"], condition=models.Q(deleted=False), name="one_place_a_square"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("place", self.campaign_id, self.pk)

    @property
    def square(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"

    def distance_to(self, other: "Place") -> int:
        """W5."""
        return ceil(dist((self.column, self.row), (other.column, other.row)))


class Errand(models.Model):
    """Something that takes time, or a GM's ruling first. The row goes when it is done, so it is done once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="errands")
    key = models.CharField(max_length=16, unique=True, default=new_key)
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="+")
    deed_key = models.CharField(max_length=20)
    summary = models.CharField(max_length=200)
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField()
    origin = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    destination = models.ForeignKey(Place, models.CASCADE, null=True, related_name="+")  # only a journey has one
    detail = models.JSONField(default=dict)
    heads = models.PositiveIntegerField(null=True)  # a number of people on which a GM may rule
    minutes = models.PositiveIntegerField()
    due_at = models.BigIntegerField(null=True, db_index=True)  # site time; null until a GM has approved it

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return url("errand", self.campaign_id, self.key)

    @property
    def deed(self) -> "type[hooks.WarOrder]":
        return hooks.WAR_ORDERS[self.deed_key]


class Unit(models.Model):
    """One line of a roster. It is never deleted: what is lost keeps its record."""

    class Fate(models.TextChoices):
        SERVING = "serving", "In service"
        LOST = "lost", "Lost"
        DISBANDED = "disbanded", "Disbanded"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="units")
    key = models.CharField(max_length=16, unique=True, default=new_key)
    kind_key = models.CharField(max_length=20)
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    words = models.TextField(blank=True, editable=False)  # of its name, for search
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="units")  # a derelict has none
    loyalty = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="+")  # only prisoners have one
    figures = models.JSONField(default=dict)  # as commissioned
    scars = models.JSONField(default=dict)  # empty when it is whole
    heads = models.PositiveIntegerField(default=0)
    fate = models.CharField(max_length=9, choices=Fate, default=Fate.SERVING)
    known = models.BooleanField(default=False)  # to everyone (W2)
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="units")  # none on a journey
    carrier = models.ForeignKey("self", models.SET_NULL, null=True, related_name="cargo")
    errand = models.ForeignKey(Errand, models.SET_NULL, null=True, related_name="units")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("unit", self.campaign_id, self.key)

    @property
    def kind(self) -> "hooks.UnitKind":
        return hooks.KINDS[self.kind_key]

    @property
    def serving(self) -> bool:
        return self.fate == self.Fate.SERVING

    @property
    def posting(self) -> "Posting | None":
        """A list loads its units' `open_postings` together."""
        postings = vars(self)["open_postings"] if "open_postings" in vars(self) else self.postings.all()
        return next((posting for posting in postings if posting.stands), None)

    @property
    def landed(self) -> "list[Unit]":
        """Those that it carried who are in a battle."""
        return [unit for unit in self.cargo.filter(postings__is_open=True) if unit.posting]

    @property
    def is_fighting(self) -> bool:
        return bool(self.posting or self.landed)

    @property
    def is_free(self) -> bool:
        """Whether it can be given something to do."""
        return self.serving and bool(self.place_id) and not self.errand_id and not self.posting

    @property
    def at_home(self) -> bool:
        return self.place is not None and self.faction_id is not None and self.place.holder_id == self.faction_id


class Engagement(models.Model):
    """A battle that is fought at a place, from the rosters. Any other battle counts for nothing (W3)."""

    battle = models.OneToOneField(Battle, models.CASCADE, primary_key=True, related_name="engagement")
    place = models.ForeignKey(Place, models.CASCADE, related_name="engagements")
    factions = models.JSONField()  # each side's faction id, since a faction can be renamed
    settled_at = models.DateTimeField(null=True)
    needs_review = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.battle} at {self.place}"

    def get_absolute_url(self) -> str:
        return url("war-result", self.pk)


class Posting(models.Model):
    """A unit's part in one battle."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="postings")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="postings")
    side = models.CharField(max_length=limits.NAME_CHARACTERS)
    piece = models.CharField(max_length=100, blank=True)  # the id of the battle's unit that it is, or is part of
    heads = models.PositiveIntegerField(default=0)  # how many of it the battle knows of
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")  # a latecomer's arrival
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["unit"], condition=models.Q(is_open=True), name="one_battle_at_a_time")
        ]

    def __str__(self) -> str:
        return f"{self.unit} in {self.engagement}"

    @property
    def stands(self) -> bool:
        """A rewind can take a latecomer's arrival back."""
        return self.is_open and not (self.post and self.post.struck)


class Entry(models.Model):
    """A line of a unit's service record or, with no unit, of the campaign's timeline."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    unit = models.ForeignKey(Unit, models.CASCADE, null=True, related_name="record")
    audience = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+")  # null for everyone
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="+")  # whose colour it wears
    thread = models.ForeignKey(Thread, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField()
    rule = models.CharField(max_length=4)
    text = models.TextField()
    heads = models.IntegerField(default=0)  # gained or lost: a unit's add up to its own

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.text
