"""A campaign's tile designs, in a pack."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from msgspec import Struct

from battles.engine import limits
from battles.engine.errors import FormatError, Refusal
from battles.engine.names import checked_name, fold
from battles.engine.shapes import shaped
from battles.models import Campaign
from battles.packs.sections import Change, Entry, Section
from ships.rules.tiles.design import read_design
from ships.rules.tiles.survey import require_legal
from ships.shipyard.models import Submission

MOST_DESIGNS = 200  # of a campaign's own


class DesignEntry(Struct, forbid_unknown_fields=True):
    name: str
    design: str | list[str]


class DesignSection(Section):
    key = "design"
    title = "Tile designs"

    def entries(self, campaign: Campaign) -> list[Entry]:
        """Its own, then its players' approved ones. Two players may have chosen one name, so the later is numbered."""
        approved = campaign.design_submissions.filter(status=Submission.Status.APPROVED).order_by("pk")
        designs = [
            *campaign.designs.order_by("name").values_list("name", "text"),
            *approved.values_list("name", "text"),
        ]
        entries: dict[str, Entry] = {}
        for name, text in dict.fromkeys(designs):
            if fold(name) in entries:
                numbered = (f"{name[: limits.NAME_CHARACTERS - 6]} ({number})" for number in count(2))
                name = next(other for other in numbered if fold(other) not in entries)
            entries[fold(name)] = {"name": name, "design": text}
        return list(entries.values())

    def judge(self, campaign: Campaign, user_id: int, entries: Sequence[Entry]) -> list[Change]:
        """A player's approved design is never overwritten, nor shown to the others by the campaign's own pack."""
        if len(entries) > MOST_DESIGNS:
            raise FormatError(f"{self.key}: a campaign can have {MOST_DESIGNS} designs")
        held = {fold(entry["name"]): entry["design"] for entry in self.entries(campaign)}
        own = {fold(name): name for name in campaign.designs.values_list("name", flat=True)}
        changes: dict[str, Change] = {}
        for number, entry in enumerate(entries, 1):
            place = f"{self.key} {number}"
            name, text = _read(entry, place)
            key = fold(name)
            if key in changes:
                raise FormatError(f"{place}: “{name}” is given twice")
            if held.get(key) == text:
                changes[key] = Change(name, is_new=False, save=None)
            else:
                fields = {"name": name, "text": text}
                save = partial(campaign.designs.update_or_create, name=own.get(key, name), defaults=fields)
                changes[key] = Change(name, is_new=key not in own, save=save)
        if len(own) + sum(change.is_new for change in changes.values()) > MOST_DESIGNS:
            raise FormatError(f"{self.key}: a campaign can have {MOST_DESIGNS} designs")
        return list(changes.values())


def _read(entry: Entry, place: str) -> tuple[str, str]:
    """Its name, and its text in one spelling."""
    given = shaped(entry, DesignEntry, place)
    try:
        name = checked_name(given.name, "design")
        design = read_design("\n".join(given.design) if isinstance(given.design, list) else given.design)
        require_legal(design, name)
    except Refusal as refusal:
        raise FormatError(f"{place}: {refusal.reason} ({refusal.rule})") from None
    return name, design.text
