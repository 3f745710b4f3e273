from django.conf import settings
from django.db import models

from battles.models.boards import Board
from battles.models.campaigns import Campaign
from battles.models.threads import Thread


class Follow(models.Model):
    """What a user wants to hear of a thread, a board or a campaign. The nearest to a thread decides."""

    class Level(models.TextChoices):
        WATCH = "watch", "Watching"
        FOLLOW = "follow", "Following"
        MUTE = "mute", "Muted"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    level = models.CharField(max_length=6, choices=Level, default=Level.FOLLOW)
    # It has one of these three.
    thread = models.ForeignKey(Thread, models.CASCADE, null=True, related_name="+")
    board = models.ForeignKey(Board, models.CASCADE, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "thread"], name="one_follow_a_thread"),
            models.UniqueConstraint(fields=["user", "board"], name="one_follow_a_board"),
            models.UniqueConstraint(fields=["user", "campaign"], name="one_follow_a_campaign"),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id}: {self.level}"
