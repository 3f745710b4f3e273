"""What every GM's ruling on a battle shares (C9): it takes a reason, stands in the thread, and is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from battles.engine.errors import Refusal
from battles.forum import questioning
from battles.forum.draft import Writing
from battles.gm import audit
from battles.models import Phase, Post
from battles.models.threads import id_mark
from battles.prose.markup import render
from battles.referee import door
from battles.referee.table import Table
from battles.visibility.access import Viewer
from battles.visibility.whispers import listeners


@dataclass(frozen=True)
class Reason:
    text: str
    answers: Post | None = None  # the question that it settles
    in_private: bool = False  # for the one who asked, and only with no change to the battle

    def written_by(self, viewer: Viewer) -> Writing:
        if not viewer.role.is_gm:
            raise Refusal("C9", "Only a GM of this campaign can do that")
        prose, question = render(self.text), self.answers
        if not prose.text:
            raise Refusal("C9", "Give a reason: it stands in the thread")
        same_audience = question is not None and self.in_private == (question.to != Post.To.ALL)
        return Writing(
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
) -> Iterator[tuple[Table, Writing]]:
    """The body appends one Action, with the writing that it is given. With no deed, it also writes the audit log."""
    reason = Reason(reason) if isinstance(reason, str) else reason
    writing = reason.written_by(viewer)
    with door.enter(viewer.thread.pk, even_if_set_aside) as table:
        door.require_phase(table, *phases)
        yield table, writing
        post = next(post for post in table.posts if post.author_id == viewer.user_id)
        if reason.answers:
            questioning.close(table.thread, reason.answers, post)
        if deed:
            audit.record_post(viewer, deed, post)
