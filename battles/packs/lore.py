from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery
from msgspec import Meta, Struct

from battles.engine.errors import FormatError, Refusal
from battles.engine.names import fold, tidy
from battles.engine.shapes import shaped
from battles.forum import lore
from battles.models import Campaign, LinkName, Post, Thread
from battles.packs.sections import Change, Entry, Section, require_distinct
from battles.prose.markup import plain
from battles.prose.pictures import without_pictures
from battles.visibility.access import NO_READER, Role, gm_role
from battles.visibility.posts import whole_text

MOST_REPLACED = 200  # pages, which are saved in one transaction that must be short


class PackedPage(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    title: Annotated[str, Meta(pattern=r"\A[^\[\]|]*\Z", max_length=120)]
    pinned: bool = False
    locked: bool = False
    secret: bool = False  # only GMs read it
    text: str


@dataclass(frozen=True)
class NewPage(Change):
    page: Thread

    def save_in(self, dock: Campaign) -> None:
        self.page.campaign = dock
        if self.save:
            self.save()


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
        _require_room(len(pages.keys() | {fold(packed.title) for packed in wanted}))
        role, changes = gm_role(user_id, campaign.pk)[1], []
        for number, packed in enumerate(wanted, 1):
            try:
                changes.append(_change(role, pages.get(fold(packed.title)) or Thread(campaign=campaign), packed))
            except Refusal as refusal:
                raise FormatError(f"lore {number}: {refusal.reason}") from None
        if (replaced := sum(bool(change.save) and not change.is_new for change in changes)) > MOST_REPLACED:
            raise FormatError(f"lore: one pack can change {MOST_REPLACED} of your pages, and this changes {replaced:,}")
        return changes


def move_in(dock: Campaign, campaign: Campaign) -> None:
    """Under the campaign's lock. Its members may have written pages of their own meanwhile."""
    ours, arriving = (list(_pages(home).values_list("title", flat=True)) for home in (campaign, dock))
    if not arriving:
        return
    _require_room(len(ours) + len(arriving))
    taken = set(map(fold, ours))
    for title in arriving:
        if fold(title) in taken:
            raise FormatError(f"lore: somebody has just written a page called {title}. Send the file again")
    dock.threads.update(campaign=campaign)
    LinkName.objects.filter(campaign=dock).update(campaign=campaign)


def _require_room(pages: int) -> None:
    if pages > lore.MOST_PAGES:
        raise FormatError(f"lore: a campaign can have {lore.MOST_PAGES:,} pages")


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
    save = partial(lore.store, role, page, prose, before, is_counted=False)
    return NewPage(packed.title, is_new, save, page) if is_new else Change(packed.title, is_new, save)


def _pages(campaign: Campaign) -> QuerySet[Thread]:
    return campaign.threads.filter(kind=Thread.Kind.LORE, removed=False).order_by("title", "pk")


def _versions(page_id: Any) -> QuerySet[Post]:
    """The current one first."""
    return Post.objects.filter(thread=page_id, hidden=False, deleted=False).order_by("-place")


def _packed(page: Thread, version: Post) -> PackedPage:
    text = without_pictures(whole_text(version))
    return PackedPage(title=page.title, pinned=page.pinned, locked=page.locked, secret=bool(page.readers), text=text)
