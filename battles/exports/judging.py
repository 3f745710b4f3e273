"""Judging a logged battle again by today's rules, and holding each result to the file's."""

import zlib
from bisect import bisect_right
from itertools import zip_longest
from typing import Any

import msgspec

from battles.engine import deltas
from battles.engine.battle_file import BattleFile, FilePost
from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event
from battles.engine.protocol import Step
from battles.engine.records import FREE, Log
from battles.engine.redoing import BROKEN, begin, redo
from battles.engine.shapes import shaped
from battles.engine.storage import load_state
from battles.exports.proofs import Mismatch

BEFORE_THE_START = ("open", "muster", "player", "talk", "pace", "gm-view", "archive", "restore", "pause", "resume")


class Judge:
    """It carries on from the file's own states, so that one change of rules does not spoil the rest of the check."""

    def __init__(self, file: BattleFile) -> None:
        self._file, self._rules = file, file.rules
        self._state: Any = None
        self._stored = b""
        self._times = [0]
        self._rewinds = any(post.rewind is not None for post in file.posts)
        self._standing: list[tuple[int, bytes]] = []
        self.struck: set[int] = set()
        self.winner = ""

    def take(self, post: FilePost, log: Log, secret: bytes) -> tuple[bytes | None, str]:
        """The state that the post stored, if any, and how its result differs from the rules', if it does."""
        if log.at < self._times[-1] and log.kind != "rewind":
            raise Mismatch("it is earlier than the post before")
        if (self._state is None) != (log.kind == "start") and log.kind not in BEFORE_THE_START:
            raise Mismatch("the battle has already begun" if log.kind == "start" else "the battle has not begun")
        stored, left = self._carried(log)
        try:
            step, difference = self._judged(post, log, Dice(secret, log.number, None if secret else post.dice))
            if not difference and step.state != (self._advanced(log) if stored is None else left):
                difference = "the state that it leaves is not the one that the rules give"
            if stored is not None:
                self.winner = self._rules.standing(left).winner
        except (Refusal, FormatError) as refusal:
            difference = f"the rules refuse it: {str(refusal).rstrip('.')}"
        except BROKEN:
            difference = "the rules cannot play it"
        self._times.append(log.at)
        if stored is not None:
            self._state, self._stored = left, stored
            if self._rewinds:
                self._standing.append((log.number, zlib.compress(stored, 1)))
        return stored, difference

    def _carried(self, log: Log) -> tuple[bytes | None, Any]:
        if not log.state:
            if log.kind in ("start", "rewind"):
                raise Mismatch("its `state` is missing")
            return None, None
        try:
            stored = deltas.unpacked(log.state, self._stored)
            return stored, load_state(self._rules, stored)
        except FormatError as error:
            if "newer release" in str(error):
                raise FormatError(f"post {log.number}, log, state: {error}") from None
            raise Mismatch(f"its `state` cannot be read: {error}") from None
        except (msgspec.MsgspecError, RecursionError, *BROKEN):
            raise Mismatch("its `state` is not one of this game") from None

    def _advanced(self, log: Log) -> Any:
        return None if self._state is None else self._rules.advance(self._state, log.at)

    def _judged(self, post: FilePost, log: Log, dice: Dice) -> tuple[Step[Any], str]:
        rules = self._rules
        if log.kind == "rewind":
            return Step(rules.advance(self._rewound(post.rewind, log), log.at)), ""
        if self._state is None:
            step = begin(self._file, dice) if log.kind == "start" else None
            if step and self._file.fork is not None:
                return step, ""
        else:
            due = rules.next_due(self._state)
            if due is not None and max(due, self._times[-1]) < log.at and not rules.standing(self._state).finished:
                return Step(self._state), f"what fell due at minute {due / 60:g} never happened"
            step = redo(rules, self._advanced(log), post, log, dice)
        if step is None:
            return Step(self._advanced(log)), ""
        # Standing orders are announced by the rules service, in a line of its own.
        told = log.events[1:] if post.order_text and log.kind != "orders" else log.events
        return step, _difference(step, shaped(told, list[Event], "events"), log, dice)

    def _rewound(self, number: int | None, log: Log) -> Any:
        if not isinstance(number, int):
            raise Mismatch("it rewinds to no post")
        kept = bisect_right(self._standing, number, key=lambda standing: standing[0])
        if not kept or number >= log.number or number in self.struck or log.at != self._times[number]:
            raise Mismatch(f"the battle cannot be rewound to post {number}")
        self.struck.update(undone for undone, _ in self._standing[kept:])
        del self._standing[kept:]
        return load_state(self._rules, zlib.decompress(self._standing[-1][1]))


def _difference(step: Step[Any], told: list[Event], log: Log, dice: Dice) -> str:
    if [msgspec.structs.astuple(roll) for roll in dice.log] != [roll for roll in log.rolls if roll[0] != FREE]:
        return "the rules roll other dice than it did"
    for ours, theirs in zip_longest(msgspec.convert(msgspec.to_builtins(step.events), list[Event]), told):
        if ours != theirs:
            says, give = (f"“{event.text}”" if event else "nothing more" for event in (theirs, ours))
            if says == give:
                return f"the details of {says} are not those that the rules give"
            return f"its report says {says}, where the rules give {give}"
    return "" if step.sealed == log.sealed else "the rules disagree on whether its orders were sealed"
