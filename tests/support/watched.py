import re
from collections import Counter
from functools import cache

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.protocol import Step
from battles.engine.storage import dump_state, load_state
from tests.support.contracts import COMMON_PAGE, CONTRACTS
from tests.support.running import ROOT


@cache
def headings(rules_id):
    paths = (COMMON_PAGE, CONTRACTS[rules_id].page, *CONTRACTS[rules_id].annexes)
    pages = "\n".join((ROOT / path).read_text(encoding="utf-8") for path in paths)
    return set(re.findall(r"^## ([A-Z]\d+) ", pages, re.MULTILINE))


def rolls_in(arguments):
    return [roll for dice in arguments if isinstance(dice, Dice) for roll in dice.log]


PICKS = {"system", "subsystem", "deployment"}  # dice with one side for each thing that there is to pick


class Watched:
    """A rule set whose every call is held to the protocol's promises."""

    def __init__(self, rules):
        self.rules = rules
        self.headings = headings(rules.id)

    def __getattr__(self, name):
        member = getattr(self.rules, name)
        return (lambda *arguments: self.call(name, member, arguments)) if callable(member) else member

    def call(self, name, method, arguments):
        states = [argument for argument in arguments if isinstance(argument, self.rules.state_type)]
        before = [dump_state(self.rules, state) for state in states]
        try:
            result = method(*arguments)
        except Refusal as refusal:
            self.check_refusal(refusal, arguments)
            raise
        finally:
            assert [dump_state(self.rules, state) for state in states] == before, f"{name} changed the state it got"
        if isinstance(result, Step):
            assert load_state(self.rules, dump_state(self.rules, result.state)) == result.state
            assert {event.rule for event in result.events} <= self.headings
            assert not [event.text for event in result.events if not event.text or event.text.endswith(".")]
            self.check_dice_are_shown(result, rolls_in(arguments))
        for roll in rolls_in(arguments):
            most = self.rules.dice[roll.purpose]
            assert roll.sides == most or (roll.purpose in PICKS and roll.sides < most), roll
        return result

    def check_dice_are_shown(self, step, rolls):
        """All but the die of a deployment, whose sides would count hidden ships (I16)."""
        shown = Counter((throw.sides, throw.value) for event in step.events for throw in event.throws)
        assert shown == Counter((roll.sides, roll.value) for roll in rolls if roll.purpose != "deployment")

    def check_refusal(self, refusal, arguments):
        assert refusal.rule in self.headings
        assert not rolls_in(arguments), "a refusal rolled dice"
