import msgspec
from django.db import models

from battles.models import Campaign
from ships.catalogue.models import BaseShipClass
from ships.power.classes.outlines import Outline
from ships.rules.power.figures import Figures


class ShipClass(BaseShipClass):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ship_classes")
    outline = models.CharField(max_length=10, choices=Outline, default=Outline.SAUCER)

    class Meta:
        verbose_name_plural = "ship classes"
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_class_a_name")]

    @property
    def built(self) -> Figures:
        return msgspec.convert(self.figures, Figures)
