"""Questions for the GM (C12). A question is a post, which waits until another post answers it."""

from collections.abc import Mapping

from battles.engine.errors import Refusal
from battles.forum import thread_log
from battles.forum.draft import ValidatedPost
from battles.models import Post, Thread
from battles.models.campaigns import gms_of
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.prose.markup import render
from battles.visibility.access import Viewer
from battles.visibility.whispers import listeners


def put_to_gm(viewer: Viewer, questions: Mapping[int, str]) -> ValidatedPost:
    """Orders can be sealed, so a question among them is whispered: to a GM who competes, if none is neutral."""
    if viewer.role.banned:
        raise Refusal("", viewer.role.silenced)
    if empty := [line for line, question in questions.items() if not question]:
        raise Refusal("C12", "Write your question after “ask gm”", empty[0])
    gms = [user_id for user_id in gms_of(viewer.thread.campaign_id) if user_id != viewer.user_id]
    if not gms:
        raise Refusal("C12", "There is no GM here to ask, other than yourself", min(questions))
    neutral = tuple(listeners(viewer).gms)
    return ValidatedPost(
        author_id=viewer.user_id,
        prose=render("\n\n".join(questions.values())),
        to=Post.To.GM if neutral else Post.To.PLAYER,
        recipient_id=None if neutral else gms[0],
        gm_readers=neutral,
        asking=Post.Asking.OPEN,
    )


def close(thread: Thread, question: Post, answer: Post) -> None:
    """Under the thread's lock; the caller saves the thread."""
    counterpart = answer.key if answer.counterpart else ""
    still_open = Post.objects.filter(pk=question.pk, asking=Post.Asking.OPEN)
    if not still_open.update(asking=Post.Asking.ANSWERED, counterpart=counterpart):
        raise Refusal("C12", "That question has been answered already")
    thread_log.mark_words_changed(thread, question)
    if question.author_id and question.author_id != answer.author_id:
        notifying.notify([question.author_id], NoticeKind.GM, thread, "The GM has answered your question.", answer)
