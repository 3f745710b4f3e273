from django.db import models

from battles.lib.urls import url
from battles.models.campaigns import Campaign, Faction


class Circle(models.TextChoices):
    """Who may read a board, or write in it."""

    ALL = "all", "Everyone who can see the campaign"
    MEMBERS = "members", "Members"
    FACTION = "faction", "One faction"
    CHOSEN = "chosen", "Chosen people"
    GMS = "gms", "GMs"


class Board(models.Model):
    """A list of threads. Whoever reads a board within another must be able to read both."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boards")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="children")
    name = models.CharField(max_length=80)
    about = models.CharField(max_length=200, blank=True)
    position = models.PositiveIntegerField(default=0)
    in_character = models.BooleanField(default=True)
    takes_battles = models.BooleanField(default=False)  # those that no scene has led to

    read_by = models.CharField(max_length=7, choices=Circle, default=Circle.ALL)
    write_by = models.CharField(max_length=7, choices=Circle, default=Circle.MEMBERS)
    faction = models.ForeignKey(Faction, models.RESTRICT, null=True, blank=True, related_name="boards")
    people = models.TextField(blank=True)  # the chosen, as `id_mark`s

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("board", self.campaign_id, self.pk)

    @property
    def is_secret(self) -> bool:
        """From some of the campaign's members."""
        is_own_secret = self.read_by not in (Circle.ALL, Circle.MEMBERS)
        return is_own_secret or (self.parent is not None and self.parent.is_secret)


class Episode(models.Model):
    """Scenes and battles that read as one story."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="episodes")
    title = models.CharField(max_length=120)
    about = models.TextField(max_length=1000, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return url("episode", self.campaign_id, self.pk)
