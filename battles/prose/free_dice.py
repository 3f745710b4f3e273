"""Free dice in a story: a line such as `/roll 2d6+1 to bluff`, whose result is shown where it was written."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from battles.engine.errors import Refusal
from battles.engine.names import tidy
from battles.prose import bbcode
from battles.prose.dice_notation import Call, FreeRoll, looks_like_a_sum, read_call

LINE = re.compile(r"[^\S\n]*/(?:roll\b|r(?= +[0-9(]*d[0-9%f]))(.*)", re.IGNORECASE)
PLACE = re.compile(r'<span data-roll="([0-9]+)"></span>')
SHOWN = re.compile(r'<span class="free-roll" data-roll="([0-9]+)">')
MOST_CALLS = 20
LONGEST = 200


def free_dice(md: MarkdownIt) -> None:
    md.inline.ruler.before("text", "roll", _read_line)


def _read_line(state: StateInline, silent: bool) -> bool:
    line = LINE.match(state.src, state.pos, state.posMax)
    if line is None or silent or not _starts_a_line(state):
        return False
    # A tag on the same line is not part of the roll, or its partner would pair with another.
    end = bbcode.next_tag(state, line.start(1), line.end())
    token = state.push("roll", "", 0)
    token.content = state.src[state.pos : end]
    token.meta = {"typed": state.src[line.start(1) : end], "after": state.src[end : line.end()]}
    state.pos = end
    return True


def _starts_a_line(state: StateInline) -> bool:
    """Only opening tags may stand before it, as in `[spoiler]/roll d6[/spoiler]`."""
    if state.pending.strip():
        return False
    for token in reversed(state.tokens):
        if token.type != "bbcode" or token.meta["tag"].closes:
            return token.type in ("softbreak", "hardbreak")
    return True


def read_line(typed: str, after: str) -> Call:
    """`typed` follows the `/roll`, and `after` is the rest of its line from the first tag on."""
    typed = tidy(typed).lstrip(": ")
    if len(typed) > LONGEST:
        raise Refusal("C10", f"A /roll line can have {LONGEST} characters, and one has {len(typed):,}")
    if looks_like_a_sum(bbcode.TAG.sub(" ", after)):
        raise Refusal("", f"The roll “{typed}” stops at the tag after it. Take the formatting out of its sum")
    return read_call(typed)


def place_for(index: int) -> str:
    return f'<span data-roll="{index}"></span>'


def with_rolls(html: str, rolls: Sequence[FreeRoll]) -> str:
    """Rendered prose, with each roll in the place that was kept for it."""
    return PLACE.sub(lambda place: drawn(rolls[int(place[1])], place[1]), html)


def before_rolling(html: str, calls: Sequence[Call]) -> str:
    def promised(place: re.Match[str]) -> str:
        call = calls[int(place[1])]
        called = escape(f"{call.expression} {call.label}".strip(), quote=False)
        return f'<span class="free-roll">{called} <span class="quiet">is rolled when you post</span></span>'

    return PLACE.sub(promised, html)


def not_shown_in(html: str, rolls: Sequence[FreeRoll]) -> list[FreeRoll]:
    """A roll stands even when its line is edited away, or its words are deleted or hidden."""
    shown = {int(index) for index in SHOWN.findall(html)} if rolls else set()
    return [roll for index, roll in enumerate(rolls) if index not in shown]


def drawn(roll: FreeRoll, index: str = "") -> str:
    """HTML that is stored in posts. `index` says which of its post's rolls this is."""
    called = escape(f"{roll.expression} {roll.label}".strip(), quote=False)
    working = escape(roll.working, quote=False)
    inside = f'Rolled {called}: <span class="quiet">{working} =</span> <b>{roll.total}</b>'
    return f'<span class="free-roll" data-roll="{index}">{inside}</span>'
