import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from battles.engine import limits
from battles.models import Campaign
from ground.maps.layouts import DeckLayout, GroundLayout


def new_key() -> str:
    return secrets.token_hex(8)


class Status(models.TextChoices):
    DRAFT = "draft", "Draft"
    SUBMITTED = "submitted", "Waiting for a GM"
    RETURNED = "returned", "Sent back"
    APPROVED = "approved", "Approved"


class Map(models.Model):
    """What garrisons and decks have in common. A battle copies its map, so nothing done here touches one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="maps")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    about = models.CharField(max_length=200, blank=True)
    marks = models.CharField(max_length=400)  # a letter or a dot for each square
    revision = models.PositiveIntegerField(default=1)  # so that nobody approves or overwrites what they have not seen
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    since = models.DateTimeField(auto_now_add=True)  # when it took that status
    reason = models.TextField(max_length=1000, blank=True)  # why it was last sent back

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign_id, self.key])

    @property
    def drawing(self) -> "Garrison | Deck":
        return self.garrison if hasattr(self, "garrison") else self.deck


class Garrison(Map):
    """A square kilometre of a planet, and what stands on it."""

    sdf = models.PositiveSmallIntegerField("SDF")
    landing = models.CharField(max_length=7)
    structures = models.JSONField(default=dict, blank=True)  # the type on each square
    legend = models.JSONField(default=dict, blank=True)  # the terrain's key, for each of its marks that is not stock

    @property
    def layout(self) -> GroundLayout:
        return GroundLayout(self.marks, self.structures, self.landing, self.sdf, self.legend)


class Deck(Map):
    """The inside of a ship or a station."""

    rooms = models.JSONField(default=dict, blank=True)  # each letter's name
    doors = models.JSONField(default=list, blank=True)

    @property
    def layout(self) -> DeckLayout:
        return DeckLayout(self.marks, self.rooms, tuple(self.doors))


MODELS: dict[str, type[Garrison | Deck]] = {GroundLayout.kind: Garrison, DeckLayout.kind: Deck}
