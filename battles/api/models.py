import hashlib
import secrets

from django.conf import settings
from django.db import models

from battles.models import Post

PREFIX = "sw_"  # so that a token which strays into a repository can be recognised


def digest_of(secret: str) -> str:
    """A token is 256 random bits, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """Lets a program act as its owner. Only the secret's hash is kept, and revoking deletes the row."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    may_post = models.BooleanField()
    opens_scenes = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user_id: int, name: str, may_post: bool, opens_scenes: bool = False) -> str:
        """Returns the secret, which can never be had again."""
        secret = PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(
            user_id=user_id, name=name, digest=digest_of(secret), may_post=may_post, opens_scenes=opens_scenes
        )
        return secret


class Receipt(models.Model):
    """What was sent to make a post, to tell a retry from an idempotency key that is used again by mistake."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"The receipt for {self.post}"
