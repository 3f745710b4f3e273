"""`[[A page]]` and `[[A page|other words]]`. What it names is looked up when it is followed, for whoever follows it."""

import re
from html import escape
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

LINK = re.compile(r"\[\[(?P<name>[^\[\]|\n]{1,120})(?:\|(?P<words>[^\[\]\n]{1,200}))?\]\](?!\()")


def wiki_links(md: MarkdownIt) -> None:
    md.inline.ruler.before("bbcode", "wiki_link", _read_link)


def _read_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    campaign_id = state.env.get("campaign_id")
    if found is None or silent or not campaign_id or state.linkLevel or not found["name"].strip():
        return False
    # Posts store this address.
    address = f"/campaigns/{campaign_id}/link/?{urlencode({'to': found['name'].strip()})}"
    token = state.push("html_inline", "", 0)
    token.content = f'<a href="{escape(address)}">{escape((found["words"] or found["name"]).strip())}</a>'
    state.pos = found.end()
    return True
