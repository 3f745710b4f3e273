import re
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from battles.engine import limits
from battles.lib.urls import url
from battles.models.boards import Board, Episode
from battles.models.campaigns import Campaign
from battles.prose.dice_notation import FreeRoll
from battles.prose.private_lines import PrivateLines

POSTS_A_PAGE = 25
# A cursor counts ticks from the epoch, and each change to a thread is at least a tick later than the last.
EPOCH = datetime.fromtimestamp(0, UTC)
TICK = timedelta(microseconds=1)
SIDE_MARK = "\x1f"  # no name can hold a control character


def id_mark(user_id: int) -> str:
    """An id as it stands among others in a column of text, where both databases can look for it."""
    return f"[{user_id}]"


def id_marks(user_ids: Iterable[int]) -> str:
    return "".join(map(id_mark, sorted(set(user_ids))))


def ids_in(marks: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", marks)]


def page_of(number: int) -> int:
    return max(0, number - 1) // POSTS_A_PAGE + 1


class Thread(models.Model):
    """A discussion, a scene or a battle. Its row is the lock that puts its posts in order."""

    class Kind(models.TextChoices):
        TALK = "talk"
        LORE = "lore"  # each post is a version of one page
        APPLICATION = "application"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    kind = models.CharField(max_length=11, choices=Kind, default=Kind.TALK)
    board = models.ForeignKey(Board, models.RESTRICT, null=True, related_name="threads", db_index=False)
    # A private thread is on no board. Its readers are these, as `id_mark`s, and perhaps the GMs.
    readers = models.TextField(blank=True)
    gms_read = models.BooleanField(default=False)
    title = models.CharField(max_length=120)
    words = models.TextField(blank=True, editable=False)  # of its title, for search
    opener = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    pinned = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)  # by a GM, who can bring it back
    import_key = models.CharField(max_length=64, null=True)  # noqa: DJ001 - which old thread it was

    # What makes it a scene.
    setting = models.CharField(max_length=80, blank=True)
    story_date = models.CharField(max_length=60, blank=True)
    cast = models.ManyToManyField("battles.Character", related_name="scenes")
    waiting_on = models.ForeignKey("battles.Character", models.SET_NULL, null=True, related_name="+")
    episode = models.ForeignKey(Episode, models.SET_NULL, null=True, related_name="threads")
    # For a battle: the scene that led to it, and the number of its last post at the time.
    scene = models.ForeignKey("self", models.SET_NULL, null=True, related_name="battles")
    scene_number = models.PositiveIntegerField(default=0)

    # These two count private posts, and so never reach a page.
    length = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    # These three count only what every reader can see.
    listed = models.PositiveIntegerField(default=0)
    listed_at = models.DateTimeField(default=timezone.now)
    listed_changed_at = models.DateTimeField(default=timezone.now)
    told = models.PositiveIntegerField(default=0)  # the number of the last post that its followers have heard of

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-listed_at"]),
            models.Index(
                fields=["board", "-pinned", "-listed_at", "-id"], condition=models.Q(removed=False), name="board_pages"
            ),
            models.Index(fields=["board", "-listed_at"]),
            models.Index(fields=["id"], condition=models.Q(listed__gt=models.F("told")), name="untold_threads"),
            models.Index(fields=["import_key"], condition=models.Q(import_key__isnull=False), name="old_threads"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return url("thread", self.pk)

    @property
    def last_page(self) -> int:
        return page_of(self.listed)

    @property
    def is_secret(self) -> bool:
        """From some of the campaign's members."""
        return bool(self.readers) or (self.board is not None and self.board.is_secret)

    @property
    def in_character(self) -> bool:
        return self.kind == self.Kind.TALK and (self.board is None or self.board.in_character)


def new_post_key() -> str:
    return secrets.token_hex(6)


class Post(models.Model):
    """An entry in a thread: prose, and in a battle the Action that it goes with."""

    class To(models.TextChoices):
        ALL = "all"
        GM = "gm"
        PLAYER = "player"
        SOME = "some"

    class Asking(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        ANSWER = "answer"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    action = models.OneToOneField("battles.Action", models.RESTRICT, null=True, related_name="post")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    by_referee = models.BooleanField(default=False)
    # An imported post's people are names, and no account's.
    author_name = models.TextField(blank=True)
    recipient_name = models.TextField(blank=True)
    imported_by = models.ForeignKey("battles.Import", models.RESTRICT, null=True, related_name="posts", db_index=False)
    by_computer = models.BooleanField(default=False)

    # A gap in ids or numbers would give a private post away. So links use a random key, and `number` counts
    # only listed posts: a private one shares the number, and so the page, of the listed post before it.
    key = models.CharField(max_length=12, unique=True, default=new_post_key)
    place = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    listed = models.BooleanField()
    witnesses = models.TextField(blank=True)  # the sides that may see an unlisted Action, between SIDE_MARKs

    to = models.CharField(max_length=6, choices=To, default=To.ALL)
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The GMs who were neutral when a whisper was written, as `id_mark`s. No later change adds to them.
    gm_readers = models.TextField(blank=True)
    readers = models.TextField(blank=True)  # of a whisper to several, likewise. `recipient_name` names them.
    character = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)  # as it was signed
    speaker = models.ForeignKey("battles.Character", models.SET_NULL, null=True, related_name="+", db_index=False)
    credits = models.JSONField(null=True)  # of a post that was written together: each other writer's id and signature
    out_of_character = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    free_rolls = models.JSONField(default=list)
    # Lines for named readers are kept out of `text` and `html`, so that nothing which reads those can pass them on.
    private_lines = models.JSONField(null=True)
    private_version = models.PositiveIntegerField(default=0)

    fingerprint = models.CharField(max_length=64, blank=True)  # tells a resent form from a new post
    created_at = models.DateTimeField()
    changed_at = models.DateTimeField()
    edited_at = models.DateTimeField(null=True)
    deleted = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)  # by a rewind
    hidden = models.BooleanField(default=False)  # by a GM

    # A question for the GM (C12), and its answer. Each holds the other's key if their audiences are the same.
    asking = models.CharField(max_length=8, choices=Asking, blank=True)
    counterpart = models.CharField(max_length=12, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["thread", "place"], name="one_post_a_place"),
            models.UniqueConstraint(
                fields=["thread", "fingerprint"], condition=~models.Q(fingerprint=""), name="one_post_a_form"
            ),
        ]
        indexes = [
            models.Index(fields=["thread", "number"]),
            models.Index(fields=["thread", "changed_at"]),
            models.Index(fields=["author", "created_at"]),
            models.Index(fields=["thread", "author", "place"]),
            models.Index(fields=["thread"], condition=models.Q(asking="open"), name="open_questions"),
            models.Index(fields=["speaker", "thread"], condition=models.Q(speaker__isnull=False), name="spoken_posts"),
            models.Index(
                fields=["imported_by", "author_name"], condition=models.Q(imported_by__isnull=False), name="old_posts"
            ),
        ]

    def __str__(self) -> str:
        return f"Post {self.key}"

    def get_absolute_url(self) -> str:
        return f"{url('thread', self.thread_id)}?page={page_of(self.number)}#post-{self.key}"

    def load_private_lines(self) -> PrivateLines | None:
        return msgspec.convert(self.private_lines, PrivateLines) if self.private_lines else None

    def load_free_rolls(self) -> list[FreeRoll]:
        return msgspec.convert(self.free_rolls, list[FreeRoll])


class Revision(models.Model):
    """What a post said before an edit."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    text = models.TextField()
    html = models.TextField()
    written_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.post} as of {self.written_at}"


class ReadMark(models.Model):
    """The last post of a thread that a user has been shown."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    place = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "thread"], name="one_mark_a_thread")]

    def __str__(self) -> str:
        return f"{self.user} has read {self.thread} to {self.place}"
