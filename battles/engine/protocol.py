"""What a game must do to be refereed here.

Every method is a pure function: it leaves the state that it is given alone, and reads no clock. `now` is battle
time, in seconds. What the rules forbid is raised as a Refusal, and data of the wrong shape as a FormatError.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Audience, Event, Knowledge

State = TypeVar("State")
View = TypeVar("View", default=Any)  # what a viewer may know of a state
Fact = bool | int | float | str | list[str]
Table = Mapping[str, Any]
DRAW = "draw"


class Seat(Struct, frozen=True, kw_only=True):
    """A job that one player holds. A unit may have several, and one post may speak for all of them."""

    key: str
    name: str
    unit: str
    unit_name: str
    side: str
    active: bool = True  # False once the unit has passed to other hands; the old holder may still talk
    awaited: bool = False
    heir_of: str = ""  # a seat that arises in play goes to whoever holds this one
    audience: Audience = EVERYONE
    power: int | None = None  # where power comes back with time: what the seat has, for orders that wait on it
    full_power: int = 0

    @property
    def wants_orders(self) -> bool:
        """Whether a computer that holds the seat should post: when it is waited for, or its power is full."""
        return self.active and (self.awaited or (self.power is not None and self.power >= self.full_power))


class Standing(Struct, frozen=True, kw_only=True):
    """Where the battle has got to."""

    turn: str = ""  # each new value starts a new deadline; empty when none should run
    label: str = ""
    awaiting: str = "orders"
    winner: str = ""
    finished: bool = False  # may lag the winner, who can have prizes to deal with
    settled: bool = False  # the after-battle step has run


class Step(Struct, Generic[State], frozen=True):
    state: State
    events: Sequence[Event] = ()
    sealed: bool = False  # the orders are for their own side's eyes (C5)


class Aim(Struct, frozen=True):
    """One thing that an offer can be pointed at, and its place on the board."""

    value: str
    place: str = ""
    note: str = ""
    odds: str = ""


class Offer(Struct, frozen=True, kw_only=True):
    """A legal order that a control can write. With `amounts` or `aims`, `{n}` in it stands for one of them."""

    group: str
    label: str
    order: str
    note: str = ""
    kind: str = ""
    amounts: range | None = None
    suggested: int = 0
    repeats: bool = False  # takes a count (xN)
    aims: Sequence[Aim] = ()
    places: Sequence[str] = ()  # a tap on one of these, on the board, picks the offer
    direct: bool = False  # a tap on one of its aims gives it, if nothing else could be meant
    button: str = ""  # the key of the button under the board that gives it

    @property
    def key(self) -> str:
        return f"{self.group}/{self.label}"

    def line(self, value: int | str | None = None) -> str:
        if self.amounts is None and not self.aims:
            return self.order
        default = self.aims[0].value if self.aims else self.suggested
        filling = f" {default if value is None else value}"
        return "\n".join(filling.join(line.rsplit(" {n}", 1)) for line in self.order.split("\n"))


class Forecast(Struct, frozen=True):
    """One line of a draft, as the referee understood it."""

    line: int
    order: str
    note: str = ""
    words: str = ""  # for its card, where the order itself is not plain
    actor: str = ""  # who carries it out, if that is not the whole unit
    source: str = ""  # these two are places on the board, between which it is drawn
    target: str = ""


class Preview(Struct, frozen=True, kw_only=True):
    """A draft up to its first refusal, and what could be ordered next."""

    lines: Sequence[Forecast] = ()
    refusal: Refusal | None = None
    summary: str = ""
    spent: int = 0
    budget: int = 0
    offers: Sequence[Offer] = ()
    choices: Sequence[tuple[str, str]] = ()  # the ids and names of what the offers can be aimed at
    places: Mapping[str, str] = {}  # where each of the choices is on the board, by its id
    finished: frozenset[str] = frozenset()  # the choices that have nothing left to do
    focus: str = ""
    replaces: str = ""  # the sealed orders that posting would replace
    unused: str = ""  # a sentence, if posting this would leave most of the turn unused


class Outcome(Struct, frozen=True, kw_only=True):
    """How a unit came out of the battle."""

    unit: str
    name: str
    status: str
    holder: str  # the side that has it now; empty if nobody does
    facts: Mapping[str, Fact]


class RuleSet(Protocol[State, View]):
    id: str
    version: int  # raised when a rule changes, and kept on each Action
    state_type: type[State]
    state_format: int  # raised when the stored shape changes, together with a step in `upgrade`
    units_field: str  # the setup's list of units, each with an `id`, a `name` and a `side`
    dice: Mapping[str, int]  # each purpose, and the most sides that its die has

    def upgrade(self, stored: dict[str, Any], stored_format: int, /) -> dict[str, Any]:
        """A stored state, one format newer."""

    def muster(self, setup: Table, /) -> Sequence[Seat]:
        """Check a setup that may still be short of units, and list its seats."""

    def start(self, setup: Table, dice: Dice, /) -> Step[State]: ...

    def seats(self, state: State, /) -> Sequence[Seat]: ...

    def standing(self, state: State, /) -> Standing: ...

    def preview(self, state: State, seats: Sequence[str], orders: str, now: int, focus: str = "", /) -> Preview:
        """The check that `play` makes, with no dice. It tells nothing that these seats may not know."""

    def play(self, state: State, seats: Sequence[str], orders: str, dice: Dice, now: int, /) -> Step[State]:
        """Take a post with at least one order, from one or more seats of one unit."""

    def advance(self, state: State, now: int, /) -> State:
        """Let time pass silently. Two short steps give the same state as one long one."""

    def next_change(self, state: State, knowledge: Knowledge, now: int, /) -> int | None:
        """When time alone will next change what this viewer can see or order."""

    def next_due(self, state: State, /) -> int | None:
        """When time will next cause something worth a post."""

    def fall_due(self, state: State, dice: Dice, now: int, /) -> Step[State]:
        """Do what `next_due` foretold."""

    def expire(self, state: State, dice: Dice, now: int, /) -> Step[State]:
        """The deadline has passed: hold for whoever is still awaited, and move on to a new turn (C7)."""

    def correct(self, state: State, facts: Mapping[str, Fact], dice: Dice, now: int, /) -> Step[State]: ...

    def join(self, state: State, unit: Table, dice: Dice, now: int, /) -> Step[State]:
        """Bring a new unit into a running battle."""

    def leave(self, state: State, unit: str, dice: Dice, now: int, /) -> Step[State]:
        """Take a unit out of the fight while a linked battle decides its fate."""

    def come_back(self, state: State, unit: str, facts: Mapping[str, Fact], dice: Dice, now: int, /) -> Step[State]:
        """Return a unit that left, with what became of it."""

    def end(self, state: State, winner: str, /) -> Step[State]:
        """The GM's ending (C6)."""

    def settle(self, state: State, dice: Dice, /) -> Step[State]:
        """The after-battle step of a finished battle."""

    def outcomes(self, state: State, /) -> Sequence[Outcome]: ...

    def facts(self, state: State, /) -> dict[str, Fact]:
        """The battle as an all-seeing GM has it."""

    def view(self, state: State, knowledge: Knowledge, /) -> View:
        """What the board is drawn from, built from what this viewer may know."""

    def captain(self, view: View, seats: Sequence[str], now: int, temper: int, /) -> str:
        """The computer's post for these seats of one unit, from their side's `view` alone. It is never refused.

        It is empty if they have nothing to post now. Seats that have sealed orders, or are not waited for, may get
        a post all the same, as a suggestion: `wants_orders` says when one is due. `temper` varies the close choices.
        """

    def fork(self, state: State, knowledge: Knowledge, /) -> State:
        """A battle that can be played on, and holds only what this viewer may know. It refuses if no fight is left."""
