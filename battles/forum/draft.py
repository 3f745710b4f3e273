"""What a player has written, before it is a post."""

import hashlib
import json
from dataclasses import dataclass, field, replace

from battles.engine.errors import Refusal
from battles.engine.names import tidy
from battles.forum import characters
from battles.forum.passages import with_readers
from battles.lib.ids import is_id
from battles.models import Character, Post
from battles.prose.markup import Prose, render
from battles.visibility.access import Viewer
from battles.visibility.whispers import MY_SIDE, SEVERAL, listeners

HALF_PRINT = 32


@dataclass(frozen=True, kw_only=True)
class Draft:
    text: str = ""
    orders: str = ""
    unit: str = ""
    speaker: str = ""  # a character's id
    character: str = ""  # or else a name
    makes_character: bool = False  # if nobody has that name. Otherwise it signs as plain text.
    next_speaker: str = ""  # the id of the one whose post it then is
    out_of_character: bool = False
    to: str = ""  # empty for everyone, "gm", "side", or players' ids between commas
    named_gms: str | None = None  # the ids of the GMs who, the form said, read whispers
    token: str = ""  # made with the form
    credits: tuple[tuple[int, str], ...] = ()  # the id and signature of each other writer who has agreed to it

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
    speaker: Character | None = None  # one who is new is saved with the post
    credits: tuple[tuple[int, str], ...] = ()
    next_speaker_id: int | None = None
    out_of_character: bool = False
    to: str = Post.To.ALL
    recipient_id: int | None = None
    readers: tuple[int, ...] = ()
    recipient_name: str = ""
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
    prose = render(draft.text, viewer.thread.campaign_id, may_be_private=True)
    if viewer.silenced and prose.text:
        remedy = ". You can still post orders, with no story" if viewer.seats else ""
        raise Refusal("", viewer.silenced + remedy)
    character, speaker = "", None
    if not (viewer.silenced or draft.out_of_character):
        character, speaker = _signature(viewer, draft)
    validated = ValidatedPost(
        author_id=viewer.user_id,
        prose=with_readers(viewer, prose, draft.named_gms),
        character=character,
        speaker=speaker,
        credits=draft.credits,
        next_speaker_id=int(draft.next_speaker) if is_id(draft.next_speaker) else None,
        out_of_character=draft.out_of_character,
        fingerprint=draft.fingerprint(viewer.user_id),
    )
    return _whispered(viewer, draft, validated) if draft.to else validated


def _signature(viewer: Viewer, draft: Draft) -> tuple[str, Character | None]:
    thread, name = viewer.thread, tidy(draft.character)
    if not name:
        speaker = characters.by_id(viewer.role, thread.campaign_id, draft.speaker) if draft.speaker else None
        return str(speaker or ""), speaker
    speaker = characters.by_name(viewer.role, thread.campaign_id, name)
    if speaker is None and draft.makes_character and viewer.role.is_member:
        is_secret = bool(draft.to) or thread.is_secret
        speaker = characters.newcomer(viewer.role, thread.campaign_id, name, is_secret)
    return str(speaker or name), speaker


def _whispered(viewer: Viewer, draft: Draft, validated: ValidatedPost) -> ValidatedPost:
    present = listeners(viewer)
    validated = replace(validated, gm_readers=present.gms_among(draft.named_gms))
    if draft.to == Post.To.GM and present.gms:
        if not validated.gm_readers:
            raise Refusal("", "The campaign’s GMs have changed. Reload the page to see who would read this")
        return replace(validated, to=Post.To.GM)
    if draft.to == MY_SIDE and present.allies:
        return replace(validated, to=Post.To.SOME, readers=present.allies, recipient_name=present.side)
    if draft.to == SEVERAL:
        raise Refusal("", "Tick those whom the whisper is for")
    ids = {str(user_id): user_id for user_id in present.players}
    if not ids.keys() >= set(draft.to.split(",")):
        raise Refusal("", "Whoever you are whispering to cannot read it here. Choose someone else")
    readers = tuple(dict.fromkeys(ids[chosen] for chosen in draft.to.split(",")))
    if len(readers) == 1:
        return replace(validated, to=Post.To.PLAYER, recipient_id=readers[0])
    names = ", ".join(present.players[user_id] for user_id in readers)
    return replace(validated, to=Post.To.SOME, readers=readers, recipient_name=names)
