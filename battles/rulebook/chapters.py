import re
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from pathlib import Path

from django.utils.text import slugify
from markdown_it import MarkdownIt

from battles.rulebook.rewording import STOCK_WORDING, Wording

COMMON = Path(__file__).parent / "common.md"
MARKDOWN = MarkdownIt("js-default")
HEADING = re.compile(r"^## (?:([A-Z][0-9]+) )?(.+)$", re.MULTILINE)
HOUSE = '<blockquote class="house"><span class="badge">House ruling</span>'


@dataclass(frozen=True)
class Section:
    rule: str
    anchor: str
    title_html: str
    html: str

    @property
    def html_without_table(self) -> str:
        return re.sub(r"<table.*?</table>", "", self.html, count=1, flags=re.DOTALL)


@dataclass(frozen=True)
class Chapter:
    intro: str
    sections: list[Section]


@lru_cache(maxsize=64)
def read_chapter(path: Path, wording: Wording = STOCK_WORDING) -> Chapter:
    intro, *parts = HEADING.split(wording.with_figures(path.read_text(encoding="utf-8")))
    sections = []
    for rule, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        title_html, html = wording.with_names(escape(title)), wording.with_names(_html(text))
        sections.append(Section(rule or "", rule or slugify(title), title_html, html))
    return Chapter(wording.with_names(_html(intro)), sections)


def _html(text: str) -> str:
    html: str = MARKDOWN.render(text)
    # Tables and code can scroll sideways on a phone, so a keyboard must be able to reach them.
    return re.sub(r"<(table|pre)>", r'<\1 tabindex="0">', html).replace("<blockquote>", HOUSE)
