"""A campaign's approved maps, in a pack."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Annotated, Literal

from django.db.models import F
from msgspec import Meta, Struct

from battles.engine.errors import FormatError, Refusal
from battles.engine.names import checked_name, tidy
from battles.engine.shapes import shaped
from battles.models import Campaign
from battles.packs.sections import Change, Entry, Section
from battles.web.refusals import worded
from ground.maps.catalogue import Listed, approved_maps, is_stock_name
from ground.maps.models import MODELS, Map, Status
from ground.maps.text import read_map, write_map
from ground.rules.armoury import Armoury
from ground.rules.faults import require_none
from ground.rules.field_plan import name_key
from ground.tables.catalogue import armoury_of

MOST_MAPS = 200


class PackedMap(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    kind: Literal["ground", "deck"] = "ground"
    about: Annotated[str, Meta(max_length=200)] = ""
    text: str


class MapSection(Section):
    key = "map"
    title = "Maps"

    def entries(self, campaign: Campaign) -> list[Entry]:
        """The oldest is first, so that the newest is still a battle's default after an import."""
        armoury = armoury_of(campaign)
        return [
            {
                "name": listed.name,
                "kind": listed.layout.kind,
                "about": listed.about or None,
                "text": f"{write_map(listed.layout, armoury)}\n",
            }
            for listed in reversed(approved_maps(campaign))
        ]

    def judge(self, campaign: Campaign, user_id: int, entries: Sequence[Entry]) -> list[Change]:
        if len(entries) > MOST_MAPS:
            raise FormatError(f"map: a pack can have {MOST_MAPS} maps, and this has {len(entries):,}")
        armoury = armoury_of(campaign)
        approved = {name_key(listed.name): listed for listed in approved_maps(campaign)}
        changes: dict[str, Change] = {}
        for number, entry in enumerate(entries, 1):
            new = _read(entry, armoury, f"map {number}")
            key = name_key(new.name)
            if key in changes:
                raise FormatError(f"map {number}: another map is called “{new.name}”")
            old = approved.get(key)
            is_same = old is not None and _as_shown(old, armoury) == _as_shown(new, armoury)
            changes[key] = Change(new.name, old is None, None if is_same else partial(_save, campaign, user_id, new))
        return list(changes.values())


def _read(entry: Entry, armoury: Armoury, place: str) -> Listed:
    packed = shaped(entry, PackedMap, place)
    try:
        name = checked_name(packed.name, "map")
        if is_stock_name(name):
            raise Refusal("", "A stock or generic map has that name")
        layout = read_map(packed.text, packed.kind, armoury)
        require_none(layout.faults(armoury))
    except Refusal as refusal:
        raise FormatError(f"{place}, {tidy(packed.name)[:60]}: {worded(refusal).rstrip('.')}") from None
    return Listed("", name, tidy(packed.about), layout)


def _as_shown(listed: Listed, armoury: Armoury) -> tuple[str, str, str]:
    return listed.name, listed.about, write_map(listed.layout, armoury)


def _save(campaign: Campaign, user_id: int, new: Listed) -> None:
    """A map that it replaces keeps its address and its author, unless one is a deck and the other is not."""
    model, fields = MODELS[new.layout.kind], {"name": new.name, "about": new.about, **asdict(new.layout)}
    approved = campaign.maps.filter(status=Status.APPROVED).values_list("pk", "name")
    namesakes = [pk for pk, name in approved if name_key(name) == name_key(new.name)]
    if model.objects.filter(pk__in=namesakes).exists():
        model.objects.filter(pk__in=namesakes).update(revision=F("revision") + 1, **fields)
    else:
        Map.objects.filter(pk__in=namesakes).delete()
        model.objects.create(campaign=campaign, author_id=user_id, status=Status.APPROVED, **fields)
