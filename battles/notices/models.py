import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.models import Campaign, Faction, Post, Thread
from battles.notices.kinds import NoticeKind
from battles.notices.ways import Email, Ways, usual_ways

TEXT_CHARACTERS = 500
URL_CHARACTERS = 500


def new_notice_key() -> str:
    return secrets.token_hex(8)


class Notice(models.Model):
    """One thing that one user is told."""

    key = models.CharField(max_length=16, unique=True, default=new_notice_key)  # a gap in ids would give a whisper away
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=NoticeKind)
    thread = models.ForeignKey(Thread, models.CASCADE, null=True, related_name="+")
    # One that is about no thread is for a campaign's members, and perhaps only for those who read a faction's secrets.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    faction = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+")
    address = models.CharField(max_length=200, blank=True)  # in place of its post's or its thread's
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    text = models.CharField(max_length=TEXT_CHARACTERS)
    posts = models.PositiveIntegerField(default=0)  # that it stands for, in a thread that is followed
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    on_site = models.BooleanField(default=True)
    read = models.BooleanField(default=False)
    read_at_place = models.PositiveIntegerField(null=True)  # reading the thread this far also reads the notice
    over = models.BooleanField(default=False)  # its move is no longer awaited, or its mention is taken back
    routed = models.BooleanField(default=False)  # its deliveries have been made out

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "post"], condition=models.Q(kind=NoticeKind.MENTION), name="one_mention_a_post"
            )
        ]
        indexes = [
            models.Index(fields=["user", "-created_at"]),
            models.Index(fields=["user"], condition=models.Q(read=False), name="unread_notices"),
            models.Index(fields=["id"], condition=models.Q(routed=False), name="unrouted_notices"),
        ]

    def __str__(self) -> str:
        return f"Notice {self.key}"

    @property
    def title(self) -> str:
        return str(self.thread or self.campaign)

    @property
    def path(self) -> str:
        if self.address or self.thread is None:
            return self.address
        return reverse("post", args=[self.post.key]) if self.post else self.thread.get_absolute_url()

    @property
    def link(self) -> str:
        """For a message that is read away from the site."""
        return settings.SITE_URL + self.path


class Preferences(models.Model):
    """How a user wants to be told. Until they choose, there is no row."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    chosen = models.JSONField(default=dict)  # `Ways`, by kind
    digest_hour = models.PositiveSmallIntegerField(default=8)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of user {self.user_id}"

    @classmethod
    def of(cls, user_id: int) -> "Preferences":
        return cls.of_each([user_id])[user_id]

    @classmethod
    def of_each(cls, user_ids: Iterable[int]) -> dict[int, "Preferences"]:
        usual = {user_id: cls(user_id=user_id) for user_id in user_ids}
        return usual | cls.objects.in_bulk(usual)

    def ways(self, kind: str) -> Ways:
        return usual_ways(kind) | self.chosen.get(kind, {})  # type: ignore[no-any-return]

    def stop_email(self) -> None:
        self.chosen = {kind: {**self.ways(kind), "email": Email.OFF} for kind in NoticeKind.values}
        self.store()

    def store(self) -> None:
        """Unlike `save`, it survives a double click on a first choice."""
        Preferences.objects.bulk_create(
            [self], update_conflicts=True, update_fields=["chosen", "digest_hour"], unique_fields=["user"]
        )

    def next_digest(self, zone: str) -> datetime:
        now, local = timezone.now(), ZoneInfo(zone)
        days = (now.astimezone(local).date() + timedelta(days=ahead) for ahead in range(3))
        times = (datetime.combine(day, time(self.digest_hour), local).astimezone(UTC) for day in days)
        return next(moment for moment in times if moment > now)


class Destination(models.Model):
    """A user's mailbox, webhook or device, and how sending to it has gone. Each waits and fails on its own."""

    class Channel(models.TextChoices):
        EMAIL = "email"
        WEBHOOK = "webhook"
        PUSH = "push"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    channel = models.CharField(max_length=7, choices=Channel)
    url = models.TextField(blank=True)  # a secret: whoever has it can post
    session_key = models.CharField(max_length=40, blank=True)  # a device is pushed to only while it is signed in
    host = models.CharField(max_length=255, blank=True, db_index=True)

    held_until = models.DateTimeField(default=timezone.now)  # by a worker's claim, or by the service's rate limit
    retry_at = models.DateTimeField(default=timezone.now)  # our own back-off, which a test may cut short
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=200, blank=True)  # for its owner to read
    stopped = models.BooleanField(default=False)
    failed_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "channel", "session_key"], name="one_destination_a_channel")
        ]

    def __str__(self) -> str:
        return f"{self.channel} of user {self.user_id}"

    def is_among(self, ways: Ways) -> bool:
        if self.channel == self.Channel.EMAIL:
            return ways["email"] != Email.OFF
        return ways["push"] if self.channel == self.Channel.PUSH else ways["webhook"]

    @classmethod
    def sharing(cls, host: str, url: str) -> "models.QuerySet[Destination]":
        """A rate limit is the webhook's, however many players and Discord threads share it."""
        webhook = url.partition("&thread_id=")[0]
        return cls.objects.filter(models.Q(url=webhook) | models.Q(url__startswith=f"{webhook}&thread_id="), host=host)


class Delivery(models.Model):
    """A notice that waits to be sent, or with no notice, a test. It is deleted once sent."""

    destination = models.ForeignKey(Destination, models.CASCADE, related_name="deliveries")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    in_digest = models.BooleanField(default=False)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk}"


class Herald(models.Model):
    """A campaign's webhook, on which its open posts and its results are announced."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    url = models.CharField(max_length=URL_CHARACTERS)  # a secret: whoever has it can post
    host = models.CharField(max_length=255)
    held_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=200, blank=True)
    stopped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Webhook of campaign {self.campaign_id}"


class Announcement(models.Model):
    """A post that waits to be announced. It is worded only as it is sent, and then deleted."""

    herald = models.ForeignKey(Herald, models.CASCADE, related_name="announcements")
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Announcement {self.pk}"
