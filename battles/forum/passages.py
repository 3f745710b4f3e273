"""Whom a post's private lines are for. That is fixed as they are written, as it is for a whisper."""

from dataclasses import replace

from django.db.models import Q
from msgspec.structs import replace as replace_fields

from battles.engine.errors import Refusal
from battles.engine.names import fold, tidy
from battles.lib.users import fold_username
from battles.prose.markup import Prose
from battles.prose.private_lines import Passage, PrivateLines
from battles.visibility.access import Viewer
from battles.visibility.characters import characters_for
from battles.visibility.whispers import Listeners, listeners

GM_NAMES = ("gm", "gms", "the gm", "the gms")
MOST_NAMES = 20


def with_readers(
    viewer: Viewer, prose: Prose, named_gms: str | None = None, before: PrivateLines | None = None
) -> Prose:
    """A passage that an edit leaves alone keeps the readers that it had."""
    if prose.private is None:
        return prose
    present = listeners(viewer)
    kept = {passage.written: passage for passage in before.passages} if before else {}
    passages = tuple(
        kept.get(passage.written) or _addressed(viewer, passage, present, named_gms)
        for passage in prose.private.passages
    )
    return replace(prose, private=replace_fields(prose.private, passages=passages))


def for_gms(prose: Prose) -> Prose:
    """In lore, all private lines are the GMs'."""
    if prose.private is None:
        return prose
    if any(fold(passage.names) not in GM_NAMES for passage in prose.private.passages):
        raise Refusal("", "A page’s private lines can only be for the GMs: write [private=GM]…[/private]")
    passages = tuple(replace_fields(passage, for_any_gm=True) for passage in prose.private.passages)
    return replace(prose, private=replace_fields(prose.private, passages=passages))


def _addressed(viewer: Viewer, passage: Passage, present: Listeners, named_gms: str | None) -> Passage:
    names = [tidy(name).strip("\"'“”").removeprefix("@") for name in passage.names.split(",") if tidy(name)]
    if not 1 <= len(names) <= MOST_NAMES:
        raise Refusal("C10", f"Private lines name from 1 to {MOST_NAMES} readers")
    readers = {user_id for name in names for user_id in _readers_called(viewer, name, present)}
    return replace_fields(passage, readers=tuple(sorted(readers)), gm_readers=present.gms_among(named_gms))


def _readers_called(viewer: Viewer, name: str, present: Listeners) -> set[int]:
    """A player by their name, or by their character's or either end of it. The GMs read all private lines anyway."""
    folded = fold(name)
    found = {user_id for user_id, known in present.players.items() if fold_username(known) == fold_username(name)}
    cast = characters_for(viewer.user_id).filter(campaign_id=viewer.thread.campaign_id)
    namesakes = cast.filter(Q(folded_name=folded) | Q(folded_signature=folded))
    if not (found or folded in GM_NAMES or namesakes.exists()):
        namesakes = cast.filter(Q(folded_name__startswith=f"{folded} ") | Q(folded_name__endswith=f" {folded}"))
    players = {borrower or player for player, borrower in namesakes.values_list("player_id", "borrower_id")}
    is_for_gms = folded in GM_NAMES or None in players
    found |= {user_id for user_id in present.players if user_id in players}
    if len(found) > 1:
        raise Refusal("", f"“{name}” could be more than one reader. Use a name that only one of them has")
    if found or viewer.user_id in players or (is_for_gms and (present.gms or viewer.role.is_gm)):
        return found
    if is_for_gms:
        raise Refusal("", f"“{name}” means the neutral GMs, and none reads this thread. Name a GM by their own name")
    raise Refusal("", f"Nobody called “{name}” can read this thread, so those private lines would reach nobody")
