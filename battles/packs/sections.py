"""The parts of a pack. Each app registers its own when Django starts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from battles.engine.errors import FormatError
from battles.engine.names import fold
from battles.models import Campaign

Entry = Mapping[str, Any]


@dataclass(frozen=True)
class Change:
    """What one entry of a pack would do to a campaign."""

    name: str
    is_new: bool
    save: Callable[[], object] | None  # None if the campaign has it already, just so


class Section:
    key: str  # of its list in the file, as in [[ship_class]]
    title: str

    def entries(self, campaign: Campaign) -> Sequence[Entry]:
        """The campaign's own. A value of None is left out of the file."""
        raise NotImplementedError

    def judge(self, campaign: Campaign, user_id: int, entries: Sequence[Entry]) -> Sequence[Change]:
        """It saves nothing, and `campaign.armoury` is as the pack will leave it.

        An entry takes the place of the campaign's of the same name. A FormatError or SheetError names a bad one.
        """
        raise NotImplementedError


SECTIONS: dict[str, Section] = {}


def register(*sections: Section) -> None:
    SECTIONS.update({section.key: section for section in sections})


def without_nothings(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, Mapping):
        return {key: without_nothings(inner) for key, inner in value.items() if inner is not None}
    return [without_nothings(inner) for inner in value] if isinstance(value, list | tuple) else value


def require_distinct(key: str, names: Iterable[str]) -> None:
    seen: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        if (first := seen.setdefault(fold(name), number)) != number:
            raise FormatError(f"{key} {number}: “{name}” is listed twice. {key} {first} has it too")
