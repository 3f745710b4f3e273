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
    WEDGE = "wedge"
    STATION = "station"
    DART = "dart"
    HAULER = "hauler"


def drawn(outline: str) -> str:
    """A battle file may name any."""
    return outline if outline in Outline.values else Outline.SAUCER
