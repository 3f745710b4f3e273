"""The checks that need no rules, and so hold whichever version judged the battle."""

import re
from collections import Counter

from battles.engine.battle_file import BattleFile, FilePost
from battles.engine.chain import CHAINED, link
from battles.engine.dice import Dice, derive
from battles.engine.errors import Refusal
from battles.engine.records import FREE, Log, ToldRoll, deed_of, script_of
from battles.prose.dice_notation import RollRequest
from battles.prose.free_dice import read_line

DEEDS = ("by", "set", "end", "winner", "deadline", "rewind", "join", "leave", "back")


class Mismatch(Exception):  # noqa: N818 - a finding, not a fault
    pass


def check_fields(file: BattleFile, post: FilePost, log: Log, place: int) -> None:
    """What `spacewars referee` would play is what the log says."""
    if log.number != place:
        raise Mismatch(f"it is numbered {log.number}, so a post has been moved, added or taken out")
    try:
        logged = FilePost(**deed_of(log, post.order_text))
    except (TypeError, ValueError):
        raise Mismatch("its log’s `detail` is not that of such a post") from None
    for name in DEEDS:
        if getattr(post, name) != getattr(logged, name):
            raise Mismatch(f"its `{name}` is not what its log says")
    if post.order_text and log.kind not in ("orders", "standing", "deadline"):
        raise Mismatch(f"a post of the kind “{log.kind}” has no orders")
    if log.kind == "talk" and (log.events or script_of(log)):
        raise Mismatch("talk has no report, and rolls none of the rules’ dice")
    if (post.at is None) != (log.kind == "rewind") or (post.at is not None and round(post.at * 60) != log.at):
        raise Mismatch("its `at` is not what its log says")
    script = script_of(log)
    if post.dice != script or (log.kind == "start" and file.dice != script):
        raise Mismatch("its `dice` are not the rolls in its log")


def check_dice(secret: bytes, post: FilePost, log: Log) -> None:
    rolled: Counter[tuple[str, str]] = Counter()
    for purpose, roller, index, sides, value in log.rolls:
        due = derive(secret, log.number, purpose, roller, rolled[purpose, roller], sides)
        if (index, value) != (rolled[purpose, roller], due):
            raise Mismatch(f"a d{sides} for “{purpose}” is given as {value}, and the secret gives {due}")
        rolled[purpose, roller] += 1
    if post.told is None:
        return
    dice = Dice(secret, log.number)
    for told in post.told.rolls:
        again = _call(told).roll(dice)
        if (told.working, told.total) != (again.working, again.total):
            raise Mismatch(f"the free roll {told.expression} is not what the secret gives, {again.working}")
    if not post.told.whisper_to and [(die.sides, die.value) for die in dice.log] != [
        (sides, value) for purpose, _, _, sides, value in log.rolls if purpose == FREE
    ]:
        raise Mismatch("its free rolls are not those in its log")


def check_link(previous: str, file: BattleFile, post: FilePost, log: Log) -> str:
    fields = {name: getattr(log, name) for name in CHAINED if name != "orders"}
    fields |= {"orders": post.order_text, "detail": whole_detail(file, log)}
    if link(previous, fields) != log.hash:
        changed = "the setup, its dice or its report" if log.kind == "start" else "its orders, dice, time or report"
        raise Mismatch(f"its hash does not follow from the post before: {changed} changed after it was made")
    return log.hash


def salt_of(log: Log) -> str:
    salt = log.detail.get("salt")
    if not isinstance(salt, str) or not re.fullmatch("[0-9a-f]{64}", salt):
        raise Mismatch("it is a restore, and has no `salt`")
    return salt


def whole_detail(file: BattleFile, log: Log) -> dict[str, object]:
    if log.kind != "start":
        return log.detail
    return log.detail | {"setup": file.setup} | ({} if file.fork is None else {"fork": file.fork})


def _call(told: ToldRoll) -> RollRequest:
    try:
        return read_line(told.expression, after="")
    except Refusal:
        raise Mismatch(f"“{told.expression}” is not a free roll") from None
