"""Keeping order: reported and hidden posts, mutes and bans. None changes a battle's log."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.engine.wording import counted
from battles.forum import audit, thread_log
from battles.models import Battle, Campaign, Complaint, Membership, Post, Seat
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.referee import handover
from battles.visibility.access import Viewer
from battles.visibility.posts import visible_post

OPEN_COMPLAINTS = 20  # from one player in one campaign


def complain(viewer: Viewer, post: Post, reason: str) -> None:
    """The reporter hands the words to every GM, even those of a whisper."""
    words = visible_post(viewer, post).words
    read = "\n\n".join(filter(None, [words.text, words.private_text])) if words else ""
    if not read:
        raise Refusal("", "That post has no words to report")
    if viewer.role.banned:
        raise Refusal("", viewer.role.silenced)
    mine = Complaint.objects.filter(reporter_id=viewer.user_id, closed=False)
    if mine.filter(post__thread__campaign_id=viewer.thread.campaign_id).count() >= OPEN_COMPLAINTS:
        raise Refusal("C10", f"You have {OPEN_COMPLAINTS} reports waiting here. Let the GM catch up first")
    complaint = Complaint(post=post, reporter_id=viewer.user_id, reason=reason, words=read)
    Complaint.objects.bulk_create([complaint], ignore_conflicts=True)


@transaction.atomic
def set_hidden(campaign: Campaign, gm_id: int | None, post: Post, hidden: bool, reason: str) -> None:
    """Only the words go: orders, reports and dice stand."""
    thread = thread_log.lock_thread(post.thread_id)
    post.complaints.update(closed=True)
    if Post.objects.filter(pk=post.pk, hidden=not hidden).update(hidden=hidden):
        thread_log.mark_words_changed(thread, post)
        thread.save()
        Notice.objects.filter(post=post, kind=NoticeKind.MENTION).update(over=hidden)
        if hidden and post.character:
            # A seat takes the name that its player first writes under.
            Seat.objects.filter(battle_id=thread.pk, character=post.character).update(character="")
        deed = "hid a post by" if hidden else "restored a post by"
        key = post.key if post.to == Post.To.ALL else ""
        audit.record(campaign, gm_id, deed, reason, subject_id=post.author_id, thread=thread, post_key=key)


@transaction.atomic
def dismiss(campaign: Campaign, gm_id: int | None, complaint: Complaint) -> None:
    if Complaint.objects.filter(pk=complaint.pk, closed=False).update(closed=True):
        audit.record(campaign, gm_id, "dismissed a report from", complaint.reason, subject_id=complaint.reporter_id)


@transaction.atomic
def mute(campaign: Campaign, gm_id: int | None, user_id: int, days: int, reason: str) -> None:
    """0 days lifts it."""
    member = _disciplined(campaign, user_id)
    member.muted_until = timezone.now() + timedelta(days=days) if days else None
    member.save(update_fields=["muted_until"])
    deed = f"muted, for {counted(days, 'day')}," if days else "lifted the mute on"
    audit.record(campaign, gm_id, deed, reason, subject_id=user_id)


@transaction.atomic
def set_banned(campaign: Campaign, gm_id: int | None, user_id: int, banned: bool, reason: str) -> None:
    member = _disciplined(campaign, user_id)
    if member.banned == banned:
        return
    member.banned, member.active = banned, False
    member.save(update_fields=["banned", "active"])
    audit.record(campaign, gm_id, "banned" if banned else "lifted the ban on", reason, subject_id=user_id)
    handover.unseat_from(Battle.objects.filter(thread__campaign=campaign), user_id)


def _disciplined(campaign: Campaign, user_id: int) -> Membership:
    """Someone can write in a public campaign without joining it, and gets a row only now."""
    member, _ = Membership.objects.get_or_create(campaign=campaign, user_id=user_id, defaults={"active": False})
    if member.is_gm:
        raise Refusal("", "A GM cannot be muted or banned. Make them a player first")
    return member
