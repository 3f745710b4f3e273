"""Battles that start as the worked cases do, for tests of what a case cannot say: previews, seats, whole reports."""

import tomllib
from functools import cache

import pytest

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from spacewars.commands.referee import RULE_SETS
from tests.support.running import ROOT
from tests.support.watched import Watched

FOLDER = ROOT / "tests" / "cases"


@cache
def read_cases(name):
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


def laid_over(name, case):
    """`dice` and `options` are merged, `change` patches ships by name, and `add` brings more from the file's cast."""
    document = read_cases(name)
    base = document.get("base") or read_cases(document["extends"])["base"]
    merged = base | case | {key: base.get(key, {}) | case.get(key, {}) for key in ("dice", "options")}
    units = RULE_SETS[merged["rules"]].units_field
    added = [document["cast"][name] | {"name": name} for name in case.get("add", [])]
    change = merged.pop("change", {})
    merged.pop("add", None)
    return merged | {units: [unit | change.get(unit.get("name"), {}) for unit in [*merged.get(units, []), *added]]}


class Scene:
    """Keywords that are left over script the dice, by purpose. `scene["Raptor.hull"]` is a fact."""

    def __init__(self, cases, **case):
        setup = laid_over(f"{cases}.toml", case)
        self.rules = Watched(RULE_SETS[setup.pop("rules")])
        self.script = setup.pop("dice")
        self.now = 0
        self.keep(self.rules.start(setup, self.dice()))

    def __getitem__(self, fact):
        return self.rules.facts(self.state)[fact]

    def facts(self, owner, *names):
        return tuple(self[f"{owner}.{name}"] for name in names)

    def dice(self, **script):
        return Dice(b"", 0, self.script | script)

    def keep(self, step):
        self.step, self.state = step, step.state
        return self

    @property
    def told(self):
        """The lines of the last report."""
        return [event.text for event in self.step.events]

    def line(self, words):
        """The one line of the last report that has these words."""
        found = [event for event in self.step.events if words in event.text]
        assert len(found) == 1, self.told
        return found[0]

    def says(self, words):
        return any(words in text for text in self.told)

    @property
    def standing(self):
        return self.rules.standing(self.state)

    @property
    def seats(self):
        return self.rules.seats(self.state)

    @property
    def awaited(self):
        return [seat.name for seat in self.seats if seat.awaited]

    @property
    def outcomes(self):
        return {outcome.name: outcome for outcome in self.rules.outcomes(self.state)}

    def view(self, *sides):
        return self.rules.view(self.state, Knowledge(frozenset(sides)))

    def keys(self, by):
        return [seat.key for seat in self.seats if seat.active and by in (seat.name, seat.unit_name)]

    def post(self, by, orders, **script):
        return self.keep(self.rules.play(self.state, self.keys(by), orders, self.dice(**script), self.now))

    def resolve(self, by, orders, **script):
        """A sealed round, in which all who have yet to post hold."""
        turn = self.standing.turn
        self.post(by, orders, **script)
        return self.expire(**script) if self.standing.turn == turn else self

    def refusal(self, by, orders):
        with pytest.raises(Refusal) as caught:
            self.post(by, orders)
        return caught.value

    def preview(self, by, draft="", focus=""):
        return self.rules.preview(self.state, self.keys(by), draft, self.now, focus)

    def offers(self, by, draft="", focus=""):
        preview = self.preview(by, draft, focus)
        assert preview.refusal is None
        return {offer.label: offer for offer in preview.offers}

    def notes(self, by, draft):
        preview = self.preview(by, draft)
        assert preview.refusal is None
        return [line.note for line in preview.lines]

    def wait(self, minutes):
        self.now += 60 * minutes
        self.state = self.rules.advance(self.state, self.now)
        return self

    def expire(self, **script):
        return self.keep(self.rules.expire(self.state, self.dice(**script), self.now))

    def correct(self, facts):
        return self.keep(self.rules.correct(self.state, facts, self.dice(), self.now))

    def join(self, **unit):
        return self.keep(self.rules.join(self.state, unit, self.dice(), self.now))

    def leave(self, name):
        return self.keep(self.rules.leave(self.state, self.outcomes[name].unit, self.dice(), self.now))

    def back(self, name, facts=None):
        unit = self.outcomes[name].unit
        return self.keep(self.rules.come_back(self.state, unit, facts or {}, self.dice(), self.now))

    def end(self, winner=""):
        return self.keep(self.rules.end(self.state, winner))

    def settle(self, **script):
        return self.keep(self.rules.settle(self.state, self.dice(**script)))


def aims(offer, field="note"):
    return {aim.value: getattr(aim, field) for aim in offer.aims}


def marks(event):
    return [(mark.kind, mark.source, mark.target, mark.amount) for mark in event.marks]


def throws(event):
    return [(throw.value, throw.outcome) for throw in event.throws]
