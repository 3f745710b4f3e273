"""Deleting an account. Its name goes, and its prose if it asks; orders and rolls stay."""

from collections.abc import Mapping

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat, Substr

from battles.drafts.models import SharedDraft
from battles.engine.errors import Refusal
from battles.forum import audit, deletion, thread_log
from battles.lib.users import fold_username
from battles.models import AuditEntry, Battle, Campaign, Character, Complaint, Membership, Post, Revision, Seat
from battles.models.threads import id_mark
from battles.notices.models import Notice
from battles.pictures.models import Picture
from battles.referee import handover
from battles.search.models import PostWords
from battles.visibility.access import campaigns_run_by
from spacewars.accounts.models import Mail, User


def is_only_administrator(user: User) -> bool:
    return list(_administrators().values_list("pk", flat=True)[:2]) == [user.pk]


def campaigns_needing_a_gm(user: User) -> QuerySet[Campaign]:
    """Those that would be left with players and nobody to run them."""
    others = Membership.objects.filter(campaign=OuterRef("pk"), active=True).exclude(user=user)
    return campaigns_run_by(user.pk).filter(Exists(others), ~Exists(others.filter(is_gm=True))).order_by("pk")


def possible_heirs(user: User, campaign: Campaign) -> QuerySet[Membership]:
    others = campaign.memberships.filter(active=True, user__is_active=True).exclude(user=user)
    return others.select_related("user", "faction").order_by("user__username")


@transaction.atomic
def leave(user: User, heirs: Mapping[int, int], erase_prose: bool) -> None:
    """`heirs` gives the new GM's id for each campaign that needs one."""
    # Of two GMs or administrators who leave at once, the second finds that they are now the only one.
    if user.is_superuser:
        list(_administrators().select_for_update().order_by("pk"))
    list(Campaign.objects.filter(pk__in=campaigns_run_by(user.pk).values("pk")).select_for_update().order_by("pk"))
    if is_only_administrator(user):
        raise Refusal("", "You are the site’s only administrator. Make someone else one first")
    for campaign in campaigns_needing_a_gm(user):
        heir_id = heirs.get(campaign.pk, 0)
        if possible_heirs(user, campaign).filter(user_id=heir_id).update(is_gm=True):
            audit.record(campaign, user.pk, "left the site, and passed the campaign to", subject_id=heir_id)
        elif possible_heirs(user, campaign).exists():
            raise Refusal("", f"{campaign} needs a GM. Choose one of its members")
    delete_account(user, erase_prose)


@transaction.atomic
def delete_account(user: User, erase_prose: bool = False) -> None:
    # The lock holds back a post from another tab, which would otherwise slip in behind the erasing.
    if not User.objects.select_for_update().filter(pk=user.pk).first():
        return
    handover.unseat_from(Battle.objects.all(), user.pk)
    _stir_threads(user)
    _forget_name(user)
    Post.objects.filter(author=user, imported_by__isnull=False).update(author_name="")
    if erase_prose:
        _erase_prose(user)
    _retire_characters(user, erase_prose)
    Picture.objects.filter(owner=user, loose_since__isnull=False).delete()  # nobody else could ever see them
    for practice in Campaign.objects.filter(practice_of=user):
        deletion.delete_campaign(practice)
    user.delete()
    SharedDraft.objects.filter(writers=None, post=None).delete()


def _administrators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _stir_threads(user: User) -> None:
    """Open pages fetch these posts again. Bare sealed orders are left be, since stirring them would sign them."""
    posts = Post.objects.filter(author=user).exclude(action__sealed=True, text="")
    for thread_id in sorted(set(posts.values_list("thread_id", flat=True))):
        thread, here = thread_log.lock_thread(thread_id), posts.filter(thread_id=thread_id)
        here.update(changed_at=thread_log.mark_changed(thread, here.filter(listed=True).exists()))
        thread.save()


def _forget_name(user: User) -> None:
    """Where it was copied as text."""
    name, written_in = user.username, Post.objects.filter(author=user).values("thread")
    for signed in (Post.objects.filter(author=user), Seat.objects.filter(battle__in=written_in)):
        characters = signed.values_list("character", flat=True).distinct()
        namesakes = [character for character in characters if fold_username(character) == user.folded_name]
        signed.filter(character__in=namesakes).update(character="")
    whispered = Post.objects.filter(readers__contains=id_mark(user.pk))
    for names in set(whispered.values_list("recipient_name", flat=True)):
        others = ", ".join("a former player" if known == name else known for known in names.split(", "))
        whispered.filter(recipient_name=names).update(recipient_name=others, private_version=F("private_version") + 1)
    for post in Post.objects.filter(credits__isnull=False).only("credits"):
        if [user.pk, name] in post.credits:
            names_now = [[0, "A former player"] if credit == [user.pk, name] else credit for credit in post.credits]
            Post.objects.filter(pk=post.pk).update(credits=names_now, private_version=F("private_version") + 1)
    told = Notice.objects.filter(post__author=user, text__startswith=f"{name} ")
    told.update(text=Concat(Value("A former player"), Substr("text", len(name) + 1)))
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)).delete()
    LogEntry.objects.filter(object_repr__startswith=f"{name} in ").update(object_repr="A former player’s membership")
    addresses = {user.email, *EmailAddress.objects.filter(user=user).values_list("email", flat=True)}
    Mail.objects.filter(pk__in=[mail.pk for mail in Mail.objects.only("to") if addresses & set(mail.to)]).delete()


def _retire_characters(user: User, erase_prose: bool) -> None:
    """They stay in the story, and pass to the GMs."""
    cast = Character.objects.filter(player=user)
    cast.filter(status=Character.Status.APPLYING).delete()
    for character in cast.all():
        if fold_username(character.name) == user.folded_name:
            character.name = "A former player"
            character.save()
    cast.filter(status__in=(Character.Status.ACTIVE, Character.Status.RESTING)).update(status=Character.Status.RETIRED)
    if erase_prose:
        for character in cast.all():
            character.biography, character.biography_html, character.details = "", "", {}
            character.save()


def _erase_prose(user: User) -> None:
    posts = Post.objects.filter(author=user)
    for key, rolls in list(posts.exclude(free_rolls=[]).values_list("key", "free_rolls")):
        posts.filter(key=key).update(free_rolls=[roll | {"label": ""} for roll in rolls])
    posts.exclude(text="").update(text="", html="", deleted=True)
    posts.filter(private_lines__isnull=False).update(private_lines=None)
    PostWords.objects.filter(post__author=user).delete()
    posts.filter(asking=Post.Asking.OPEN).update(asking="")
    signed = posts.filter(thread=OuterRef("battle"), character=OuterRef("character"))
    Seat.objects.filter(Exists(signed), battle__in=posts.values("thread")).update(character="")
    posts.update(character="", speaker=None, fingerprint="")
    Revision.objects.filter(post__author=user).delete()
    Complaint.objects.filter(Q(post__author=user) | Q(reporter=user)).delete()
    # The log keeps a GM's reasons, and the reason of each report that was dismissed.
    AuditEntry.objects.filter(Q(gm=user) | Q(subject=user, deed__startswith="dismissed")).update(reason="")
    Picture.objects.filter(owner=user).delete()
