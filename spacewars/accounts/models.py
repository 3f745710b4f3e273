import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.engine.names import is_username_character
from battles.lib.users import fold_username

INVITATION_DAYS = 14


def validate_username(name: str) -> None:
    if not all(map(is_username_character, name)) or not fold_username(name):
        raise ValidationError("A name can have only letters, numbers and @ . + - _", code="invalid")


class User(AbstractUser):
    username = models.CharField(max_length=150, unique=True, validators=[validate_username])
    time_zone = models.CharField(max_length=64, default="UTC")
    about = models.TextField(max_length=2000, blank=True)
    away_until = models.DateField(null=True, blank=True)  # the day on which they are back
    folded_name = models.TextField(editable=False)
    # Above 0 only for an account whose name was let in, on SQLite, beside one that differs by a capital.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta(AbstractUser.Meta):  # type: ignore[name-defined,misc]
        constraints = [models.UniqueConstraint(fields=["folded_name", "namesake"], name="one_account_a_name")]

    def save(self, *args: Any, **options: Any) -> None:
        if self.folded_name != fold_username(self.username):
            self.folded_name = fold_username(self.username)
            self.namesake = 0
        super().save(*args, **options)

    def clean(self) -> None:
        super().clean()
        folded = fold_username(self.username)
        if folded != self.folded_name and User.objects.filter(folded_name=folded).exists():
            raise ValidationError("Another account has that name, or one that differs only by capitals.")

    @property
    def is_away(self) -> bool:
        return self.away_until is not None and timezone.localdate() < self.away_until

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])


class SitePolicy(models.Model):
    """The administrator's choices. There is one row."""

    invitation_only = models.BooleanField("Sign-up is by invitation only", default=False)
    claimed = models.BooleanField(default=False, editable=False)  # the first-run link has been used

    class Meta:
        verbose_name_plural = "site policy"

    def __str__(self) -> str:
        return "Site policy"

    @classmethod
    def current(cls) -> "SitePolicy":
        return cls.objects.get_or_create(pk=1)[0]


def new_code() -> str:
    return secrets.token_urlsafe(16)


def invitation_expiry() -> datetime:
    return timezone.now() + timedelta(days=INVITATION_DAYS)


class Invitation(models.Model):
    """One sign-up. It is deleted as it is used."""

    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    note = models.CharField("Who is it for?", max_length=100, blank=True)
    expires_at = models.DateTimeField(default=invitation_expiry)

    def __str__(self) -> str:
        return self.note or "Invitation"

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("invitation", args=[self.code])

    @classmethod
    def valid(cls) -> "models.QuerySet[Invitation]":
        return cls.objects.filter(expires_at__gt=timezone.now())


class Mail(models.Model):
    """A message that waits for the slow queue. It is deleted once sent."""

    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "mail"

    def __str__(self) -> str:
        return self.subject
