"""What every GM's ruling on a battle shares (C9): it takes a reason, stands in the thread, and is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from battles.engine.errors import Refusal
from battles.forum import audit, questions
from battles.forum.draft import ValidatedPost
from battles.models import Phase, Post
from battles.models.threads import id_mark
from battles.prose.markup import render
from battles.referee import locking
from battles.referee.locked_battle import LockedBattle
from battles.visibility.access import Viewer
from battles.visibility.whispers import listeners


@dataclass(frozen=True)
class Reason:
    text: str
    answers: Post | None = None  # the question that it settles
    in_private: bool = False  # for the one who asked, and only with no change to the battle

    def written_by(self, viewer: Viewer) -> ValidatedPost:
        if not viewer.role.is_gm:
            raise Refusal("C9", "Only a GM of this campaign can do that")
        prose, question = render(self.text), self.answers
        if not prose.text:
            raise Refusal("C9", "Give a reason: it stands in the thread")
        same_audience = question is not None and self.in_private == (question.to != Post.To.ALL)
        return ValidatedPost(
            author_id=viewer.user_id,
            prose=prose,
            to=Post.To.PLAYER if self.in_private else Post.To.ALL,
            recipient_id=question.author_id if question and self.in_private else None,
            gm_readers=self._gm_readers(viewer),
            asking=Post.Asking.ANSWER if question else "",
            counterpart=question.key if question and same_audience else "",
        )

    def _gm_readers(self, viewer: Viewer) -> tuple[int, ...]:
        """A private answer goes no further than its question did."""
        if not (self.in_private and self.answers):
            return ()
        return tuple(gm_id for gm_id in listeners(viewer).gms if id_mark(gm_id) in self.answers.gm_readers)


@contextmanager
def ruling(
    viewer: Viewer, deed: str, reason: Reason | str, *phases: Phase, even_if_set_aside: bool = False
) -> Iterator[tuple[LockedBattle, ValidatedPost]]:
    """The body appends one Action, with the writing that it is given. With no deed, it also writes the audit log."""
    reason = Reason(reason) if isinstance(reason, str) else reason
    validated = reason.written_by(viewer)
    with locking.lock_battle(viewer.thread.pk, even_if_set_aside) as locked:
        locking.require_phase(locked, *phases)
        yield locked, validated
        post = next(post for post in locked.posts if post.author_id == viewer.user_id)
        if reason.answers:
            questions.close(locked.thread, reason.answers, post)
        if deed:
            audit.record_post(viewer, deed, post)
