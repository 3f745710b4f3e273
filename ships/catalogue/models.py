from django.db import models

from battles.engine import limits


class BaseShipClass(models.Model):
    """A campaign's own class. One with a stock class's name stands in for it there.

    A battle copies the figures, so changing or deleting a class never touches one.
    """

    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    about = models.CharField(max_length=200, blank=True)
    figures = models.JSONField()  # a ship's fields, as in a battle file

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name
