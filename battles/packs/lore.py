from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery
from msgspec import Meta, Struct

from battles.engine.errors import FormatError, Refusal
from battles.engine.names import fold, tidy
from battles.engine.shapes import shaped
from battles.forum import lore
from battles.models import Campaign, Post, Thread
from battles.packs.sections import Change, Entry, Section, require_distinct
from battles.prose.markup import plain
from battles.prose.pictures import without_pictures
from battles.visibility.access import NO_READER, Role, gm_role
from battles.visibility.posts import whole_text


class PackedPage(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    title: Annotated[str, Meta(pattern=r"\A[^\[\]|]*\Z", max_length=120)]
    pinned: bool = False
    locked: bool = False
    secret: bool = False  # only GMs read it
    text: str


class LoreSection(Section):
    """With the parts that only GMs read, and without pictures."""

    key, title = "lore", "Lore"

    def entries(self, campaign: Campaign) -> list[Entry]:
        pages = _pages(campaign).annotate(version=Subquery(_versions(OuterRef("pk")).values("pk")[:1]))
        versions = Post.objects.in_bulk([page.version for page in pages if page.version])
        return [msgspec.to_builtins(_packed(page, versions[page.version])) for page in pages if page.version]

    def judge(self, campaign: Campaign, user_id: int, entries: Sequence[Entry]) -> list[Change]:
        if not entries:
            return []
        wanted = [shaped(entry, PackedPage, f"lore {number}") for number, entry in enumerate(entries, 1)]
        for packed in wanted:
            packed.title, packed.text = tidy(packed.title), plain(packed.text).rstrip().lstrip("\n")
        require_distinct(self.key, (packed.title for packed in wanted))
        pages = {fold(page.title): page for page in _pages(campaign)}
        if len(pages.keys() | {fold(packed.title) for packed in wanted}) > lore.MOST_PAGES:
            raise FormatError(f"lore: a campaign can have {lore.MOST_PAGES:,} pages")
        role, changes = gm_role(user_id, campaign.pk)[1], []
        for number, packed in enumerate(wanted, 1):
            try:
                changes.append(_change(role, pages.get(fold(packed.title)) or Thread(campaign=campaign), packed))
            except Refusal as refusal:
                raise FormatError(f"lore {number}: {refusal.reason}") from None
        return changes


def _change(role: Role, page: Thread, packed: PackedPage) -> Change:
    """A page that was secret stays so, since its history would open with it."""
    is_new, before = page.pk is None, _versions(page.pk).first() if page.pk else None
    packed.secret |= bool(page.readers)
    if before and _packed(page, before) == packed:
        return Change(packed.title, is_new, None)
    prose = lore.rendered(packed.text, page.campaign_id)
    if not (fold(packed.title) and prose.text):
        raise Refusal("", "A page needs a title and a text")
    page.title, page.pinned, page.locked = packed.title, packed.pinned, packed.locked
    page.readers, page.gms_read = NO_READER if packed.secret else "", packed.secret
    return Change(packed.title, is_new, partial(lore.store, role, page, prose, before, is_counted=False))


def _pages(campaign: Campaign) -> QuerySet[Thread]:
    return campaign.threads.filter(kind=Thread.Kind.LORE, removed=False).order_by("title", "pk")


def _versions(page_id: Any) -> QuerySet[Post]:
    """The current one first."""
    return Post.objects.filter(thread=page_id, hidden=False, deleted=False).order_by("-place")


def _packed(page: Thread, version: Post) -> PackedPage:
    text = without_pictures(whole_text(version))
    return PackedPage(title=page.title, pinned=page.pinned, locked=page.locked, secret=bool(page.readers), text=text)
