"""Signing in with Discord. An account is linked only by someone who is signed in to it, and never by an address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView, OAuth2LoginView
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse


def is_set_up() -> bool:
    return "discord" in settings.SOCIALACCOUNT_PROVIDERS


def if_set_up(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        if not is_set_up():
            raise Http404
        return view(request)

    return wrapper


class Discord(DiscordOAuth2Adapter):  # type: ignore[misc]
    def complete_login(self, request: HttpRequest, app: Any, token: Any, **_: Any) -> Any:
        """allauth would take an error's body for a profile."""
        with get_adapter().get_requests_session() as session:
            response = session.get(self.profile_url, headers={"Authorization": f"Bearer {token.token}"})
        response.raise_for_status()
        profile = response.json()
        if not isinstance(profile, dict) or "id" not in profile:
            raise OAuth2Error("Discord named no account")
        kept = {name: profile.get(name) for name in ("id", "username", "global_name", "email", "verified")}
        if kept["verified"] is not True:
            kept["email"] = None
        return self.get_provider().sociallogin_from_response(request, kept)


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        return super().populate_user(request, sociallogin, data | {"name": ""})


login = if_set_up(OAuth2LoginView.adapter_view(Discord))
callback = if_set_up(OAuth2CallbackView.adapter_view(Discord))
