"""Computer captains fight a battle out, again and again, with no database and no clock."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from msgspec import Struct

from battles.engine.captaincy import captain_of, captains_of, whim
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Knowledge
from battles.engine.names import Names
from battles.engine.protocol import DRAW, RuleSet, Seat, Step, Table

MOST_ROUNDS = 200  # a battle that outlasts them is unfinished
MOST_MOVES_A_SEAT = 20 * MOST_ROUNDS
EVERYTHING = Knowledge(everything=True)


class Progress(Struct):
    """How far a fight has got. With its state and its seed, it is all that is needed to take the fight up again."""

    now: int = 0
    moves: int = 0
    refused: int = 0
    full_charges: dict[str, int] = {}  # on a clock, how often each unit has posted
    given_up: bool = False


class Tactics(Struct, frozen=True):
    """How the sides play."""

    first: str = ""  # the side that always posts first; with none, chance decides
    captains: dict[str, str] = {}  # a level or a style, by side

    def __str__(self) -> str:
        clauses = [f"{side} plays {key.replace('-', ' ')}" for side, key in self.captains.items()]
        return "; ".join([*clauses, f"{self.first} always posts first"] if self.first else clauses)


USUAL = Tactics()


class Fight:
    """One battle, with the computer in every seat. It posts when the site would have it post."""

    def __init__(
        self, rules: RuleSet[Any], state: Any, seed: str, progress: Progress | None = None, tactics: Tactics = USUAL
    ) -> None:
        self.rules, self.state, self.seed, self.progress = rules, state, seed, progress or Progress()
        self.temper = int(whim(0, seed) * 2**32)
        self.tactics = tactics

    @classmethod
    def begin(cls, rules: RuleSet[Any], setup: Table, seed: int, number: int = 0, tactics: Tactics = USUAL) -> Self:
        """One of a run's battles."""
        own = seed_of(seed, number)
        return cls(rules, rules.start(setup, Dice(own.encode(), 0)).state, own, tactics=tactics)

    @property
    def now(self) -> int:
        return self.progress.now

    @property
    def rounds(self) -> int:
        """On a clock, a round is a post at full power."""
        fought = self.rules.facts(self.state).get("round", 0)
        return max([fought if isinstance(fought, int) else 0, *self.progress.full_charges.values()])

    @property
    def is_over(self) -> bool:
        return self.progress.given_up or self.rules.standing(self.state).finished

    def finish(self) -> None:
        while not self.is_over:
            self.move()

    def move(self) -> None:
        """One post; or, when nobody has one, a deadline or the passing of time."""
        progress, seats = self.progress, self.rules.seats(self.state)
        progress.moves += 1
        dice = Dice(self.seed.encode(), progress.moves)
        if not any(self._post(crew, dice) for crew in self._crews(seats)):
            self._wait(dice)
        # Counting the rounds is slow, so it is done only now and then.
        if progress.moves >= MOST_ROUNDS and progress.moves % len(seats) == 0:
            progress.given_up |= self.rounds > MOST_ROUNDS or progress.moves > MOST_MOVES_A_SEAT * len(seats)

    def orders(self, crew: Sequence[Seat]) -> str:
        side = crew[0].side
        view = self.rules.view(self.state, Knowledge(frozenset({side})))
        captain = captain_of(self.rules, self.tactics.captains.get(side, ""))
        return captain(view, [seat.key for seat in crew], self.now, self.temper)

    def _crews(self, seats: Sequence[Seat]) -> Iterator[list[Seat]]:
        """The seats of each unit that is due to post. But for the side that is first, chance sets their order."""
        due = {seat.unit: seat.side for seat in seats if seat.wants_orders}
        units = sorted(due, key=lambda unit: whim(self.temper, self.progress.moves, unit))
        units.sort(key=lambda unit: due[unit] != self.tactics.first)
        return ([seat for seat in seats if seat.unit == unit and seat.active] for unit in units)

    def _post(self, crew: Sequence[Seat], dice: Dice) -> bool:
        if not (orders := self.orders(crew)):
            return False
        try:
            self._keep(self.rules.play(self.state, [seat.key for seat in crew], orders, dice, self.now))
        except Refusal:
            self.progress.refused += 1
            return False
        if not any(seat.awaited for seat in crew):
            charges = self.progress.full_charges
            charges[crew[0].unit] = charges.get(crew[0].unit, 0) + 1
        return True

    def _wait(self, dice: Dice) -> None:
        rules = self.rules
        if rules.standing(self.state).turn:
            self._keep(rules.expire(self.state, dice, self.now))
            return
        due = rules.next_due(self.state)
        times = [time for time in (due, rules.next_change(self.state, EVERYTHING, self.now)) if time is not None]
        if not times:
            self.progress.given_up = True
            return
        self.progress.now = max(self.now, min(times))
        self.state = rules.advance(self.state, self.now)
        if due is not None and due <= self.now:
            self._keep(rules.fall_due(self.state, dice, self.now))

    def _keep(self, step: Step[Any]) -> None:
        self.state = step.state


def seed_of(seed: int, number: int) -> str:
    return f"{seed}/{number}"


class Tally(Struct):
    """How some battles of one setup came out."""

    wins: dict[str, int]  # for every side, in the setup's order
    draws: int = 0
    unfinished: int = 0
    refused: int = 0
    rounds: dict[int, int] = {}  # how many of the finished battles lasted each number of rounds

    @classmethod
    def of(cls, seats: Sequence[Seat]) -> "Tally":
        return cls(dict.fromkeys((seat.side for seat in seats), 0))

    @property
    def battles(self) -> int:
        return sum(self.wins.values()) + self.draws + self.unfinished

    def add(self, fight: Fight) -> None:
        standing = fight.rules.standing(fight.state)
        self.refused += fight.progress.refused
        if not standing.finished:
            self.unfinished += 1
            return
        if standing.winner == DRAW:
            self.draws += 1
        else:
            self.wins[standing.winner] = self.wins.get(standing.winner, 0) + 1
        rounds = fight.rounds
        self.rounds[rounds] = self.rounds.get(rounds, 0) + 1

    def percentile(self, percent: int) -> int | None:
        """Of the rounds that finished battles lasted."""
        lengths = sorted(Counter(self.rounds).elements())
        return lengths[min(len(lengths) * percent // 100, len(lengths) - 1)] if lengths else None


def simulate(
    rules: RuleSet[Any], setup: Table, battles: int, seed: int = 0, tactics: Tactics = USUAL
) -> Iterator[Tally]:
    """The tally after each battle. A longer run begins with the battles of a shorter one."""
    tally = None
    for number in range(battles):
        fight = Fight.begin(rules, setup, seed, number, tactics)
        tally = tally or Tally.of(rules.seats(fight.state))
        fight.finish()
        tally.add(fight)
        yield tally


def checked_tactics(rules: RuleSet[Any], sides: Iterable[str], first: str, captains: Mapping[str, str]) -> Tactics:
    """From names as people type them."""
    known, styles = Names("side", sides), captains_of(rules)

    def side(typed: str) -> str:
        if found := known.whole(typed):
            return found[0]
        raise FormatError(f"there is no side called {typed!r}; the nearest is {known.nearest(typed)!r}")

    def style(typed: str) -> str:
        key = "-".join(typed.casefold().split())
        if key in styles:
            return key
        hint = f"try {', '.join(styles)}" if styles else "this game has only the one"
        raise FormatError(f"there is no captain called {typed!r}; {hint}")

    return Tactics(side(first) if first else "", {side(name): style(key) for name, key in captains.items()})
