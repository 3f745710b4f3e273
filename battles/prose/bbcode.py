"""BBCode as a markdown-it plugin, so that the two mix, and code spans keep both as text."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from battles.engine.errors import Refusal
from battles.prose import bbcode_tags
from battles.prose.bbcode_tags import ALIASES, BLOCKS, ENCLOSING, PAIRED, PARENTS, SINGLE, Tag

NAMES = "|".join(map(re.escape, sorted({*PAIRED, *ALIASES, *ENCLOSING, *SINGLE, "*"}, key=len, reverse=True)))
STORED_ID = r"(?::[a-z0-9]{1,2})?(?::[a-z0-9]{5,10})?"  # phpBB's database has [b:1x2y3z4w] and [/list:u:1x2y3z4w]
VALUE = r"""(?:=|[ ]+\w+=)(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'(?=[ \]])|“[^”\n]{0,500}”|[^\[\]\n]){0,2000}+"""
TAG = re.compile(rf"\[(?:/(?P<closer>{NAMES})|(?P<opener>{NAMES})(?P<rest>{VALUE})?){STORED_ID} ?/?\]", re.IGNORECASE)
INSIDE = re.compile(rf"\s?([^\n\[\]]{{1,2000}}?)\s?\[/(\w+){STORED_ID}\]", re.IGNORECASE)
DEEPEST = 40

# Other forums keep such text from most readers. "[GM]" and "[Note]" are also just labels, unless they are closed.
ALWAYS_PRIVATE = "private|hide"
SOMETIMES_PRIVATE = (
    "secret|hidden|whisper|pm|gm|dm|note|mod|modnote|staff|admin|members?(?:only)?|gmonly|vip|users?only|registered"
)
PRIVATE = re.compile(
    rf"\[/(?:{ALWAYS_PRIVATE}|{SOMETIMES_PRIVATE})(?:-?\w+)??{STORED_ID}\]"
    rf"|\[(?:{ALWAYS_PRIVATE})(?:-\w+)?{STORED_ID}\]"
    rf"|\[(?:{ALWAYS_PRIVATE}|{SOMETIMES_PRIVATE}) ?=|\[(?:private|secret|whisper) to ",
    re.IGNORECASE,
)


def bbcode(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "bbcode_closers", _note_closers)
    md.inline.ruler.before("link", "bbcode", _read_tag)
    md.core.ruler.after("inline", "bbcode", _pair_tags)


def next_tag(state: StateInline, start: int, end: int) -> int:
    """Where the first tag in a stretch of text starts, or else `end`. “[left]” with no partner is only a word."""
    if private := PRIVATE.search(state.src, start, end):
        end = private.start()
    for found in TAG.finditer(state.src, start, end):
        if _tag(found).name in state.env["closers"]:
            return found.start()
    return end


def _tag(found: re.Match[str]) -> Tag:
    rest = re.sub(r":[a-z0-9]{8}$| /$", "", found["rest"] or "")
    return Tag.read(found["closer"] or found["opener"], bool(found["closer"]), rest)


def _note_closers(state: StateCore) -> None:
    state.env["closers"] = {_tag(found).name for found in TAG.finditer(state.src) if found["closer"]}


def _read_tag(state: StateInline, silent: bool) -> bool:
    if silent:
        return False  # the search for a Markdown link's end gives up at any bracket that starts something
    if private := PRIVATE.match(state.src, state.pos, state.posMax):
        name = re.split(r"[\]=: ]", private[0].lstrip("[/"))[0]
        state.env.setdefault("private_tag", f"[{name}]")
    found = TAG.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    tag = _tag(found)
    # "[s](https://…)" is a Markdown link, whose text only looks like a tag.
    if state.src.startswith(("(http", "(/"), found.end()) and not tag.closes:
        return False
    if state.linkLevel and tag.name in BLOCKS:
        return False
    if not tag.closes and _read_whole(state, tag, found.end()):
        return True
    token = state.push("bbcode", "", 0)
    token.content = found[0]
    token.meta = {"tag": tag}
    state.pos = found.end()
    return True


def _read_whole(state: StateInline, tag: Tag, end: int) -> bool:
    """A tag that needs no pairing: a rule, a break, or one that holds an address."""
    if tag.name in ("hr", "br"):
        token = state.push("html_inline", "", 0)
        token.content = f"<{tag.name}>"
        token.meta = {"is_block": tag.name == "hr"}
        closer = f"[/{tag.name}]"
        state.pos = end + len(closer) if state.src[end : end + len(closer)].lower() == closer else end
        return True
    inside = INSIDE.match(state.src, end, state.posMax) if tag.name in ENCLOSING else None
    if inside and Tag.read(inside[2], True, "").name == tag.name:
        shown, end = bbcode_tags.enclosed(tag, inside[1]), inside.end()
    else:
        shown = bbcode_tags.single(tag)
    if shown is None:
        return False
    token = state.push("bbcode_address", "", 0)
    token.content, address = shown
    token.meta = {"address": "" if state.linkLevel else address}
    state.pos = end
    return True


def _pair_tags(state: StateCore) -> None:
    """Tags pair up across paragraphs. One with no partner stays as it was typed."""
    paragraphs = [block.children for block in state.tokens if block.children]
    open_tags: list[tuple[Token, list[Token]]] = []  # each with its list items
    for token in (token for children in paragraphs for token in children):
        if token.type == "bbcode":
            token.type = "text"
            _pair(token, open_tags, state.env["closers"])
        elif token.type == "bbcode_address":
            in_a_link = _innermost(open_tags, ("url", "a")) is not None
            opening, closing = (not in_a_link and bbcode_tags.link(token.meta["address"])) or ("", "")
            _become(token, f"{opening}{escape(token.content)}{closing}")
    for children in paragraphs:
        _drop_breaks_beside_blocks(children)


def _pair(token: Token, open_tags: list[tuple[Token, list[Token]]], closers: set[str]) -> None:
    tag: Tag = token.meta["tag"]
    parent = _innermost(open_tags, PARENTS.get(tag.name, ()))
    if tag.name in PARENTS and parent is None:
        return
    if tag.name == "*" and parent is not None:
        open_tags[parent][1].append(token)
    elif tag.closes:
        if (depth := _innermost(open_tags, (tag.name,))) is not None:
            _make_html(*open_tags.pop(depth), token)
    elif tag.name in closers and tag.name in PAIRED:
        open_tags.append((token, []))
        if len(open_tags) > DEEPEST:
            raise Refusal("C10", f"A post can have {DEEPEST} BBCode tags open at once, and this has more")


def _innermost(open_tags: list[tuple[Token, list[Token]]], names: tuple[str, ...]) -> int | None:
    for depth in reversed(range(len(open_tags))):
        if open_tags[depth][0].meta["tag"].name in names:
            return depth
    return None


def _make_html(opener: Token, items: list[Token], closer: Token) -> None:
    tag: Tag = opener.meta["tag"]
    html = PAIRED[tag.name](tag)
    if html is None:
        return
    pieces = [(opener, html[0]), (closer, html[1])]
    pieces += [(item, "" if item.meta["tag"].closes else "<li>") for item in items]
    for token, piece in pieces:
        _become(token, piece)
        token.meta["is_block"] = tag.name in BLOCKS
    if tag.name == "quote":
        opener.meta["quoting"], closer.meta["quoting"] = 1, -1


def _become(token: Token, html: str) -> None:
    token.type = "html_inline"
    token.content = html


def _drop_breaks_beside_blocks(children: list[Token]) -> None:
    blocks = {n for n, token in enumerate(children) if token.meta.get("is_block")}
    children[:] = [
        token for n, token in enumerate(children) if token.type != "softbreak" or not {n - 1, n + 1} & blocks
    ]
