"""What a page asks before it posts a turn. The API asks nothing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.names import fold
from battles.engine.protocol import Preview
from battles.games import Game

END_TURN = "done"
CAUTIONS = {
    "surrender": "You are surrendering. That cannot be undone.",
    "offer draw": "If every other side offers a draw too, the battle ends at once.",
}


@dataclass(frozen=True)
class Questions:
    cautions: Sequence[str] = ()
    unused: str = ""
    is_open: bool = False  # the turn goes on after this post, and the others wait for its end
    idle: str = ""  # what ending it would leave undone

    def __bool__(self) -> bool:
        return bool(self.cautions or self.unused or self.is_open)


def caution_for(game: Game, order: str) -> str:
    cautions = {**CAUTIONS, **game.controls.cautions}
    return next((caution for start, caution in cautions.items() if fold(order).startswith(start)), "")


def questions_about(game: Game, preview: Preview) -> Questions:
    """A draft that is refused needs none."""
    if preview.refusal or not preview.lines:
        return Questions()
    cautions = dict.fromkeys(caution_for(game, line.order) for line in preview.lines)
    cautions.pop("", None)
    if cautions:
        return Questions(cautions=list(cautions))
    orders = [line.order for line in preview.lines if not line.order.startswith("ask gm")]
    if not orders:
        return Questions()
    ending = next((offer for offer in preview.offers if offer.order == offer.button == END_TURN), None)
    if ending and orders[-1] != END_TURN:
        return Questions(is_open=True, idle=f"{ending.note}." if ending.note else "")
    return Questions(unused=preview.unused)


def seal(orders: str) -> str:
    """Stands for orders about which nothing more need be asked, so that no answer covers other orders."""
    return hashlib.sha256(" ".join(orders.split()).encode()).hexdigest()[:16]
