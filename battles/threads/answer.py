from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.errors import Refusal
from battles.models import Post
from battles.prose.markup import Prose
from battles.turns.questions import Questions
from battles.visibility.posts import VisiblePost


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What a draft gets in place of a post: a refusal, a question, the orders suggested for it, or its preview."""

    refusal: Refusal | None = None
    earlier: Post | None = None  # that the same form has already made
    missed: Sequence[VisiblePost] = ()  # moves that the page had not seen
    questions: Questions | None = None
    answered: str = ""  # what the form sends to say yes
    suggestion: str = ""
    prose: Prose | None = None

    @property
    def status(self) -> int:
        return 422 if self.refusal or self.questions else 200
