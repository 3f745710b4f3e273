"""A post in the offline replay, in the markup of post/entry.html. A template is too slow for ten thousand."""

from collections.abc import Iterator
from html import escape

from battles.engine.events import Event, Throw
from battles.exports import portable
from battles.prose.free_dice import drawn
from battles.visibility.posts import VisiblePost, VisibleText

PASSED = {True: "passed", False: "failed", None: ""}


def article(entry: VisiblePost, board: str) -> str:
    words, notice = entry.words, entry.is_notice
    looks = {
        "notice": notice,
        "referee": entry.by_referee,
        "struck": entry.struck,
        "whisper": words and words.whisper_to,
        "ooc": words and words.out_of_character,
    }
    classes = " ".join(["post", f"tint-{escape(entry.colour)}", *(look for look, has in looks.items() if has)])
    stamp = portable.moment(entry.created_at) + (f" · #{entry.number}" if entry.number else "")
    header = f'{_span("lead", entry.lead) if notice else ""}<span class="who">{" ".join(_who(entry))}</span>'
    body = "".join(_words(words)) if words else ""
    report = _report(entry) if entry.orders or (entry.events and not notice) else ""
    header += f" {_span('stamp', stamp)}"
    return f'<article class="{classes}"><header>{header}</header>{body}{report}{board}</article>\n'


def _span(look: str, text: str) -> str:
    return f'<span class="{look}">{escape(text)}</span>'


def _who(entry: VisiblePost) -> Iterator[str]:
    yield f"<b>{escape(entry.name)}</b>"
    if entry.name != entry.author:
        yield _span("help", entry.author)
    if entry.seat and not entry.is_notice:
        yield _span("side", entry.seat)
    if entry.words and entry.words.out_of_character:
        yield _span("badge", "Out of character")
    if entry.words and entry.words.whisper_to:
        yield _span("badge", f"Whisper to {entry.words.whisper_to}")
    if entry.struck:
        yield _span("badge", "Rewound")


def _words(words: VisibleText) -> Iterator[str]:
    if words.deleted:
        yield '<p class="quiet">Its author deleted these words.</p>'
    elif words.html:
        yield f'<div class="prose" dir="auto">{portable.html(words.html)}</div>'
    elif words.hidden:
        yield '<p class="quiet">A GM hid these words.</p>'
    for roll in words.rolls_beneath:
        yield f"<p>{drawn(roll)}</p>"


def _report(entry: VisiblePost) -> str:
    orders = f'<pre class="given">{escape(entry.orders)}</pre>' if entry.orders else ""
    lead, events = escape(entry.lead or "Orders are in."), "".join(map(_event, entry.events))
    return f'<details class="report"><summary>{lead}</summary>{orders}<ol>{events}</ol></details>'


def _event(event: Event) -> str:
    return f"<li>{_span('rule', event.rule)}<div>{escape(event.text)}.{''.join(map(_throw, event.throws))}</div></li>"


def _throw(throw: Throw) -> str:
    needs = f"<small>needs {throw.needs}</small> " if throw.needs else ""
    face = f"<small>d{throw.sides}</small> <b>{throw.value}</b>"
    return f' <span class="throw {PASSED[throw.passed]}">{face} {needs}{escape(throw.outcome)}</span>'
