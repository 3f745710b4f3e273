"""Writing lore. Each saving of a page is a new post in its thread, so it has authors, history, pictures and search."""

from django.db import transaction

from battles.engine.errors import Refusal
from battles.engine.names import fold
from battles.forum import discussions, thread_log
from battles.forum.draft import ValidatedPost
from battles.forum.passages import for_gms
from battles.models import LinkName, Post, Thread
from battles.models.campaigns import lock_campaign
from battles.prose.markup import Prose, render_description
from battles.visibility.access import Role
from battles.visibility.lore import pages_for
from battles.visibility.posts import whole_text

MOST_PAGES = 2000
SETTINGS = ("title", "locked", "pinned", "readers", "gms_read")


def save(role: Role, page: Thread, text: str, before: Post | None) -> Thread:
    """`page` has its settings as they are wanted, and `before` is the version that was edited."""
    if not role.is_gm:
        text = _with_gms_parts(text, before)
    prose = rendered(text, page.campaign_id)
    with transaction.atomic():
        lock_campaign(page.campaign_id)
        _require_title(role, page)
        return store(role, page, prose, before)


def rendered(text: str, campaign_id: int) -> Prose:
    return for_gms(render_description(text, campaign_id, may_be_private=True))


def store(role: Role, page: Thread, prose: Prose, before: Post | None, is_counted: bool = True) -> Thread:
    """In a transaction, once its title is known to be free."""
    if page.pk is None:
        page.kind, page.opener_id = Thread.Kind.LORE, role.user_id
        page.save()
    current = thread_log.lock_thread(page.pk)
    for name in SETTINGS:
        setattr(current, name, getattr(page, name))
    current.save()
    LinkName.objects.get_or_create(campaign_id=page.campaign_id, folded=fold(page.title), page=page)
    if before is None or whole_text(before) != (prose.private.source if prose.private else prose.text):
        is_news = before is None or before.text != prose.text
        if is_news:
            current.posts.filter(struck=False).update(struck=True)
        discussions.write(current, ValidatedPost(author_id=role.user_id, prose=prose), is_news, is_counted)
    return current


def _with_gms_parts(text: str, before: Post | None) -> str:
    """A member's edit keeps them, at the end, since it was made without seeing where they stood."""
    render_description(text, None)  # which refuses private lines of the member's own
    private = before and before.load_private_lines()
    if before is None or not private:
        return text
    if text.strip() == before.text:
        return private.source
    return "\n\n".join([text, *(passage.written for passage in private.passages)])


def _require_title(role: Role, page: Thread) -> None:
    pages = pages_for(role.user_id, page.campaign_id).exclude(pk=page.pk or 0)
    if page.pk is None and pages.count() >= MOST_PAGES:
        raise Refusal("C10", f"A campaign can have {MOST_PAGES:,} pages of lore")
    once_called = LinkName.objects.filter(campaign_id=page.campaign_id, folded=fold(page.title)).values("page")
    if any(fold(other.title) == fold(page.title) for other in pages.filter(pk__in=once_called)):
        raise Refusal("", f"There is already a page called {page.title}")
