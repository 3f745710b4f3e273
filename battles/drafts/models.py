import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from battles.models import Character, Post, Thread


class KeptDraft(models.Model):
    """A copy of one entry of static/js/draft-store.js. Only one tab ever writes under a key, so none can clash."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    form = models.CharField(max_length=500)  # the address of its page
    title = models.CharField(max_length=200)
    content = models.JSONField()
    size = models.PositiveIntegerField()
    version = models.BigIntegerField()  # by its device's clock, and so compared only with its own
    kept_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_draft_a_key")]

    def __str__(self) -> str:
        return self.title

    @property
    def words(self) -> str:
        """Its longest field."""
        return max((", ".join(values) for values in self.content["fields"].values()), key=len, default="")


def new_key() -> str:
    return secrets.token_hex(8)


class SharedDraft(models.Model):
    """A post that several are writing. It is made once all have agreed to one version."""

    key = models.CharField(max_length=16, unique=True, default=new_key)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    text = models.TextField()
    version = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(auto_now=True)
    post = models.OneToOneField(Post, models.CASCADE, null=True, related_name="+")  # once it is published

    def __str__(self) -> str:
        return f"A shared draft for {self.thread}"

    def get_absolute_url(self) -> str:
        return reverse("shared-draft", args=[self.key])


class Cowriter(models.Model):
    """The first of a draft's writers is the author of its post."""

    draft = models.ForeignKey(SharedDraft, models.CASCADE, related_name="writers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    speaker = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    agreed_to = models.PositiveIntegerField(default=0)  # a version

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["draft", "user"], name="one_part_a_writer")]

    def __str__(self) -> str:
        return str(self.speaker or self.user)
