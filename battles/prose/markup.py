"""Markdown, BBCode and `/roll` lines, read together."""

import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import nh3
from markdown_it.token import Token
from msgspec.structs import replace as replace_fields

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.orders import LINE_BREAK
from battles.prose import free_dice, private_lines
from battles.prose.bbcode import bbcode
from battles.prose.bbcode_tags import ALIGNMENTS, SIZES
from battles.prose.colours import TONES
from battles.prose.dice_notation import FreeRoll, RollRequest
from battles.prose.forum_markdown import ForumMarkdown
from battles.prose.mentions import whole_mentions
from battles.prose.own_words import own_words
from battles.prose.pictures import MOST_PICTURES, pictures
from battles.prose.private_lines import Passage, PrivateLines
from battles.prose.verbatim import put_back, verbatim
from battles.prose.wiki_links import wiki_links

NESTING = 60
HTML_CHARACTERS = 1_000_000
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
SIDED_BLOCK = re.compile(r"<(ul|ol|blockquote|table|pre)\b")

MARKDOWN = ForumMarkdown(NESTING).use(verbatim).use(bbcode).use(free_dice.free_dice).use(pictures).use(whole_mentions)
MARKDOWN.use(wiki_links)
SANITISER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h3", "h4", "blockquote", "cite", "details", "summary", "pre", "code", "ul", "ol", "li"),
        *("a", "b", "i", "u", "s", "em", "strong", "table", "thead", "tbody", "tr", "th", "td", "img"),
        *("div", "span", "sub", "sup"),
    },
    attributes={
        "*": set(),
        "a": {"href", "title"},
        "ol": {"start", "type"},
        "li": {"value"},
        "img": {"src", "alt", "width", "height", "loading"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
        "div": {"dir"},
        "span": {"data-roll"},
    },
    allowed_classes={
        "b": {f"ink-{tone}" for tone in TONES} | {f"size-{size}" for size in SIZES},
        "div": {f"align-{side}" for side in ALIGNMENTS} | {"indent"},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


@dataclass(frozen=True)
class Prose:
    text: str = ""
    html: str = ""  # with an empty place for each call
    calls: tuple[RollRequest, ...] = ()
    private: PrivateLines | None = None  # which the text and the HTML leave out

    @property
    def preview(self) -> str:
        html = self.private.html_for(lambda passage: True) if self.private else self.html
        return free_dice.before_rolling(html, self.calls)

    def rolled(self, rolls: Sequence[FreeRoll]) -> "Prose":
        private = self.private and replace_fields(self.private, layout=free_dice.with_rolls(self.private.layout, rolls))
        return replace(self, html=free_dice.with_rolls(self.html, rolls), private=private)


def plain(text: str) -> str:
    """Text as it is stored: one kind of line ending, and no control characters."""
    return CONTROLS.sub("", LINE_BREAK.sub("\n", text))


def render(text: str, campaign_id: int | None = None, may_be_private: bool = False) -> Prose:
    """New words, whose dice are still to be rolled. Links lead into the campaign, if one is given."""
    document = _Document(text, campaign_id, may_be_private)
    document.refuse_private_text()
    if len(document.rolls) > free_dice.MOST_CALLS:
        count = len(document.rolls)
        raise Refusal("C10", f"A post can have {free_dice.MOST_CALLS} /roll lines, and this has {count:,}")
    calls = tuple(free_dice.read_line(**line.meta) for line in document.rolls)
    for index, line in enumerate(document.rolls):
        _keep_place(line, index)
    return replace(document.prose(), calls=calls)


def render_edit(text: str, before: str, rolls: Sequence[FreeRoll], campaign_id: int | None = None) -> Prose:
    """A post's words again. Its dice stand, and no more are rolled."""
    document = _Document(text, campaign_id, may_be_private=True)
    document.refuse_private_text()
    for line in _place_rolls(document.rolls, rolls):
        typed = line.content.strip()
        if text.count(typed) > before.count(typed):
            raise Refusal("", f"An edit rolls no dice. Make a new post for “{typed}”")
    return document.prose().rolled(rolls)


def render_published(text: str, rolls: Sequence[FreeRoll]) -> Prose:
    """Words that have stood in a thread already, and are taken as they stood."""
    document = _Document(text)
    _place_rolls(document.rolls, rolls)
    return document.prose().rolled(rolls)


def render_old(text: str) -> tuple[Prose, bool]:
    """Words from another forum; and whether they have a tag that hid some of them there. No dice are rolled."""
    document = _Document(text)
    return document.prose(), "private_tag" in document.env


def render_description(text: str, campaign_id: int | None, may_be_private: bool = False) -> Prose:
    """Words that are no move in a story, such as a biography or lore. A `/roll` line stays text."""
    document = _Document(text, campaign_id, may_be_private)
    document.refuse_private_text()
    return document.prose()


def literal(words: str) -> str:
    """For putting a name into Markdown that the site writes."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", words)


def _place_rolls(lines: Sequence[Token], rolls: Sequence[FreeRoll]) -> list[Token]:
    """Give each line the roll that was made for it. The lines that have none stay text, and are returned."""
    unplaced = dict(enumerate(rolls))
    left_over = []
    for line in lines:
        index = _roll_for(line, unplaced)
        if index is None:
            left_over.append(line)
        else:
            _keep_place(line, index)
            del unplaced[index]
    return left_over


def _roll_for(line: Token, unplaced: dict[int, FreeRoll]) -> int | None:
    try:
        call = free_dice.read_line(**line.meta)
    except Refusal:
        return None
    alike = [index for index, roll in unplaced.items() if roll.expression == call.expression]
    same_label = [index for index in alike if unplaced[index].label == call.label]
    return next(iter(same_label or alike), None)


def _keep_place(line: Token, index: int) -> None:
    line.type = "html_inline"
    line.content = free_dice.place_for(index)


class _Document:
    """A text, parsed and held to its limits."""

    def __init__(self, text: str, campaign_id: int | None = None, may_be_private: bool = False) -> None:
        self.text = plain(text).rstrip().lstrip("\n")
        if (length := len(self.text)) > limits.PROSE_CHARACTERS:
            raise Refusal("C10", f"A post can have {limits.PROSE_CHARACTERS:,} characters, and this has {length:,}")
        self.campaign_id, self.may_be_private = campaign_id, may_be_private
        self.stem, self.open_text = f"private{secrets.token_hex(8)}n", self.text
        self.passages: list[Passage] = []
        self._parse()
        if may_be_private and "private_tag" in self.env:
            self.open_text, self.passages = private_lines.lift(self.text, self.stem)
            self._parse()
        self.rolls = list(_review(self.tokens))

    def _parse(self) -> None:
        self.env: dict[str, Any] = {"campaign_id": self.campaign_id}
        self.tokens = MARKDOWN.parse(self.open_text, self.env)

    def refuse_private_text(self) -> None:
        if tag := self.env.get("private_tag"):
            remedy = "Write [private=Name]…[/private], or send" if self.may_be_private else "Take it out, and send"
            raise Refusal(
                "", f"“{tag.strip()}” hides nothing here, so every reader would see that text. {remedy} it as a whisper"
            )

    def prose(self) -> Prose:
        if not self.passages:
            return Prose(self.text, self.html())
        passages = tuple(replace_fields(passage, html=self._passage_html(passage)) for passage in self.passages)
        private = PrivateLines(self.text, self.html(), self.stem, passages)
        open_text = private_lines.without_places(self.open_text, self.stem)
        if not open_text:
            raise Refusal("", "All of that is private. Add some open words, or send it as a whisper")
        return Prose(open_text, private.html_for(lambda passage: False), private=private)

    def _passage_html(self, passage: Passage) -> str:
        document = _Document(passage.text, self.campaign_id)
        document.refuse_private_text()
        if document.rolls:
            raise Refusal("", "Private lines roll no dice. To roll in secret, send a whisper")
        return document.html()

    def html(self) -> str:
        html = MARKDOWN.renderer.render(self.tokens, MARKDOWN.options, self.env)
        html = SANITISER.clean(put_back(html, self.env["lifted"]))
        if len(html) > HTML_CHARACTERS:
            # A tag left open across a list is repeated in each item, so a short text can make a vast page.
            raise Refusal("C10", f"A post’s formatting can make {HTML_CHARACTERS:,} characters of HTML. Use less of it")
        if (shown := html.count("<img ")) > MOST_PICTURES:
            raise Refusal("C10", f"A post can have {MOST_PICTURES} pictures, and this has {shown:,}")
        if RIGHT_TO_LEFT.search(self.text):
            # Or a list's bullets and a quote's bar would all take the side of the post's first letter.
            html = SIDED_BLOCK.sub(r'<\1 dir="auto"', html)
        return private_lines.EMPTY_PARAGRAPH.sub("", html).strip()


def _review(blocks: list[Token]) -> Iterator[Token]:
    """Hold the text to its limits, and find its `/roll` lines. One inside a quote is only text."""
    depth = 0
    for block in blocks:
        # markdown-it silently drops whatever lies deeper.
        if block.level >= NESTING - 1:
            raise Refusal("C10", f"Lists and quotes are nested too deeply: quotes can be {limits.QUOTE_DEPTH} deep")
        if block.type in ("heading_open", "heading_close"):
            block.tag = "h3" if block.tag in ("h1", "h2") else "h4"
        for token in [block, *(block.children or [])]:
            depth += token.nesting if token.tag == "blockquote" else token.meta.get("quoting", 0)
            if depth > limits.QUOTE_DEPTH:
                raise Refusal("C10", f"Quotes can be nested {limits.QUOTE_DEPTH} deep, and this post goes deeper")
            if token.type == "roll":
                token.type = "text"
                if not depth:
                    yield token


def quoted(name: str, text: str) -> str:
    name = name.translate(str.maketrans('[]"“”;', "()''',"))
    tagged = f'[quote="{name}"]\n{text}\n[/quote]\n\n'
    if _holds(tagged):
        return tagged
    # A stray tag or an unclosed fence has broken out, and would roll its dice again or swallow the reply.
    heading = "**" + re.sub(r"([*_`~<&\\])", r"\\\1", name) + "**"
    return "".join(f"> {line}\n" for line in [heading, "", *text.split("\n")]) + "\n"


def _holds(quote: str) -> bool:
    try:
        trial = _Document(f"{quote}reply")
        html = trial.html()
    except Refusal:
        return True  # posting it will say what is wrong
    return not trial.rolls and own_words(html).strip() == "reply"
