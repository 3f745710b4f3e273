"""Answering a question (C12), in a battle or in a discussion."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import transaction

from battles.engine.protocol import Fact
from battles.forum import audit, discussions, questions, thread_log
from battles.referee import gm
from battles.referee.ruling import Reason
from battles.visibility.access import Viewer


def answer(viewer: Viewer, reason: Reason, facts: Mapping[str, Fact]) -> None:
    """With facts, the answer is the reason for their correction, and so is for all to read (C9)."""
    if facts:
        gm.correct(viewer, facts, replace(reason, in_private=False))
    elif viewer.battle:
        gm.answer(viewer, reason)
    elif reason.answers:
        validated = reason.written_by(viewer)
        with transaction.atomic():
            thread = thread_log.lock_thread(viewer.thread.pk)
            post = discussions.write(thread, validated)
            questions.close(thread, reason.answers, post)
            thread.save()
            audit.record_post(viewer, "answered a question", post)
