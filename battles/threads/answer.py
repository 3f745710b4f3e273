from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.errors import Refusal
from battles.models import Post
from battles.prose.markup import Prose
from battles.visibility.posts import VisiblePost


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What stands under the composer: why a draft was refused, the orders suggested for it, or its preview."""

    refusal: Refusal | None = None
    earlier: Post | None = None  # that the same form has already made
    missed: Sequence[VisiblePost] = ()  # moves that the page had not seen
    suggestion: str = ""
    prose: Prose | None = None

    @property
    def status(self) -> int:
        return 422 if self.refusal else 200
