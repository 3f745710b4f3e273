"""A first battle teaches itself, one hint at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.controls import Hint, Shortcut
from battles.models import Action, Battle
from battles.turns.editor import DraftEditor

TABS = ("story", "sheets")
READY = Hint("post", "Now post.")


@dataclass(frozen=True)
class PlacedHint:
    text: str
    beside: str = ""  # a button or a tab, by its key
    places: Sequence[str] = ()  # or else whichever of these is nearest to the middle of the board


def hint_for(editor: DraftEditor, battle: Battle) -> PlacedHint | None:
    viewer, hints = editor.viewer, editor.game.controls.hints
    is_sandbox = not battle.setup[battle.rules.units_field]
    if not viewer.thread.campaign.practice_of_id or is_sandbox or editor.selection.standing:
        return None
    if editor.menu or editor.armed or editor.preview.refusal:
        return None
    mine = viewer.thread.posts.filter(author_id=viewer.user_id or 0, action__kind=Action.Kind.ORDERS)
    turn = mine[: len(hints)].count()
    if turn >= len(hints):
        return None
    for hint in hints[turn]:
        if placed := _placed(editor, hint):
            return placed
    return PlacedHint(READY.text, READY.beside) if editor.lines else None


def _placed(editor: DraftEditor, hint: Hint) -> PlacedHint | None:
    """If what it names is there to be used."""
    if hint.beside in TABS:
        return None if editor.lines else PlacedHint(hint.text, hint.beside)
    if editor.offers_of(hint.beside):
        return PlacedHint(hint.text, hint.beside)
    for offer in editor.offers:
        places = offer.places or [aim.place for aim in offer.aims if aim.place]
        is_a_change = isinstance(offer, Shortcut) and offer.replaces
        if offer.kind == hint.beside and places and not is_a_change:
            return PlacedHint(hint.text, places=places)
    return None
