"""Rendered prose, written again in one dialect. Authors mix the two, and no other forum reads both."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby

from battles.exports.dialects import Dialect

STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "s": "s"}
BLOCKS = {"p", "hr", "h3", "h4", "blockquote", "cite", "details", "summary", "pre", "ul", "ol", "table", "div"}
DEEPEST = 120


@dataclass
class Node:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)

    def find(self, *tags: str) -> Iterator["Node"]:
        for child in self.children:
            if isinstance(child, Node):
                yield from [child] if child.tag in tags else child.find(*tags)

    def words(self) -> str:
        return "".join(child if isinstance(child, str) else child.words() for child in self.children)


class _Tree(HTMLParser):
    """The sanitiser has closed every tag."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [Node("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node = Node(tag, dict(attrs))
        if len(self.open) > DEEPEST:
            node = self.open[-1]  # its words are kept, and not its style
        else:
            self.open[-1].children.append(node)
        if tag not in ("br", "hr"):
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def rewritten(html: str, dialect: Dialect) -> str:
    tree = _Tree()
    tree.feed(html)
    tree.close()
    return _blocks(tree.open[0].children, dialect)


def _is_block(child: Node | str) -> bool:
    return isinstance(child, Node) and (child.tag in BLOCKS or any(child.find(*BLOCKS)))


def _blocks(children: list[Node | str], dialect: Dialect) -> str:
    written: list[str] = []
    for is_block, run in groupby(children, _is_block):
        if is_block:
            written += [_block(child, dialect) for child in run if isinstance(child, Node)]
        else:
            lines = _inline(list(run), dialect).strip().split("\n")
            written.append(dialect.line_break.join(line.strip() for line in lines))
    return "\n\n".join(filter(None, written))


def _block(node: Node, dialect: Dialect) -> str:
    match node.tag:
        case "hr":
            return dialect.rule
        case "pre":
            return dialect.code(node.words().rstrip("\n"), block=True)
        case "ul" | "ol":
            start = node.attributes.get("start") or "1"
            number = int(start) if start.isdecimal() else 1
            first = None if node.tag == "ul" else number
            return dialect.listed([_blocks(item.children, dialect) for item in node.find("li")], first)
        case "table":
            rows = [[_blocks(cell.children, dialect) for cell in row.find("th", "td")] for row in node.find("tr")]
            return dialect.table(rows)
        case "details":
            title = next(node.find("summary"), Node(""))
            rest = [child for child in node.children if child is not title]
            return dialect.spoiler(dialect.styled("b", dialect.text(title.words())), _blocks(rest, dialect))
    inner = _blocks(node.children, dialect)
    match node.tag:
        case "blockquote":
            return dialect.quote(inner)
        case "h3" | "h4":
            return dialect.heading(inner, 4)
        case "cite":
            return dialect.styled("b", inner)
    return inner


def _inline(children: list[Node | str], dialect: Dialect) -> str:
    written = ""
    for child in children:
        if isinstance(child, str):
            written += dialect.text(re.sub(r"\n+", "" if written.endswith("\n") else " ", child))
        elif child.tag == "br":
            written += "\n"
        elif child.tag == "code":
            written += dialect.code(child.words().replace("\n", " "), block=False)
        elif not (inner := _inline(child.children, dialect)).strip():
            written += inner
        elif address := child.attributes.get("href"):
            written += dialect.link(address, inner)
        elif child.tag in STYLES and not (look := child.attributes.get("class") or "").startswith("size-"):
            written += dialect.styled(STYLES[child.tag], inner, look.removeprefix("ink-"))
        else:
            written += inner
    return written
