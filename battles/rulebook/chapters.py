import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.utils.text import slugify
from markdown_it import MarkdownIt

COMMON = Path(__file__).parent / "common.md"
MARKDOWN = MarkdownIt("js-default")
HEADING = re.compile(r"^## (?:([A-Z][0-9]+) )?(.+)$", re.MULTILINE)
HOUSE = '<blockquote class="house"><span class="badge">House ruling</span>'


@dataclass(frozen=True)
class Section:
    rule: str
    title: str
    html: str

    @property
    def anchor(self) -> str:
        return self.rule or slugify(self.title)

    @property
    def html_without_table(self) -> str:
        return re.sub(r"<table.*?</table>", "", self.html, count=1, flags=re.DOTALL)


@dataclass(frozen=True)
class Chapter:
    intro: str
    sections: list[Section]


@cache
def read_chapter(path: Path) -> Chapter:
    intro, *parts = HEADING.split(path.read_text(encoding="utf-8"))
    triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return Chapter(_html(intro), [Section(rule or "", title, _html(text)) for rule, title, text in triples])


def _html(text: str) -> str:
    html: str = MARKDOWN.render(text)
    # Tables and code can scroll sideways on a phone, so a keyboard must be able to reach them.
    return re.sub(r"<(table|pre)>", r'<\1 tabindex="0">', html).replace("<blockquote>", HOUSE)
