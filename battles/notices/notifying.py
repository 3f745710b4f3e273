"""The way in for a notice. It only writes rows, inside the caller's transaction."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists

from battles.engine.names import tidy
from battles.models import Faction, Post, Thread
from battles.models.campaigns import gms_of
from battles.notices.kinds import NoticeKind
from battles.notices.models import TEXT_CHARACTERS, Notice, Preferences


def notify(
    user_ids: Iterable[int], kind: NoticeKind, thread: Thread, text: str, post: Post | None = None, address: str = ""
) -> None:
    """`text` is one plain sentence, which the caller knows that each of these users may read.

    It costs one query, or none if there is nobody to tell.
    """
    # The banner tells of a turn on any page of the thread. A mention could be on a page that was skipped.
    read_at_place = post.place if post and kind == NoticeKind.TURN else None
    write(user_ids, kind, text, thread=thread, post=post, address=address, read_at_place=read_at_place)


def notify_in(campaign_id: int, user_ids: Iterable[int | None], kind: NoticeKind, text: str, address: str) -> None:
    """Of something that is no thread."""
    write(filter(None, user_ids), kind, text, campaign_id=campaign_id, address=address)


def notify_gms(campaign_id: int, text: str, address: str, but: int | None = None) -> None:
    waiting = Notice.objects.filter(campaign_id=campaign_id, address=address, text=text, read=False)
    told = {but, *waiting.values_list("user_id", flat=True)}
    user_ids = [gm_id for gm_id in gms_of(campaign_id) if gm_id not in told]
    notify_in(campaign_id, user_ids, NoticeKind.APPROVAL, text, address)


def notify_faction(faction: Faction | None, kind: NoticeKind, text: str, address: str) -> None:
    """Whoever leaves the faction no longer sees it."""
    if faction:
        user_ids = faction.members.filter(active=True).values_list("user_id", flat=True)
        write(user_ids, kind, text, campaign_id=faction.campaign_id, faction=faction, address=address)


def write(user_ids: Iterable[int], kind: NoticeKind, text: str, **about: Any) -> None:
    text = tidy(text)
    if len(text) > TEXT_CHARACTERS:
        text = text[: TEXT_CHARACTERS - 1] + "…"
    unwanted = Preferences.objects.filter(**{f"chosen__{kind}__site": False})
    notices = [
        Notice(user_id=user_id, kind=kind, text=text, on_site=~Exists(unwanted.filter(user_id=user_id)), **about)
        for user_id in dict.fromkeys(user_ids)
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def call_off(user_ids: Iterable[int], kinds: Iterable[NoticeKind], thread: Thread) -> None:
    """What is over is neither shown, counted nor sent."""
    notices = Notice.objects.filter(thread=thread, address="", user__in=list(user_ids), kind__in=list(kinds))
    notices.filter(over=False).update(over=True)
