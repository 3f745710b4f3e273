"""The log of what a campaign's GMs have done."""

from django.db.models import Q, QuerySet

from battles.models import AuditEntry, Campaign, Post, Thread
from battles.visibility.access import Viewer, may_open


def record(
    campaign: Campaign,
    gm_id: int | None,
    deed: str,
    reason: str = "",
    *,
    subject_id: int | None = None,
    successor_id: int | None = None,
    thread: Thread | None = None,
    post_key: str = "",
) -> None:
    """`deed` follows the GM's name, and is followed by the subject's, then by "with" and any successor's."""
    AuditEntry.objects.create(
        campaign=campaign,
        gm_id=gm_id,
        deed=deed,
        reason=reason,
        subject_id=subject_id,
        successor_id=successor_id,
        thread=thread,
        post_key=post_key,
    )


def record_post(
    viewer: Viewer, deed: str, post: Post, subject_id: int | None = None, successor_id: int | None = None
) -> None:
    """A whispered ruling is logged without its words or its address."""
    words, key = (post.text, post.key) if post.to == Post.To.ALL else ("", "")
    record(
        viewer.thread.campaign,
        viewer.user_id,
        deed,
        words,
        subject_id=subject_id,
        successor_id=successor_id,
        thread=viewer.thread,
        post_key=key,
    )


def log_for(gm_id: int | None, campaign: Campaign) -> QuerySet[AuditEntry]:
    """Newest first, without what was done in threads that this GM cannot read."""
    readable = Q(thread=None) | may_open(gm_id) | may_open(gm_id, removed=True)
    return campaign.audit.filter(readable).select_related("gm", "subject", "successor", "thread").order_by("-pk")
