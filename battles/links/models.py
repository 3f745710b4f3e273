from django.db import models

from battles.engine import limits
from battles.models import Battle, Phase


class LinkQuerySet(models.QuerySet["Link"]):
    def open(self) -> "LinkQuerySet":
        return self.filter(status=Link.Status.OPEN)

    def decided(self) -> "LinkQuerySet":
        """Those whose result is waiting to be fetched."""
        is_over = models.Q(child__phase=Phase.FINISHED, child__set_aside=False) | models.Q(child__phase=Phase.ARCHIVED)
        return self.open().filter(is_over, parent__set_aside=False)


class Link(models.Model):
    """It changes only with both of its battles locked."""

    class Status(models.TextChoices):
        OPEN = "open"
        BACK = "back"
        VOID = "void"

    parent = models.ForeignKey(Battle, models.CASCADE, related_name="+")
    child = models.OneToOneField(Battle, models.CASCADE, related_name="origin")
    unit = models.CharField(max_length=100)
    unit_name = models.CharField(max_length=limits.NAME_CHARACTERS)
    status = models.CharField(max_length=4, choices=Status, default=Status.OPEN, db_index=True)
    place = models.PositiveIntegerField()  # in the parent's thread: of the unit's leaving, and then of its return

    objects = LinkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["parent", "unit"], condition=models.Q(status="open"), name="one_open_link")
        ]

    def __str__(self) -> str:
        return f"{self.unit_name} in {self.child}"
