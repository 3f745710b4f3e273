from django.db import models

from battles.models import Battle


class BoardingKit(models.Model):
    """A space battle's own copy of what its deck battles need from the campaign (B4). Stock is not copied."""

    battle = models.OneToOneField(Battle, models.CASCADE, primary_key=True, related_name="+")
    # Each is as a deck battle's file has it.
    deck = models.JSONField(null=True)  # `map`, `rooms` and `doors`, if an approved deck was chosen
    units = models.JSONField()
    movement = models.JSONField()

    def __str__(self) -> str:
        return f"Boarding kit of {self.battle}"
