"""How a game is played by pointing. None of this is a rule: it only writes order lines, which are checked as ever."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from battles.engine.protocol import Offer, Preview


class Button(NamedTuple):
    """One place in the row under the board. It gives the offers that name its key."""

    key: str
    label: str  # empty to take its offer's
    icon: str


FIRE_ALL = Button("all", "Fire all", "target")
REPEAT = Button("repeat", "Repeat", "restart")
DONE = Button("done", "", "done")


class Shortcut(Offer, frozen=True, kw_only=True):
    """A common turn, or a change of mind, in one gesture. Any of its lines that is refused is left out."""

    write: Callable[[str], str] | None = None  # its lines for an aim, where they are dear to work out
    members: Mapping[str, str] = {}  # a line for each of the preview's choices, any of which can be left out
    replaces: int = 0  # a line of the draft


class Hint(NamedTuple):
    """For a first battle. It stands beside a button, a tab, or a place of an offer of that kind."""

    beside: str
    text: str


@dataclass(frozen=True, kw_only=True)
class ControlScheme:
    prompt: str = "Choose an order, and then post."
    prompt_for: Callable[[Preview], str] = lambda preview: ""  # where the usual one would mislead
    buttons: Callable[[Any], Sequence[Button]] | None = None  # of a preview; by default, one for each offer
    shortcuts: Callable[[Any], Sequence[Shortcut]] = lambda preview: ()
    chooses_targets: bool = True  # else a preview's choices are the player's own pieces
    place_of: Callable[[str], str] = lambda unit: unit  # on the board
    next_focus: Callable[[Preview], str] = lambda preview: preview.focus  # once an order has been given
    cautions: Mapping[str, str] = field(default_factory=dict)  # what cannot be undone, by how its order starts
    next_turn: Callable[[Any, Sequence[str]], Any] = lambda state, seats: state  # to draft standing orders on
    sealed_arrows: Callable[[Any], Sequence[tuple[str, str]]] = lambda view: ()  # from one place to another
    hints: Sequence[Sequence[Hint]] = ()  # for each of a newcomer's first turns; the first that applies is shown
