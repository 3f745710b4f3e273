import msgspec
from django.db import models

from battles.models import Campaign
from ships.catalogue.models import BaseShipClass
from ships.rules.initiative.figures import Build


class Silhouette(models.TextChoices):
    """The shapes in static/initiative.svg."""

    CORVETTE = "corvette"
    FRIGATE = "frigate"
    CRUISER = "cruiser"
    STEALTH = "stealth"
    FREIGHTER = "freighter"
    WEDGE = "wedge"
    STATION = "station"


class InitiativeClass(BaseShipClass):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="initiative_classes")
    outline = models.CharField(max_length=10, choices=Silhouette, default=Silhouette.FRIGATE)

    class Meta:
        verbose_name_plural = "initiative classes"
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_initiative_class_a_name")]

    @property
    def built(self) -> Build:
        return msgspec.convert(self.figures, Build)
