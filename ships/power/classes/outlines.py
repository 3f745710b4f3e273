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
    PICTURE = "picture", "The class’s own picture"


def drawn(outline: str) -> str:
    """A ship whose picture is missing still has a shape."""
    return outline if outline in Outline.values and outline != Outline.PICTURE else Outline.SAUCER
