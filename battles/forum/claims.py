"""Imported posts pass to an account when its player claims their author, and a GM agrees."""

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.errors import Refusal
from battles.forum import approvals, audit
from battles.games import Approval
from battles.models import Campaign, Claim, OldAuthor, Post
from battles.notices import notifying
from battles.notices.kinds import NoticeKind

BATCH = 500
MOST_CLAIMS = 20  # of one player's that wait


def awaiting(campaigns: QuerySet[Campaign]) -> list[Approval]:
    waiting = Claim.objects.filter(author__campaign__in=campaigns).select_related("author")
    return approvals.for_dashboard(waiting, "claim", "user", "asked_at")


def posts_of(author: OldAuthor) -> QuerySet[Post]:
    return Post.objects.filter(imported_by__in=author.campaign.imports.all(), author_name=author.name)


def claim(author: OldAuthor, user_id: int) -> None:
    if author.owner_id:
        raise Refusal("", f"The posts of {author} have an owner already")
    if Claim.objects.filter(user_id=user_id, author__campaign=author.campaign_id).count() >= MOST_CLAIMS:
        raise Refusal("C10", f"{MOST_CLAIMS} claims of yours are waiting already")
    asked, _ = Claim.objects.get_or_create(author=author, user_id=user_id)
    notifying.notify_gms(author.campaign_id, "A member has claimed some old posts.", asked.get_absolute_url(), user_id)


def agree(asked: Claim, gm_id: int | None) -> None:
    author = asked.author
    with transaction.atomic():
        if not OldAuthor.objects.filter(pk=author.pk, owner=None).update(owner_id=asked.user_id):
            raise Refusal("", f"The posts of {author} have an owner already")
        author.claims.all().delete()
        audit.record(author.campaign, gm_id, f"gave the old posts of {author} to", subject_id=asked.user_id)
        news = f"The old posts of {author} are now yours."
        notifying.notify_in(author.campaign_id, [asked.user_id], NoticeKind.STORY, news, asked.get_absolute_url())
    _hand_over(posts_of(author).filter(author=None), asked.user_id)


def take_back(author: OldAuthor, gm_id: int | None) -> None:
    if author.owner_id:
        _hand_over(posts_of(author).filter(author_id=author.owner_id), None)
        audit.record(author.campaign, gm_id, f"took the old posts of {author} from", subject_id=author.owner_id)
        OldAuthor.objects.filter(pk=author.pk).update(owner=None)


def _hand_over(posts: QuerySet[Post], user_id: int | None) -> None:
    keys = list(posts.values_list("pk", flat=True))
    for first in range(0, len(keys), BATCH):
        Post.objects.filter(pk__in=keys[first : first + BATCH]).update(author_id=user_id)
