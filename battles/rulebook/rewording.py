"""A rulebook in a campaign's own words and figures.

Names need no marks. A figure is marked with its place in the armoury, as <span data-figure="weapons.l.damage">1</span>.
Text that holds only for the stock figures of some tables, kinds or fields is in <span data-stock="weapons.l">.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape

from django.utils.text import capfirst

from battles.armoury.listing import Listing, cells_of
from battles.engine.wording import article, plural_of

FIGURE = re.compile(r'<span data-figure="([^"]+)">(.*?)</span>')
STOCK_ONLY = re.compile(r'<span data-stock="([^"]+)">(.*?)</span>')
MARKUP = re.compile(r"(<code>.*?</code>|<[^>]*>|&\w+;)", re.DOTALL)


@dataclass(frozen=True)
class Wording:
    """What a campaign or a battle has changed. With nothing, it is the stock wording."""

    figures: tuple[tuple[str, str], ...] = ()  # by their places
    names: tuple[tuple[str, str], ...] = ()  # by their stock names, in lower case
    typed_names: tuple[tuple[str, str], ...] = ()  # those that orders take

    def with_figures(self, markdown: str) -> str:
        own = dict(self.figures)

        def unless_changed(span: re.Match[str]) -> str:
            places = tuple(f"{place}." for place in span[1].split())
            return "" if any(f"{place}.".startswith(places) for place in own) else span[2]

        markdown = FIGURE.sub(lambda span: own.get(span[1], span[2]), markdown)
        return STOCK_ONLY.sub(unless_changed, markdown)

    def with_names(self, html: str) -> str:
        """Names are users' text, so they go in after Markdown has been read."""
        if not self.names:
            return html
        pieces = MARKUP.split(html)
        return "".join(map(self._renamed, pieces))

    def _renamed(self, piece: str) -> str:
        if piece.startswith("<code>"):
            code = piece.removeprefix("<code>").removesuffix("</code>")
            return f"<code>{self._in_orders.replace(code)}</code>"
        return piece if MARKUP.match(piece) else self._in_prose.replace(piece)

    @cached_property
    def _in_prose(self) -> "Glossary":
        plurals = {plural_of(stock): plural_of(own) for stock, own in self.names}
        return Glossary(plurals | dict(self.names))

    @cached_property
    def _in_orders(self) -> "Glossary":
        return Glossary(dict(self.typed_names))


STOCK_WORDING = Wording()


class Glossary:
    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        longest_first = sorted(map(re.escape, names), key=len, reverse=True)
        self.pattern = re.compile(rf"(?<![\w-])(an? )?({'|'.join(longest_first)})(?![\w-])", re.IGNORECASE)

    def replace(self, text: str) -> str:
        return self.pattern.sub(self._own, text) if self.names else text

    def _own(self, found: re.Match[str]) -> str:
        name = self.names[found[2].lower()]
        words = f"{article(name)} {name}" if found[1] else name
        starts_sentence = found[0][0].isupper() and not found[0][1].isupper()  # unlike "PDC"
        return escape(capfirst(words) if starts_sentence else words)


def wording_of(listings: Sequence[Listing]) -> Wording:
    figures: dict[str, str] = {}
    names: dict[str, str] = {}
    typed_names: dict[str, str] = {}
    for listing in listings:
        figures |= _changed_figures(listing)
        # Of two kinds with one stock name, such as a gun and its subsystem, the first table's is meant.
        names = _changed_names(listing) | names
        if listing.table.is_named_in_orders:
            typed_names = _changed_names(listing) | typed_names
    return Wording(tuple(figures.items()), tuple(names.items()), tuple(typed_names.items()))


def _changed_figures(listing: Listing) -> dict[str, str]:
    stock = {key: cells_of(listing.table, kind) for key, kind in listing.table.kinds.stock.items()}
    figures = {}
    for row in (row for row in listing.rows if row.key in stock):
        for field, own, usual in zip(listing.table.form.base_fields, row.cells, stock[row.key], strict=True):
            if own != usual:
                figures[f"{listing.table.key}.{row.key}.{field}"] = own
    return figures


def _changed_names(listing: Listing) -> dict[str, str]:
    table = listing.table
    names = {}
    for row in listing.rows:
        stock = table.kinds.stock.get(row.key)
        if stock and table.is_named_in_rules and stock.name.lower() != row.cells[0].lower():
            for word in (stock.name, *table.synonyms.get(row.key, ())):
                names[word.lower()] = row.cells[0]
    return names
