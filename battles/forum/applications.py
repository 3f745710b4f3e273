"""Joining by application. What the applicant and the GMs say to each other is a private thread."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.forum import audit, characters, discussions, members, thread_log
from battles.forum.approvals import for_dashboard
from battles.forum.draft import ValidatedPost, require_voice
from battles.games import Approval
from battles.models import Application, Campaign, Character, Position, Post, Thread
from battles.models.campaigns import gms_of
from battles.models.threads import id_mark
from battles.notices import notifying
from battles.notices.kinds import NoticeKind
from battles.prose.markup import literal, render_description
from battles.visibility.access import Role, Viewer

Status = Application.Status
VERDICTS: dict[str, tuple[str, str]] = {
    Status.ACCEPTED: ("Accepted. Welcome aboard!", "Your application is accepted."),
    Status.RETURNED: ("Please make some changes.", "A GM asks for changes to your application."),
    Status.DECLINED: ("Declined.", "Your application is declined."),
}


def may_apply(campaign: Campaign, role: Role) -> bool:
    """A member can too, for an open position."""
    return not role.is_gm and (role.is_member or campaign.joining != Campaign.Joining.INVITATION)


def open_one(user_id: int | None, campaign_id: int) -> Application | None:
    mine = Application.objects.filter(thread__opener_id=user_id or 0, thread__campaign_id=campaign_id)
    mine = mine.filter(thread__removed=False)
    return mine.filter(status__in=(Status.WAITING, Status.RETURNED)).select_related("thread").first()


def open_for(character: Character) -> Application | None:
    if character.status != Character.Status.APPLYING:
        return None
    return Application.objects.filter(character=character).select_related("thread").first()


def apply(role: Role, character: Character, position: Position | None, answers: Mapping[str, str]) -> Application:
    require_voice(role.silenced)
    campaign = character.campaign
    parts = [f"**{literal(question)}**\n{answer}" for question, answer in answers.items()]
    wish = f" as {literal(str(position))}" if position else ""
    prose = render_description(
        "\n\n".join([f"I would like to play {literal(str(character))}{wish}.", *parts]), campaign.pk
    )
    with transaction.atomic():
        character.player_id, character.status = role.user_id, Character.Status.APPLYING
        characters.store(character)  # which locks the campaign
        if open_one(role.user_id, campaign.pk):
            raise Refusal("", "You have an application here already")
        thread = Thread.objects.create(
            campaign=campaign,
            kind=Thread.Kind.APPLICATION,
            title=f"Application: {character}",
            opener_id=role.user_id,
            readers=id_mark(role.user_id or 0),
            gms_read=True,
        )
        post = discussions.write(thread, ValidatedPost(author_id=role.user_id, prose=prose))
        _tell_gms(thread, f"{post.author} applies to play {character}.", post)
        return Application.objects.create(thread=thread, character=character, position=position, sent_at=timezone.now())


@transaction.atomic
def send_again(viewer: Viewer) -> None:
    require_voice(viewer.role.silenced)
    thread, application = _locked(viewer)
    if application.status != Status.RETURNED:
        return
    application.status, application.sent_at = Status.WAITING, timezone.now()
    application.save()
    post = _say(thread, viewer, "I have made the changes.")
    _tell_gms(thread, f"{post.author} has sent their application again.", post)


@transaction.atomic
def judge(viewer: Viewer, verdict: str, note: str) -> None:
    thread, application = _locked(viewer)
    applicant_id = thread.opener_id
    if not application.is_open or applicant_id is None:
        raise Refusal("", "That application has been settled already")
    if verdict == Status.RETURNED and not note:
        raise Refusal("", "Say what should change")
    if verdict == Status.ACCEPTED:
        _admit(application, applicant_id)
    elif verdict == Status.DECLINED and application.character:
        _free_name(application.character)
    application.status = verdict
    application.save()
    words, news = VERDICTS[verdict]
    post = _say(thread, viewer, f"**{words}**\n\n{note}")
    notifying.call_off(gms_of(thread.campaign_id), [NoticeKind.GM], thread)
    notifying.notify([applicant_id], NoticeKind.STORY, thread, news, post)
    audit.record(thread.campaign, viewer.user_id, f"{verdict} the application of", subject_id=applicant_id)


def awaiting(campaigns: QuerySet[Campaign]) -> list[Approval]:
    waiting = Application.objects.filter(thread__campaign__in=campaigns, thread__removed=False, status=Status.WAITING)
    waiting = waiting.filter(thread__opener__isnull=False).select_related("thread", "character")
    return for_dashboard(waiting, "application", "thread__opener", "sent_at")


def _admit(application: Application, user_id: int) -> None:
    member = members.enrol(application.thread.campaign, user_id, is_invited=True)
    character, position = application.character, application.position
    if character is None:
        raise Refusal("", "Its character has been deleted")
    if position:
        character.position, character.ship = position.title, position.ship
        character.faction = position.faction or character.faction
        application.position = None
        position.delete()
    character.status = Character.Status.ACTIVE
    character.save()
    if member.faction_id is None and not member.is_gm:
        member.faction = character.faction
        member.save()


def _free_name(character: Character) -> None:
    """The applicant keeps what they wrote, and someone else can have the name."""
    Character.objects.filter(pk=character.pk).update(folded_name="", folded_signature="")


def _locked(viewer: Viewer) -> tuple[Thread, Application]:
    thread = thread_log.lock_thread(viewer.thread.pk)
    return thread, Application.objects.select_related("character", "position").get(thread=thread)


def _say(thread: Thread, viewer: Viewer, text: str) -> Post:
    return discussions.write(
        thread, ValidatedPost(author_id=viewer.user_id, prose=render_description(text, thread.campaign_id))
    )


def _tell_gms(thread: Thread, text: str, post: Post) -> None:
    notifying.notify(set(gms_of(thread.campaign_id)) - {post.author_id}, NoticeKind.GM, thread, text, post)
