import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse

from battles.engine import limits
from battles.engine.armoury import NAME_CHARACTERS, Changes
from battles.lib.urls import url


class Colour(models.TextChoices):
    """Each has a tone for both themes in the stylesheet."""

    BLUE = "blue"
    RED = "red"
    GREEN = "green"
    AMBER = "amber"
    VIOLET = "violet"
    TEAL = "teal"
    PINK = "pink"
    GREY = "grey"


def new_invite_code() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    """One community's part of the forum."""

    class Joining(models.TextChoices):
        OPEN = "open", "Anyone can join"
        APPLICATION = "application", "By application"
        INVITATION = "invitation", "By invitation"

    name = models.CharField(max_length=80)
    about = models.TextField(max_length=2000, blank=True)
    private = models.BooleanField(default=False)
    joining = models.CharField(max_length=11, choices=Joining, default=Joining.OPEN)
    questions = models.JSONField(default=list, blank=True)  # that an applicant answers
    character_fields = models.JSONField(default=list, blank=True)  # the labels of what each character has filled in
    open_factions = models.BooleanField(default=True)
    vets_designs = models.BooleanField(default=False)
    # A player's own campaign for practice and sandboxes. It has no GM, and no other member.
    practice_of = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="+"
    )
    is_sample = models.BooleanField(default=False, editable=False)
    invite_code = models.CharField(max_length=32, unique=True, default=new_invite_code, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["is_sample"], condition=models.Q(is_sample=True), name="one_sample")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("campaign", self.pk)

    @property
    def invite_link(self) -> str:
        return settings.SITE_URL + reverse("campaign-invite", args=[self.invite_code])

    @cached_property
    def armoury(self) -> dict[str, dict[str, Changes]]:
        """By game, and then as a setup has it."""
        games: dict[str, dict[str, Changes]] = {}
        for entry in self.armoury_entries.order_by("key"):
            games.setdefault(entry.rules_id, {}).setdefault(entry.table, {})[entry.key] = entry.figures
        return games


class ArmouryEntry(models.Model):
    """A kind of the campaign's own, or its edit of a stock one. Battles copy it, so no change here reaches one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="armoury_entries", db_index=False)
    rules_id = models.CharField(max_length=20)
    table = models.CharField(max_length=20)
    key = models.CharField(max_length=NAME_CHARACTERS)
    figures = models.JSONField()

    class Meta:
        verbose_name_plural = "armoury entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "rules_id", "table", "key"], name="one_kind_a_key")]

    def __str__(self) -> str:
        return self.key


class Faction(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="factions")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.BLUE)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_faction_a_name")]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField("GM", default=False)
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, blank=True, related_name="members")
    # The row outlives the membership, or leaving and rejoining would be a way into each faction's threads in turn.
    active = models.BooleanField(default=True)
    banned = models.BooleanField(default=False)
    muted_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_a_user")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


def lock_campaign(campaign_id: int) -> Campaign:
    """For use in a transaction. Others can still add rows that refer to it."""
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


def gms_of(campaign_id: int) -> list[int]:
    """Their accounts' ids, in the order in which they joined."""
    gms = Membership.objects.filter(campaign_id=campaign_id, is_gm=True, active=True)
    return list(gms.order_by("pk").values_list("user_id", flat=True))
