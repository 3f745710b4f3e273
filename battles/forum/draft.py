"""What a player has written, before it is a post."""

import hashlib
import json
from dataclasses import dataclass, field

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import tidy
from battles.models import Post
from battles.prose.markup import Prose, render
from battles.visibility.access import Viewer
from battles.visibility.whispers import listeners

HALF_PRINT = 32


@dataclass(frozen=True, kw_only=True)
class Draft:
    text: str = ""
    orders: str = ""
    unit: str = ""
    character: str = ""
    out_of_character: bool = False
    to: str = ""  # empty for everyone, "gm", or a player's id
    named_gms: str | None = None  # the ids of the GMs who, the form said, read whispers
    token: str = ""  # made with the form

    def fingerprint(self, user_id: int | None) -> str:
        """Its first half stands for the form, which makes one post at most, and its second for the words."""
        if not self.token:
            return ""
        # The unit is left out: the page may have moved on to another by the time that the form is resent.
        return form_print(user_id, self.token) + _half_print([self.text.split(), self.orders.split(), self.to])


def form_print(user_id: int | None, token: str) -> str:
    return _half_print([user_id, token])


def _half_print(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:HALF_PRINT]


@dataclass(frozen=True, kw_only=True)
class ValidatedPost:
    """A draft's prose, checked and rendered. With no author it is the referee's."""

    author_id: int | None = None
    prose: Prose = field(default_factory=Prose)
    character: str = ""
    out_of_character: bool = False
    to: str = Post.To.ALL
    recipient_id: int | None = None
    gm_readers: tuple[int, ...] = ()
    by_computer: bool = False
    fingerprint: str = ""
    asking: str = ""
    counterpart: str = ""


def require_voice(silenced: str) -> None:
    if silenced:
        raise Refusal("", silenced)


def validate_draft(viewer: Viewer, draft: Draft) -> ValidatedPost:
    """Done before the thread is locked, since rendering a long post takes a while."""
    character = "" if draft.out_of_character else tidy(draft.character)
    if len(character) > limits.NAME_CHARACTERS:
        raise Refusal("C10", f"A character’s name can have {limits.NAME_CHARACTERS} characters")
    gm_readers = _gm_readers(viewer, draft) if draft.to else ()
    to_player, prose = draft.to not in ("", Post.To.GM), render(draft.text)
    if viewer.silenced and prose.text:
        remedy = ". You can still post orders, with no story" if viewer.seats else ""
        raise Refusal("", viewer.silenced + remedy)
    return ValidatedPost(
        author_id=viewer.user_id,
        prose=prose,
        character="" if viewer.silenced else character,
        out_of_character=draft.out_of_character,
        to=Post.To.PLAYER if to_player else draft.to or Post.To.ALL,
        recipient_id=int(draft.to) if to_player else None,
        fingerprint=draft.fingerprint(viewer.user_id),
        gm_readers=gm_readers,
    )


def _gm_readers(viewer: Viewer, draft: Draft) -> tuple[int, ...]:
    """A GM who became neutral after the form was drawn was not named in it, and does not read the whisper."""
    present = listeners(viewer)
    gms = [gm_id for gm_id in present.gms if draft.named_gms is None or str(gm_id) in draft.named_gms.split()]
    if draft.to not in dict(present.choices()):
        raise Refusal("", "Whoever you are whispering to cannot read it here. Choose someone else")
    if draft.to == Post.To.GM and not gms:
        raise Refusal("", "The campaign’s GMs have changed. Reload the page to see who would read this")
    return tuple(gms)
