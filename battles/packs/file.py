"""A pack as a file, and what one would change in a campaign."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from battles.engine.battle_file import parse
from battles.engine.errors import FormatError
from battles.engine.names import tidy
from battles.engine.shapes import shaped
from battles.engine.text import decode
from battles.lib.storable import require_storable
from battles.models import Campaign
from battles.packs import armoury
from battles.packs.lore import LoreSection
from battles.packs.scenarios import ScenarioSection
from battles.packs.sections import SECTIONS, Change, Section, without_nothings
from battles.spreadsheets.sheet import SheetError

FORMAT = 1
FILE_BYTES = 10 * 2**20
STOCK_FOLDER = Path(__file__).parent / "stock"


class Heading(msgspec.Struct):
    pack: int
    title: str = ""
    about: str = ""
    armoury: dict[str, Any] = {}


@dataclass(frozen=True)
class Pack:
    heading: Heading
    lists: Mapping[str, list[dict[str, Any]]]

    def __str__(self) -> str:
        return tidy(self.heading.title)[:120] or "A pack"


def sections() -> dict[str, Section]:
    return SECTIONS | {section.key: section for section in (ScenarioSection(), LoreSection())}


@cache
def stock_packs() -> dict[str, Pack]:
    return {path.name: read(path.read_bytes()) for path in sorted(STOCK_FOLDER.glob("*.toml"))}


def write(campaign: Campaign) -> str:
    table = {"pack": FORMAT, "title": campaign.name, "about": campaign.about, "armoury": campaign.armoury}
    lists = {key: section.entries(campaign) for key, section in sections().items()}
    whole = without_nothings(table | {key: entries for key, entries in lists.items() if entries})
    return tomli_w.dumps(whole, multiline_strings=True)


def read(data: bytes) -> Pack:
    if len(data) > FILE_BYTES:
        raise FormatError(f"a pack can be {FILE_BYTES // 2**20} MB at most")
    table = parse(decode(data)[0])
    if "pack" not in table:
        raise FormatError("this is not a pack, which starts with the line `pack = 1`")
    heading = shaped(table, Heading)
    if heading.pack > FORMAT:
        raise FormatError(f"pack: this release reads format {FORMAT}, and the file has {heading.pack}")
    lists = {}
    for key in (key for key in table if key not in Heading.__struct_fields__):
        if key not in sections():
            raise FormatError(f"unknown field `{key[:40]}`; a pack has armoury, {', '.join(sections())}")
        lists[key] = shaped(table[key], list[dict[str, Any]], key)
    for key, value in table.items():
        require_storable(value, key)
    return Pack(heading, lists)


def judge(pack: Pack, campaign_id: int, user_id: int) -> dict[str, list[Change]]:
    """By the title of each part. It saves nothing."""
    campaign = Campaign.objects.get(pk=campaign_id)
    changes = armoury.judge(campaign, pack.heading.armoury)
    for key, section in sections().items():
        try:
            changes[section.title] = list(section.judge(campaign, user_id, pack.lists.get(key, ())))
        except SheetError as error:
            raise FormatError(" ".join(error.faults).rstrip(".")) from None
    return {title: listed for title, listed in changes.items() if listed}


def fingerprint(changes: Mapping[str, Sequence[Change]]) -> str:
    """Of all that a preview shows."""
    shown = [(change.name, change.is_new, bool(change.save)) for listed in changes.values() for change in listed]
    return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()
