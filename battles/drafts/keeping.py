"""Keeping copies of a browser's drafts. One is dropped only by someone who has seen its latest version."""

from typing import Annotated, Any

import msgspec
from django.contrib.auth import get_user_model
from django.db import transaction
from msgspec import Meta, Struct

from battles.drafts.models import KeptDraft
from battles.lib.storable import encoded_without_nul

MOST_DRAFTS = 100
MOST_BYTES = 3_000_000  # for each account

Key = Annotated[str, Meta(pattern=r"\A[a-z0-9]{1,64}\Z")]
Version = Annotated[int, Meta(ge=0, lt=2**53)]


class SentDraft(Struct, rename="camel"):
    id: Key
    form: Annotated[str, Meta(pattern=r"\A/(?![/\\])[!-~]{0,499}\Z")]  # an address on this site
    saved_at: Version
    fields: dict[str, list[str]]
    drawn: dict[str, list[str]] = {}
    basis: str = ""
    title: str = ""
    note: Any = None
    round: str = ""


class Changes(Struct):
    kept: Annotated[list[SentDraft], Meta(max_length=MOST_DRAFTS)] = []
    dropped: Annotated[dict[Key, Version], Meta(max_length=10 * MOST_DRAFTS)] = {}


@transaction.atomic
def apply(user_id: int, changes: Changes) -> list[str]:
    """Returns the keys of those that are now kept. Past the limits, a draft stays only in its browser."""
    get_user_model().objects.select_for_update(no_key=True).get(pk=user_id)
    mine = KeptDraft.objects.filter(user_id=user_id)
    known = {key: (version, size) for key, version, size in mine.values_list("key", "version", "size")}
    dropped = [key for key, seen in changes.dropped.items() if key in known and known[key][0] <= seen]
    mine.filter(key__in=dropped).delete()
    sizes = {key: size for key, (_, size) in known.items() if key not in dropped}
    kept = []
    for draft in changes.kept:
        encoded = encoded_without_nul(draft)
        wanted = sizes | {draft.id: len(encoded)}
        if len(wanted) > MOST_DRAFTS or sum(wanted.values()) > MOST_BYTES:
            continue
        if draft.saved_at > known.get(draft.id, (-1, 0))[0]:
            sizes, content = wanted, msgspec.json.decode(encoded)
            fields = {"form": draft.form, "title": content["title"][:200], "content": content, "size": len(encoded)}
            mine.update_or_create(user_id=user_id, key=draft.id, defaults=fields | {"version": draft.saved_at})
        kept.append(draft.id)
    return kept
