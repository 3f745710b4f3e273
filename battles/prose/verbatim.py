"""`[code]` and its like, whose insides are text. They can span paragraphs, so they are lifted out before all else."""

import re
from dataclasses import dataclass
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

BLOCKS = ("code", "php", "html", "pre")
SPANS = ("icode", "inlinecode")
UNPARSED = ("plain", "noparse", "nobbc", "noubbc")
OPENER = re.compile(rf"(?<!`)\[({'|'.join(BLOCKS + SPANS + UNPARSED)})(?:(?:[=:]| \w+=)[^\[\]\n]{{0,200}})?\]", re.I)
MARK = re.compile(r"\[\x01([0-9]+)\]")  # no post can hold that control character


@dataclass(frozen=True)
class Lifted:
    name: str
    inside: str
    source: str

    def html(self) -> str:
        if self.name in BLOCKS:
            inside = self.inside.strip("\n")
            return f"<pre><code>{escape(inside)}</code></pre>"
        if self.name in SPANS:
            return f"<code>{escape(self.inside)}</code>"
        return escape(self.inside).replace("\n", "<br>")


def verbatim(md: MarkdownIt) -> None:
    md.core.ruler.before("block", "lift_verbatim", _lift)
    md.inline.ruler.before("link", "verbatim", _read_mark)


def put_back(html: str, lifted: list[Lifted]) -> str:
    """What was lifted out of Markdown's own code, or out of a tag, is shown as it was typed."""
    return MARK.sub(lambda mark: escape(lifted[int(mark[1])].source), html)


def _lift(state: StateCore) -> None:
    text, kept, at = state.src, "", 0
    lifted: list[Lifted] = state.env.setdefault("lifted", [])
    never_closed: set[str] = set()  # or each of many openers would search to the end
    for opener in OPENER.finditer(text):
        name = opener[1].lower()
        if opener.start() < at or name in never_closed:
            continue
        closer = re.compile(rf"\[/{name}(?::\w+)*\]", re.IGNORECASE).search(text, opener.end())
        if closer is None:
            never_closed.add(name)
            continue
        kept += f"{text[at : opener.start()]}[\x01{len(lifted)}]"
        lifted.append(Lifted(name, text[opener.end() : closer.start()], text[opener.start() : closer.end()]))
        at = closer.end()
    state.src = kept + text[at:]


def _read_mark(state: StateInline, silent: bool) -> bool:
    mark = MARK.match(state.src, state.pos, state.posMax)
    if mark is None or silent:
        return False
    lifted: Lifted = state.env["lifted"][int(mark[1])]
    token = state.push("html_inline", "", 0)
    token.content = lifted.html()
    token.meta = {"is_block": lifted.name in BLOCKS}
    state.pos = mark.end()
    return True
