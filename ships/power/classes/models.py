import msgspec
from django.db import models

from battles.engine import limits
from battles.models import Campaign
from ships.rules.power.figures import Figures


class Outline(models.TextChoices):
    """The shapes in static/ships.svg."""

    SAUCER = "saucer"
    GLOBE = "globe"
    RAPTOR = "raptor"
    SHUTTLE = "shuttle"
    CUBE = "cube"
    SPHERE = "sphere"
    DIAMOND = "diamond"


class ShipClass(models.Model):
    """A campaign's own class for power combat. One with a stock class's name stands in for it there.

    A battle copies the figures, so changing or deleting a class never touches one.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ship_classes")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    about = models.CharField(max_length=200, blank=True)
    outline = models.CharField(max_length=10, choices=Outline, default=Outline.SAUCER)
    figures = models.JSONField()  # a ship's fields, as in a battle file

    class Meta:
        verbose_name_plural = "ship classes"
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_class_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def built(self) -> Figures:
        return msgspec.convert(self.figures, Figures)
