"""Writing a post together. Any change takes back the others' agreement, so nobody signs what they have not read."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import Http404

from battles import budgets
from battles.drafts.models import Cowriter, SharedDraft
from battles.engine.errors import Refusal
from battles.forum import characters, scenes, thread_log
from battles.forum.draft import Draft, require_voice, validate_draft
from battles.lib.prepared import prepared
from battles.models import Character, Follow, Post
from battles.models.threads import id_mark
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.notices.notifying import notify
from battles.referee.posting import submit_post
from battles.visibility.access import Viewer, roles_of, threads_for, viewer_of

MOST_WRITERS = 8
MOST_OPEN = 20  # that one account has begun


def draft_for(user_id: int, key: str) -> tuple[Viewer, SharedDraft]:
    """Locked, if it is asked for in a transaction."""
    drafts = SharedDraft.objects.filter(key=key, writers__user_id=user_id)
    draft = (drafts.select_for_update(of=["self"]) if connection.in_atomic_block else drafts).first()
    if draft is None:
        raise Http404
    return viewer_of(user_id, draft.thread_id), draft


def drafts_of(user_id: int, mark: str) -> QuerySet[Cowriter]:
    readable = threads_for(user_id, mark).filter(pk=OuterRef("draft__thread"))
    return Cowriter.objects.filter(Exists(readable), user_id=user_id, draft__post=None).order_by("-pk")


def awaiting_agreement(user_id: int) -> list[tuple[str, str, str, datetime]]:
    return _unagreed(user_id, id_mark(user_id))


@prepared
def _unagreed(user_id: int, mark: str) -> QuerySet[Cowriter, Any]:
    fields = ("key", "thread__title", "thread__campaign__name", "changed_at")
    unagreed = drafts_of(user_id, mark).filter(agreed_to__lt=F("draft__version"))
    return unagreed.values_list(*(f"draft__{name}" for name in fields))[:MOST_OPEN]


@transaction.atomic
def begin(viewer: Viewer, text: str, speaker: Character | None, invited: Collection[int]) -> SharedDraft:
    user_id, thread = viewer.user_id or 0, viewer.thread
    require_voice(viewer.silenced)
    _check(viewer, text)
    if not 1 <= len(invited) < MOST_WRITERS:
        raise Refusal("", f"Choose from 1 to {MOST_WRITERS - 1} people to write with")
    guests = [viewer.as_role(role) for role in roles_of(thread.campaign_id, invited)]
    if any(guest.silenced or not guest.role.opens(thread) for guest in guests):
        raise Refusal("", "Someone whom you chose cannot write in this thread")
    if drafts_of(user_id, id_mark(user_id)).filter(agreed_to__gt=0).count() >= MOST_OPEN:
        raise Refusal("C10", f"You can be writing {MOST_OPEN} shared drafts. Finish one, or leave it")
    draft = SharedDraft.objects.create(thread=thread, text=text)
    writer = draft.writers.create(user_id=user_id, speaker=speaker, agreed_to=draft.version)
    Cowriter.objects.bulk_create(Cowriter(draft=draft, user_id=other_id) for other_id in sorted(invited))
    _tell(draft, writer, "invites you to write a post together")
    return draft


def agree(viewer: Viewer, draft: SharedDraft, text: str, speaker: Character | None) -> Post | None:
    """To these words, under the draft's lock. Returns the post, if everyone now has."""
    require_voice(viewer.silenced)
    writer = draft.writers.get(user_id=viewer.user_id or 0)
    if text != draft.text:
        _check(viewer, text)
        draft.text, draft.version = text, draft.version + 1
        draft.save()
        _tell(draft, writer, "has changed your shared draft")
    writer.speaker, writer.agreed_to = speaker, draft.version
    writer.save()
    _call_off(draft, [writer.user_id])
    writers = list(draft.writers.select_related("user", "speaker"))
    return _publish(draft, writers) if all(one.agreed_to == draft.version for one in writers) else None


def leave(viewer: Viewer, draft: SharedDraft) -> None:
    """Under the draft's lock. The others keep its words, and agree to them afresh."""
    writer = draft.writers.get(user_id=viewer.user_id or 0)
    _call_off(draft, [writer.user_id])
    _tell(draft, writer, "has left your shared draft")
    writer.delete()
    if draft.writers.exists():
        draft.version += 1
        draft.save()
    else:
        draft.delete()


def _check(viewer: Viewer, text: str) -> None:
    prose = validate_draft(viewer, Draft(text=text)).prose
    budgets.spend(budgets.account(viewer.user_id or 0), budgets.WRITING, len(prose.text.encode()))


def _publish(draft: SharedDraft, writers: list[Cowriter]) -> Post:
    thread_id, (author, *others) = draft.thread_id, writers
    viewers = [_viewer_of(writer, thread_id) for writer in writers]
    signed = tuple((writer.user_id, str(writer)) for writer in others)
    post = submit_post(viewers[0], Draft(text=draft.text, speaker=str(author.speaker_id or ""), credits=signed))
    thread = thread_log.lock_thread(thread_id)
    if viewers[0].battle is None:
        scenes.follow_cowriters(thread, [writer.speaker for writer in others if writer.speaker])
    Follow.objects.bulk_create(
        [Follow(user_id=writer.user_id, thread=thread) for writer in others], ignore_conflicts=True
    )
    draft.post, draft.text = post, ""
    draft.save()
    _call_off(draft, [writer.user_id for writer in writers])
    return post


def _viewer_of(writer: Cowriter, thread_id: int) -> Viewer:
    """Each must still be able to write there, as the one whom they chose."""
    try:
        viewer = viewer_of(writer.user_id, thread_id)
        require_voice(viewer.silenced)
        if writer.speaker_id:
            characters.by_id(viewer.role, viewer.thread.campaign_id, str(writer.speaker_id))
    except (Http404, Refusal):
        raise Refusal("", f"{writer} can no longer write here, so it cannot be published as it is signed") from None
    return viewer


def _tell(draft: SharedDraft, by: Cowriter, deed: str) -> None:
    others = list(draft.writers.exclude(pk=by.pk).values_list("user_id", flat=True))
    _call_off(draft, others)
    news = f"{by.speaker or 'A player'} {deed}."
    notify(others, NoticeKind.STORY, draft.thread, news, address=draft.get_absolute_url())


def _call_off(draft: SharedDraft, user_ids: Collection[int]) -> None:
    notices = Notice.objects.filter(thread_id=draft.thread_id, user__in=user_ids, address=draft.get_absolute_url())
    notices.update(over=True)
