"""`![What it shows](/pictures/…)`: Markdown's image, for this site's own pictures alone."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

MOST_PICTURES = 20
ALT_CHARACTERS = 200
# The address holds the size, so a page keeps the picture's room while it loads, and rendering needs no query.
NAME = r"(?P<key>[0-9a-f]{16})-(?P<width>[1-9][0-9]{0,3})x(?P<height>[1-9][0-9]{0,3})\.webp"
PICTURE = re.compile(rf"!\[(?P<alt>[^\[\]\n]{{0,1000}})\]\((?P<address>/pictures/{NAME})\)")
WRITTEN = re.compile(r"!\[([^\[\]\n]{0,1000})\]\(/pictures/[^\s()]{1,100}\)")
SHOWN = re.compile(r'<img src="/pictures/([0-9a-f]{16})-')


def without_pictures(written: str) -> str:
    """For a text that leaves its site: each becomes its description."""
    return WRITTEN.sub(lambda found: found[1], written)


def pictures(md: MarkdownIt) -> None:
    md.inline.ruler.before("bbcode", "picture", _read_picture)


def _read_picture(state: StateInline, silent: bool) -> bool:
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        alt = escape(found["alt"].strip() or "A picture")
        size = f'width="{found["width"]}" height="{found["height"]}"'
        token = state.push("html_inline", "", 0)
        token.content = f'<img src="{found["address"]}" alt="{alt}" {size} loading="lazy">'
    state.pos = found.end()
    return True


def keys_in(html: str) -> set[str]:
    """The pictures that rendered prose shows."""
    return set(SHOWN.findall(html))


def written(alt: str, address: str) -> str:
    return f"![{alt.translate(str.maketrans('[]', '()'))}]({address})"
