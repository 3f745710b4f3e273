"""Players for tests: one who picks at random from what any game offers, alone or against the computer."""

import random
from dataclasses import dataclass
from typing import Any

from battles.engine.dice import Dice
from battles.engine.protocol import Offer
from battles.engine.simulation import Fight

# Left to an even choice, a random player gives up before anything has happened.
RARE = {"surrender": 0.02, "offer draw": 0.05, "retreat": 0.3, "lower shields": 0.3, "dismiss {n}": 0.1}


@dataclass
class Table:
    """A battle in play, with its clock and its numbered dice."""

    rules: Any
    seed: int
    state: Any = None
    now: int = 0
    number: int = 0

    def dice(self):
        self.number += 1
        return Dice(str(self.seed).encode(), self.number)

    def keep(self, step):
        self.state = step.state
        return step

    def start(self, setup):
        return self.keep(self.rules.start(setup, self.dice()))

    def post(self, seat, orders):
        return self.keep(self.rules.play(self.state, [seat], orders, self.dice(), self.now))

    def wait(self, seconds):
        rules, until = self.rules, self.now + seconds
        while (due := rules.next_due(self.state)) is not None and due <= until:
            self.keep(rules.fall_due(rules.advance(self.state, due), self.dice(), due))
        self.state, self.now = rules.advance(self.state, until), until

    @property
    def standing(self):
        return self.rules.standing(self.state)


class RandomPlayer:
    """Plays every seat of any game, knowing only the protocol and what previews offer."""

    def __init__(self, table):
        self.table = table
        self.chance = random.Random(table.seed)

    def seat(self):
        seats = [seat for seat in self.table.rules.seats(self.table.state) if seat.active]
        return self.chance.choice([seat for seat in seats if seat.awaited] or seats).key

    def offers(self, seat, draft="", crewmates=()):
        table, seats = self.table, [seat, *crewmates]
        preview = table.rules.preview(table.state, seats, draft, table.now)
        assert preview.refusal is None, f"{draft!r} was made of offers, and yet: {preview.refusal}"
        if len(preview.choices) > 1:
            preview = table.rules.preview(table.state, seats, draft, table.now, self.chance.choice(preview.choices)[0])
        return preview.offers

    def line(self, offer: Offer):
        if offer.aims:
            return offer.line(self.chance.choice(offer.aims).value)
        return offer.line(self.chance.choice([offer.suggested, self.chance.choice(offer.amounts or [0])]))

    def draft(self, seat):
        lines = []
        for _ in range(self.chance.randint(1, 4)):
            if offers := self.offers(seat, "\n".join(lines)):
                weights = [RARE.get(offer.order, 4 if offer.repeats or offer.aims else 1) for offer in offers]
                (offer,) = self.chance.choices(offers, weights)
                if self.chance.random() < RARE.get(offer.order, 1) * 4:
                    lines.append(self.line(offer))
        return "\n".join(lines)

    def move(self):
        """Post for one seat, and let some minutes pass."""
        seat = self.seat()
        if orders := self.draft(seat):
            self.table.post(seat, orders)
        self.table.wait(self.chance.randrange(600))


def fought(rules, setup, seed=0):
    """The last state of a battle between computer captains."""
    fight = Fight.begin(rules, setup, seed)
    fight.finish()
    assert not fight.progress.refused
    return fight.state


class AgainstChance(Fight):
    """The computer has one side. The others give a full post of random legal orders, but never give up or run."""

    QUITTING = ("surrender", "offer draw", "retreat", "withdraw", "escape", "dismiss", "casualties")
    MOST_LINES = 12

    def take(self, side):
        self.side, self.player = side, RandomPlayer(self)

    def orders(self, crew):
        if crew[0].side == self.side:
            return super().orders(crew)
        (seat, *crewmates), player, lines = [seat.key for seat in crew], self.player, []
        while len(lines) < self.MOST_LINES:
            offers = player.offers(seat, "\n".join(lines), crewmates)
            if not (
                useful := [offer for offer in offers if not offer.order.startswith((*self.QUITTING, "hold", "done"))]
            ):
                break
            lines.append(player.line(player.chance.choice(useful)))
        offered = {offer.order for offer in player.offers(seat, "\n".join(lines), crewmates)}
        return "\n".join(lines + ["done"] * ("done" in offered)) or "hold" * ("hold" in offered)
