"""Free dice in a story: a line such as `/roll 2d6+1 to bluff`, whose result is shown where it was written."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from msgspec.structs import replace

from battles.engine.errors import Refusal
from battles.engine.names import tidy
from battles.prose import bbcode
from battles.prose.dice_notation import FreeRoll, RollRequest, looks_like_a_sum, read_call

LINE = re.compile(r"[^\S\n]*/(?:roll(?=\b|[0-9]|d[0-9])|r(?= +[0-9(]*d[0-9%f]))(.*)", re.IGNORECASE)
# Chat programs keep these from most readers.
PRIVATE_LINE = re.compile(
    r"[^\S\n]*(/(?:w|whisper|msg|pm|tell|gmr|gr|(?:gm|blind|self|private|secret)roll))(?=\s)", re.I
)
PLACE = re.compile(r'<span data-roll="([0-9]+)"></span>')
SHOWN = re.compile(r'<span class="free-roll" data-roll="([0-9]+)">')
MOST_CALLS = 20
LONGEST = 200


def free_dice(md: MarkdownIt) -> None:
    md.inline.ruler.before("text", "roll", _read_line)


def _read_line(state: StateInline, silent: bool) -> bool:
    if (private := PRIVATE_LINE.match(state.src, state.pos, state.posMax)) and _starts_a_line(state):
        state.env.setdefault("private_tag", private[1])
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


def read_line(typed: str, after: str) -> RollRequest:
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


def before_rolling(html: str, calls: Sequence[RollRequest]) -> str:
    def promised(place: re.Match[str]) -> str:
        call = calls[int(place[1])]
        called = escape(f"{call.expression} {call.label}".strip(), quote=False)
        return f'<span class="free-roll">{called} <span class="quiet">is rolled when you post</span></span>'

    return PLACE.sub(promised, html)


def not_shown_in(html: str, rolls: Sequence[FreeRoll]) -> list[FreeRoll]:
    """A roll stands even when its line is edited away, or its words are deleted or hidden."""
    shown = {int(index) for index in SHOWN.findall(html)} if rolls else set()
    return [roll for index, roll in enumerate(rolls) if index not in shown]


def as_worded(rolls: Sequence[FreeRoll], text: str, html: str) -> list[FreeRoll]:
    """A label is one of its post's words, and goes when they do."""
    beneath = not_shown_in(html, rolls)
    words = tidy(text) if beneath else ""
    return [replace(roll, label="") if roll in beneath and roll.label not in words else roll for roll in rolls]


def drawn(roll: FreeRoll, index: str = "") -> str:
    """HTML that is stored in posts. `index` says which of its post's rolls this is."""
    label = f" <bdi>{escape(roll.label, quote=False)}</bdi>" if roll.label else ""
    called = escape(roll.expression, quote=False) + label
    working = escape(roll.working, quote=False)
    inside = f'Rolled {called}: <span class="quiet">{working} =</span> <b>{roll.total}</b>'
    return f'<span class="free-roll" data-roll="{index}">{inside}</span>'
