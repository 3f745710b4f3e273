import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.engine import limits
from battles.models import Campaign
from ships.rules.tiles.design import Design, read_design


def new_key() -> str:
    return secrets.token_hex(8)


class ShipDesign(models.Model):
    """A player's design for tile combat, legal or not.

    A battle copies the text, so changing or deleting a design never touches one.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ship_designs")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    text = models.TextField(blank=True)  # as `write_tiles` gives it, so always readable
    shared = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["shared", "-updated_at"], name="newest_shared_designs")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("design", args=[self.key])

    @property
    def design(self) -> Design:
        return read_design(self.text)


class Submission(models.Model):
    """A design put forward in a campaign whose GM vets them. It is a copy, so it cannot change once approved."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        RETURNED = "returned", "Sent back"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="design_submissions")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    text = models.TextField()
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    note = models.CharField(max_length=300, blank=True)  # the GM's
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "owner", "name"], name="one_submission_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('campaign-designs', args=[self.campaign_id])}#design-{self.pk}"

    @property
    def design(self) -> Design:
        return read_design(self.text)


class CampaignDesign(models.Model):
    """A legal design that came in a pack. It has no owner, and any of the campaign's players may muster it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="designs")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_campaign_design_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def design(self) -> Design:
        return read_design(self.text)
