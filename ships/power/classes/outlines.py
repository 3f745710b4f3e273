from django.db import models


class Outline(models.TextChoices):
    """The shapes in static/ships.svg."""

    SAUCER = "saucer"
    GLOBE = "globe"
    RAPTOR = "raptor"
    SHUTTLE = "shuttle"
    CUBE = "cube"
    SPHERE = "sphere"
    DIAMOND = "diamond"
