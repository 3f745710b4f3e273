"""A campaign's changes to the stock units. A battle copies them, so nothing done here touches one."""

from django.db import models

from battles.engine import limits
from battles.models import Campaign
from ground.rules import tables

KINDS = [(kind.value, kind.capitalize()) for kind in tables.Kind]


class UnitType(models.Model):
    """One with a stock unit's name stands in for it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="unit_types")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    attack = models.FloatField()
    range = models.PositiveIntegerField()
    hp = models.PositiveIntegerField("HP")
    kind = models.CharField(max_length=10, choices=KINDS, default=tables.Kind.INFANTRY.value)
    move = models.FloatField(null=True, blank=True)  # none for its kind's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_unit_type_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def built(self) -> tables.UnitType:
        return tables.UnitType(self.name, self.attack, self.range, self.hp, tables.Kind(self.kind), self.move)

    @property
    def stock(self) -> tables.UnitType | None:
        return tables.UNITS.get(self.name)
