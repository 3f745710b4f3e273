"""Files that a GM brings in, and the authors of the old posts in them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from battles.engine import limits
from battles.lib.urls import url
from battles.models.campaigns import Campaign


class Import(models.Model):
    """A worker does it in slices: see imports/runner.py."""

    class Kind(models.TextChoices):
        POSTS = "posts", "Old threads"
        BATTLE = "battle", "A battle"
        PACK = "pack", "A pack"

    class Status(models.TextChoices):
        HELD = "held", "Not yet confirmed"
        RUNNING = "running", "Under way"
        DONE = "done", "Imported"
        REFUSED = "refused", "Refused"
        FAILED = "failed", "Stopped"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone", "Undone"

    ACTIVE = (Status.RUNNING, Status.UNDOING)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imports")
    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=6, choices=Kind)
    name = models.CharField(max_length=120)  # of the file
    digest = models.CharField(max_length=64)
    options = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=7, choices=Status, default=Status.HELD, db_index=True)
    stage = models.CharField(max_length=60, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)  # of that stage
    notes = models.JSONField(default=list)  # what was done, or why not
    address = models.CharField(max_length=200, blank=True)  # of what it made
    made_boards = models.JSONField(default=list)
    worker = models.CharField(max_length=16, blank=True)
    held_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("import", self.campaign_id, self.pk)

    @property
    def is_active(self) -> bool:
        return self.status in self.ACTIVE

    @property
    def can_be_undone(self) -> bool:
        return self.kind == self.Kind.POSTS and self.status in (
            self.Status.RUNNING,
            self.Status.DONE,
            self.Status.FAILED,
        )


class ImportPiece(models.Model):
    """The file, until it has been read. It is in the database because a worker may be on another machine."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="pieces")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"A piece of {self.job}"


class OldAuthor(models.Model):
    """A name on imported posts. They are nobody's until a GM has agreed to a claim."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="old_authors", db_index=False)
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_old_author_a_name")]

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """It waits for a GM."""

    author = models.ForeignKey(OldAuthor, models.CASCADE, related_name="claims", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "user"], name="one_claim_each")]

    def __str__(self) -> str:
        return f"The old posts of {self.author}"

    def get_absolute_url(self) -> str:
        return url("old-authors", self.author.campaign_id)
