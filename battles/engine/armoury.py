"""Figures and names as data. A setup's `armoury` changes a game's stock kinds, and may add to them.

A state keeps only the changes, so a battle with none stores nothing.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from battles.engine.errors import FormatError
from battles.engine.names import Names, fold, tidy
from battles.engine.shapes import shaped

MOST_KINDS = 40
NAME_CHARACTERS = 30
NAME = re.compile(r"[^\W\d_][^\s:,;/|&+{}\"“”<>\[\]]*(?: [^\s:,;/|&+{}\"“”<>\[\]]+)*")
Changes = dict[str, dict[str, Any]]  # of one table, by key


class Named(Protocol):
    @property
    def name(self) -> str: ...


Kind = TypeVar("Kind", bound=Named)


@dataclass(frozen=True)
class Kinds(Generic[Kind]):
    """One table. A key never changes, and is what sheets, facts and files hold; a name is what people read."""

    noun: str
    stock: Mapping[str, Kind]  # frozen structs
    is_open: bool = False  # to kinds that the stock lacks
    reserved: tuple[str, ...] = ()  # words that orders need for something else

    def with_changes(self, changes: Mapping[str, Kind]) -> Mapping[str, Kind]:
        return {**self.stock, **changes} if changes else self.stock

    def names(self, changes: Mapping[str, Kind]) -> Names:
        """An order may use a kind's name or its key."""
        kinds = self.with_changes(changes)
        return Names(self.noun, (kind.name for kind in kinds.values()), {key: kind.name for key, kind in kinds.items()})

    def key_of(self, changes: Mapping[str, Kind], name: str) -> str:
        """Empty if no kind has that name or key."""
        kinds = self.with_changes(changes)
        return next((key for key, kind in kinds.items() if fold(name) in (key, fold(kind.name))), "")

    def read(self, given: Mapping[str, Mapping[str, Any]], place: str) -> dict[str, Kind]:
        """A stock kind needs only the figures that change, and a new one takes its key for a name."""
        if len(given.keys() | self.stock.keys()) > MOST_KINDS:
            raise FormatError(f"{place}: there can be {MOST_KINDS} kinds")
        changes = {}
        for typed, figures in sorted(given.items()):  # PostgreSQL keeps no order
            key = fold(typed)
            if key in changes:
                raise FormatError(f"{place}: {key!r} is given twice")
            changes[key] = self._read_one(key, figures, f"{place}, {key[:NAME_CHARACTERS]}")
        self._require_distinct(self.with_changes(changes), place)
        return {key: changes[key] for key in sorted(changes) if changes[key] != self.stock.get(key)}

    def _read_one(self, key: str, figures: Mapping[str, Any], place: str) -> Kind:
        if key not in self.stock and not self.is_open:
            raise FormatError(f"{place}: there is no such {self.noun}; try {', '.join(self.stock)}")
        whole = (msgspec.to_builtins(self.stock[key]) if key in self.stock else {"name": key}) | dict(figures)
        if isinstance(whole["name"], str):
            whole["name"] = tidy(whole["name"])
        kind = shaped(whole, type(next(iter(self.stock.values()))), place)
        for word in [kind.name] if key in self.stock else [kind.name, key]:
            if not NAME.fullmatch(word) or len(word) > NAME_CHARACTERS:
                rule = f"starts with a letter, has up to {NAME_CHARACTERS} characters, and no quotes, commas or colons"
                raise FormatError(f"{place}: a name {rule}")
        return kind

    def _require_distinct(self, kinds: Mapping[str, Kind], place: str) -> None:
        owners = dict.fromkeys(self.reserved, "") | {key: key for key in self.stock}
        for key, kind in kinds.items():
            for word in (key, fold(kind.name)):
                if owners.setdefault(word, key) != key:
                    raise FormatError(f"{place}, {key}: orders already use “{word}” for something else")
