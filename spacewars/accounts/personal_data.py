"""Which rows are a player's own, for the copy that they can download.

Every relation to an account is named here, and a test fails until a new one is. Fields are named too, since
ids, counts and the GM's notes would give away what the player may not see.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """One file of the copy. `fields` has paths from the model, each with an optional `name=` before it."""

    name: str
    model: str
    owner: str  # the path from the model to the account
    fields: str

    def columns(self) -> dict[str, str]:
        return {word.partition("=")[0]: word.rpartition("=")[2] for word in self.fields.split()}


PARTS = (
    Part(
        "profile",
        "accounts.User",
        "pk",
        "username first_name last_name email about time_zone away_until date_joined last_login "
        "administrator=is_superuser",
    ),
    Part("email-addresses", "account.EmailAddress", "user", "email verified primary"),
    Part(
        "campaigns",
        "battles.Membership",
        "user",
        "campaign=campaign__name faction=faction__name is_gm active banned muted_until",
    ),
    Part("threads-opened", "battles.Thread", "opener", "id title"),
    Part(
        "posts",
        "battles.Post",
        "author",
        "key thread title=thread__title created_at edited_at to whispered_to=recipient__username character "
        "out_of_character text with_private_lines=private_lines__source orders=action__orders free_rolls "
        "deleted hidden",
    ),
    Part("earlier-versions", "battles.Revision", "post__author", "post=post__key written_at text"),
    Part("reports", "battles.Complaint", "reporter", "post=post__key created_at reason closed"),
    Part("seats", "battles.Seat", "player", "thread=battle side character standing_orders"),
    Part("seats-lent", "battles.Seat", "owner", "thread=battle side stand_in=player__username"),
    Part("following", "battles.Follow", "user", "level thread board campaign"),
    Part("drafts", "drafts.KeptDraft", "user", "page=form title kept_at fields=content__fields"),
    Part("shared-drafts", "drafts.Cowriter", "user", "thread=draft__thread text=draft__text post=draft__post__key"),
    Part("discord", "socialaccount.SocialAccount", "user", "date_joined last_login profile=extra_data"),
    Part("threads-read", "battles.ReadMark", "user", "thread"),
    Part(
        "gm-log", "battles.AuditEntry", "gm", "campaign=campaign__name created_at deed subject=subject__username reason"
    ),
    Part("notices", "notices.Notice", "user", "created_at kind thread text read"),
    Part("notice-choices", "notices.Preferences", "user", "chosen digest_hour"),
    Part("notice-destinations", "notices.Destination", "user", "channel host sent_at"),
    Part("pictures", "pictures.Picture", "owner", "key alt width height kind post=post__key"),
    Part("ship-designs", "ships.ShipDesign", "owner", "name text shared created_at updated_at"),
    Part("designs-submitted", "ships.Submission", "owner", "campaign=campaign__name name text status note created_at"),
    Part("api-tokens", "api.Token", "user", "name may_post opens_scenes created_at used_at"),
    Part("battles-finished", "archive.Card_players", "user", "thread=card title=card__battle__thread__title"),
    Part("errands", "war.Errand", "asked_by", "campaign=campaign__name summary asked_at"),
    Part("imports", "battles.Import", "gm", "campaign=campaign__name name kind status created_at"),
    Part("old-names", "battles.OldAuthor", "owner", "campaign=campaign__name name"),
    Part("old-names-claimed", "battles.Claim", "user", "name=author__name asked_at"),
    Part("trials", "trials.Trial", "owner", "title game=rules_id seed battles created_at status results"),
    Part(
        "characters",
        "battles.Character",
        "player",
        "campaign=campaign__name name rank status faction=faction__name ship position biography details",
    ),
    Part("characters-borrowed", "battles.Character", "borrower", "campaign=campaign__name name rank"),
    Part("applications", "battles.Application", "thread__opener", "thread character=character__name status sent_at"),
    Part(
        "officers", "ships.Officer", "character__player", "campaign=campaign__name name=character__name job first_skill"
    ),
    Part(
        "maps",
        "ground.Map",
        "author",
        "name about marks status sdf=garrison__sdf landing=garrison__landing structures=garrison__structures "
        "rooms=deck__rooms doors=deck__doors",
    ),
)

NOT_THEIRS = {
    "battles.Post.recipient": "a whisper is its writer's, who may have deleted it",
    "battles.AuditEntry.subject": "the log is for GMs",
    "battles.AuditEntry.successor": "the log is for GMs",
    "battles.Campaign.practice_of": "it is among their campaigns",
    "admin.LogEntry.user": "it names other accounts",
    "accounts.User_groups.user": "the operator's",
    "accounts.User_user_permissions.user": "the operator's",
}
