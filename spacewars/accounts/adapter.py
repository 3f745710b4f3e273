from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest

from battles.engine.names import fold
from battles.lib.users import fold_username, users_called
from spacewars.accounts import first_run, mail
from spacewars.accounts.models import Invitation, SitePolicy, User

# The links put their codes in the session, and allauth's own sign-up page does the rest.
FIRST_RUN = "first_run"
INVITATION = "invitation"
CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"
RESERVED = {"referee", "gm"}  # posts and whispers already use these names


def is_first_run(request: HttpRequest) -> bool:
    return first_run.is_valid(request.session.get(FIRST_RUN, ""))


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if not SitePolicy.current().invitation_only or is_first_run(request):
            return True
        return Invitation.valid().filter(code=request.session.get(INVITATION, "")).exists()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if fold(username) in RESERVED:
            raise self.validation_error("username_blacklisted")
        cleaned: str = super().clean_username(User.normalize_username(username), shallow=True)
        if not shallow and users_called(cleaned):
            raise self.validation_error("username_taken")
        return cleaned

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """Every spelling of a name shares its count of wrong passwords."""
        return fold_username(credentials.get("email") or credentials.get("username", ""))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth would name the site by whichever address the request came to."""
        site = {"name": "Space Wars", "domain": urlsplit(settings.SITE_URL).netloc}
        super().send_mail(template_prefix, email, context | {"current_site": site})

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """allauth says that it has sent a link even on a site that sends no mail."""
        if message_template != CONFIRMATION_SENT or mail.is_set_up():
            super().add_message(request, level, message_template, *args, **kwargs)

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        invited, _ = Invitation.valid().filter(code=request.session.pop(INVITATION, "")).delete()
        if is_first_run(request):
            first_run.claim(user)
        if SitePolicy.current().invitation_only and not invited and not user.is_superuser:
            raise PermissionDenied("That invitation has just been used.")
        saved: User = super().save_user(request, user, form, commit)
        return saved
