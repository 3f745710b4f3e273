"""What is on a GM's desk: reported posts, saved scenarios, and the log of what GMs have done."""

from django.conf import settings
from django.db import models

from battles.models.campaigns import Campaign
from battles.models.threads import Post, Thread


class Complaint(models.Model):
    """A reported post. It keeps the words that were reported, since their author can edit them."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="complaints")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField()
    words = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    closed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["post", "reporter"], condition=models.Q(closed=False), name="one_open_complaint_each"
            )
        ]

    def __str__(self) -> str:
        return f"Complaint about {self.post}"


class Scenario(models.Model):
    """A setup that a GM has kept. It may hold hidden units, so only GMs see it."""

    MOST = 100  # in a campaign

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenarios")
    title = models.CharField(max_length=120)
    about = models.CharField(max_length=200, blank=True)
    rules_id = models.CharField(max_length=20)
    sides = models.JSONField()
    setup = models.JSONField()  # as in a battle file

    class Meta:
        ordering = ["title"]
        constraints = [models.UniqueConstraint(fields=["campaign", "title"], name="one_scenario_a_title")]

    def __str__(self) -> str:
        return self.title


class AuditEntry(models.Model):
    """One thing that a GM did. Every GM reads it, competitors too, so its text names no unit or seat."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="audit")
    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    deed = models.CharField(max_length=300)
    subject = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    successor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    thread = models.ForeignKey(Thread, models.SET_NULL, null=True, related_name="+")
    post_key = models.CharField(max_length=12, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.deed
