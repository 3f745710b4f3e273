"""Playing a battle file through its rule set, as the rules service would, with no database."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from battles.engine import fleet
from battles.engine.battle_file import BattleFile, FilePost, Script
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event
from battles.engine.names import fold
from battles.engine.orders import has_orders
from battles.engine.protocol import Fact, Seat, Step
from battles.engine.questions import split_questions
from battles.engine.records import Log
from battles.engine.redoing import BROKEN, begin

STORY_ONLY = (
    "this is one reader’s view of a battle still in play, and lacks the secrets that the rules need. "
    "It can be imported, and the battle can be played from a file that is exported once it is archived"
)


class Played(Struct, frozen=True):
    """The setup (number 0) or one post, and how the battle stood after it."""

    number: int
    now: int
    post: FilePost | None
    refusal: Refusal | None
    events: list[Event]
    facts: dict[str, Fact]


def play_file(file: BattleFile) -> Iterator[Played]:
    if file.archive and file.archive.story_only:
        raise FormatError(STORY_ONLY)
    try:
        yield from _play(file)
    except BROKEN as error:
        if file.fork is None or isinstance(error, FormatError):
            raise
        raise FormatError("fork: the rules cannot play on from this state") from None


def _play(file: BattleFile) -> Iterator[Played]:
    try:
        playback = _Playback(file)
    except Refusal as refusal:
        yield Played(0, 0, None, refusal, [], {})
        return
    yield playback.result(0, None, None)
    for number, post in enumerate(file.posts, 1):
        try:
            playback.take(number, post)
        except Refusal as refusal:
            yield playback.result(number, post, refusal)
        except FormatError as error:
            raise FormatError(f"post {number}, {error}") from None
        else:
            yield playback.result(number, post, None)


class _Playback:
    def __init__(self, file: BattleFile) -> None:
        self.file = file
        self.rules = file.rules
        self.now = 0
        self.events: list[Event] = []
        self.state: Any = None
        self.wanted_again = {post.rewind for post in file.posts}
        self.kept: dict[int, tuple[Any, int]] = {}
        self._keep(begin(file, self._dice(0, {})))

    def result(self, number: int, post: FilePost | None, refusal: Refusal | None) -> Played:
        if number in self.wanted_again:
            self.kept[number] = self.state, self.now
        events, self.events = self.events, []
        return Played(number, self.now, post, refusal, events, self.rules.facts(self.state))

    def take(self, number: int, post: FilePost) -> None:
        rules, dice = self.rules, self._dice(number, post.dice)
        if post.at is not None:
            self._wait(round(post.at * 60), dice, post.log)
        if post.by is not None:
            self._give_orders(post, self._logged_seats(post) or self._seats(post.by), dice)
        elif post.back is not None:
            self._keep(rules.come_back(self.state, self._unit(post.back), post.facts, dice, self.now))
        elif post.set is not None:
            self._keep(rules.correct(self.state, post.facts, dice, self.now))
        elif post.join is not None:
            self._keep(rules.join(self.state, post.join, dice, self.now))
        elif post.leave is not None:
            self._keep(rules.leave(self.state, self._unit(post.leave), dice, self.now))
        elif post.deadline:
            self._keep(rules.expire(self.state, dice, self.now))
        elif post.rewind is not None:
            self._rewind(post.rewind)
        elif post.end:
            if not rules.standing(self.state).finished:
                self._keep(rules.end(self.state, post.winner))
            # On the site, the after-battle step is a post of its own, with its own dice.
            if not rules.standing(self.state).settled and not (post.log and post.log.kind == "end"):
                self._keep(rules.settle(self.state, dice))

    def _give_orders(self, post: FilePost, named: list[Seat], dice: Dice) -> None:
        """A heading speaks for all of its unit's seats, unless the post's own are among them."""
        text, seats = split_questions(post.order_text)[0], self.rules.seats(self.state)
        if has_orders(text):
            orders = fleet.FleetOrders(text, seats, named[0].side, named[0].unit)
            own = {seat.unit for seat in named}
            held = named + [seat for seat in seats if seat.unit not in own]
            self._keep(fleet.play(self.rules, self.state, orders, fleet.speaking(orders, held), dice, self.now))

    def _wait(self, until: int, dice: Dice, log: Log | None) -> None:
        """In an export, each thing that time does has a post of its own."""
        if until < self.now:
            raise FormatError(f"at: minute {until / 60:g} comes before minute {self.now / 60:g} of the post above")
        falls = log is None or log.kind == "time"
        while falls and (due := self.rules.next_due(self.state)) is not None and due <= until:
            self._keep(self.rules.fall_due(self.rules.advance(self.state, due), dice, due))
            falls = log is None
        self.state, self.now = self.rules.advance(self.state, until), until

    def _rewind(self, number: int) -> None:
        if number not in self.kept:
            raise Refusal("C9", f"Post {number} is not an earlier post that still stands")
        self.state, self.now = self.kept[number]
        self.kept = {earlier: kept for earlier, kept in self.kept.items() if earlier <= number}
        self.events.append(Event("C9", f"The battle is rewound to post {number}"))

    def _logged_seats(self, post: FilePost) -> list[Seat]:
        """A player may hold only some of a unit's seats, which no one name can say."""
        if post.log is None or post.log.seat_name != post.by:
            return []
        active = {seat.key: seat for seat in self.rules.seats(self.state) if seat.active}
        return [active[key] for key in post.log.seats if key in active]

    def _seats(self, name: str) -> list[Seat]:
        """One seat by its name, or all of a unit's."""
        seats = [seat for seat in self.rules.seats(self.state) if seat.active]
        exact = [seat for seat in seats if seat.name == name]
        named = exact or [seat for seat in seats if fold(name) in (fold(seat.name), fold(seat.unit_name))]
        if not named:
            raise Refusal("C2", f"There is no seat called “{name}”")
        return named

    def _unit(self, name: str) -> str:
        """By its id or its name."""
        outcomes = self.rules.outcomes(self.state)
        for outcome in sorted(outcomes, key=lambda outcome: outcome.unit != name):
            if outcome.unit == name or fold(outcome.name) == fold(name):
                return outcome.unit
        raise Refusal("C9", f"There is no unit called “{name}”")

    def _dice(self, number: int, script: Script) -> Dice:
        return Dice(str(self.file.seed).encode(), number, self.file.dice | script)

    def _keep(self, step: Step[Any]) -> None:
        self.state = step.state
        self.events += step.events
