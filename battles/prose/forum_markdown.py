"""Where a forum parts from CommonMark: no words vanish, and no text takes long to read."""

import re
from typing import Any

from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence, list_block
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, link

LINK = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]{0,500}+\]){0,500}+\]\(")
ADDRESS = re.compile(r"https?://|mailto:|[/#]", re.IGNORECASE)
LANGUAGE = re.compile(r"[a-z0-9+#-]{0,12}")
# "2387. It began" and "- 3 hull" start no list: the one would be renumbered, and the other lose its sign.
NO_LIST = re.compile(r"[0-9]{3,}[.)]|[+-] +[0-9]")
# Marks that more of an address follows. Those at its end close the italics that it stands in.
INNER_MARKS = re.compile(r"[_*]{1,10}+(?=/|[.?#=&%-]?[^\W_])")
MOST_TABLE_TOKENS = 30_000
LONGEST_ADDRESS = 2000


class ForumMarkdown(MarkdownIt):
    def __init__(self, nesting: int) -> None:
        super().__init__("js-default", {"breaks": True, "linkify": True, "maxNesting": nesting})
        # Writers indent paragraphs, rule off scenes and start lines with "[Log]:". None should become code, a
        # heading or a link definition. Images are off, because nothing may come from another host.
        self.disable(["code", "lheading", "reference", "image"])
        self.inline.ruler.disable("linkify")  # it would swallow a closing tag; the later pass finds the same links
        self.inline.ruler.at("link", _link)
        self.inline.ruler.before("emphasis", "address_marks", _read_address_marks)
        self.block.ruler.at("fence", _fence, {"alt": ["paragraph", "blockquote", "list"]})
        self.block.ruler.before("fence", "strict_end", _ends_quote_or_table, {"alt": ["blockquote"]})
        self.block.ruler.at("list", _list, {"alt": ["paragraph", "blockquote"]})
        self.core.ruler.after("block", "typed_numbers", _keep_typed_numbers)
        # "the yard.It is" has lost a space, and names no site in Italy.
        self.linkify = LinkifyIt({"www.": {"validate": _www_length, "normalize": _www_address}}, {"fuzzy_link": False})

    def validateLink(self, url: str) -> bool:  # noqa: N802 - the library's name
        """“[Kor](angry)” is a stage direction, and “javascript:” is no address."""
        return bool(ADDRESS.match(url))


def _link(state: StateInline, silent: bool) -> bool:
    """The library's search for a label's end takes seconds in a post full of brackets."""
    return bool(LINK.match(state.src, state.pos, state.posMax)) and link(state, silent)


def _read_address_marks(state: StateInline, silent: bool) -> bool:
    """The underscores of “https://a.example/_b_/c” are part of the address, and emphasise nothing."""
    marks = INNER_MARKS.match(state.src, state.pos, state.posMax)
    if marks is None or silent:
        return False
    word = state.pending[-LONGEST_ADDRESS:].rpartition(" ")[2].lower()
    if "://" not in word and not word.lstrip("(").startswith("www."):
        return False
    state.pending += marks[0]
    state.pos = marks.end()
    return True


def _www_length(linkify: LinkifyIt, text: str, start: int) -> int:
    found = linkify.match_at_start(f"http://www.{text[start : start + LONGEST_ADDRESS]}")
    return 0 if found is None else max(0, len(found.raw) - len("http://www."))


def _www_address(linkify: LinkifyIt, found: Any) -> None:
    found.url = f"https://{found.raw}"


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_next_item = silent and state.listIndent >= 0 and state.sCount[start] < state.blkIndent
    if NO_LIST.match(getLine(state, start)) and not is_next_item:
        return False
    return list_block(state, start, end, silent)


def _keep_typed_numbers(state: StateCore) -> None:
    """Markdown would count on from an item's first number. A list of nothing but "1." still does."""
    for token in state.tokens:
        if token.type == "list_item_open" and token.info not in ("", "1"):
            token.attrSet("value", token.info)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """“~~~” rules off a scene. Words after the opening backticks are kept, unless they name a language."""
    if not getLine(state, start).startswith("`") or not fence(state, start, end, silent):
        return False
    if not silent:
        token = state.tokens[-1]
        if not LANGUAGE.fullmatch(token.info.strip()):
            token.content = f"{token.info.strip()}\n{token.content}"
        token.info = ""
    return True


def _ends_quote_or_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not silent:
        return False
    if state.parentType != "table":
        return True  # a line without ">" is the reply; looking further is also quadratic
    # The library drops the cells that a row has too many of, and pads short rows without end.
    text = getLine(state, line).strip()
    cells = escapedSplit(text.removeprefix("|"))
    too_wide = len(cells) - (not cells[-1]) > _columns(state)
    return "|" not in text or too_wide or len(state.tokens) > MOST_TABLE_TOKENS


def _columns(state: StateBlock) -> int:
    """Of the row just read, which has three tokens to a cell."""
    return next(back for back, token in enumerate(reversed(state.tokens)) if token.type == "tr_open") // 3
