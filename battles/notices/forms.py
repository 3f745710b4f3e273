from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings

from battles.lib.edit_forms import EditMixin
from battles.notices.hooks import Hook, read_hook
from battles.notices.kinds import NoticeKind
from battles.notices.models import URL_CHARACTERS, Preferences
from battles.notices.ways import Email


class PreferencesForm(EditMixin, forms.Form):
    digest_hour = forms.TypedChoiceField(
        label="Send my digest at", coerce=int, choices=[(hour, f"{hour:02}:00") for hour in range(24)]
    )

    def __init__(self, data: Any, preferences: Preferences) -> None:
        super().__init__(data, initial={"digest_hour": preferences.digest_hour})
        self.preferences = preferences
        no_mail = self.fields["digest_hour"].disabled = not settings.EMAIL_HOST
        for kind in NoticeKind.values:
            ways = preferences.ways(kind)
            self.fields |= {
                f"{kind}_site": forms.BooleanField(required=False, initial=ways["site"]),
                f"{kind}_email": forms.ChoiceField(choices=Email.choices, initial=ways["email"], disabled=no_mail),
                f"{kind}_webhook": forms.BooleanField(required=False, initial=ways["webhook"]),
                f"{kind}_push": forms.BooleanField(required=False, initial=ways["push"]),
            }

    def rows(self) -> Iterator[tuple[Any, ...]]:
        for kind, label in NoticeKind.choices:
            yield label, self[f"{kind}_site"], self[f"{kind}_email"], self[f"{kind}_webhook"], self[f"{kind}_push"]

    def chosen(self) -> Preferences:
        self.preferences.digest_hour = self.cleaned_data["digest_hour"]
        self.preferences.chosen = {
            kind: {way: self.cleaned_data[f"{kind}_{way}"] for way in ("site", "email", "webhook", "push")}
            for kind in NoticeKind.values
        }
        return self.preferences


class SecretInput(forms.TextInput):
    """Never drawn with its value. A password field would have browsers offer the account's password."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=URL_CHARACTERS - 20,  # `read_hook` may add a little
        widget=SecretInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text="Whoever has it can post in that channel, so it is never shown again.",
    )

    def clean_url(self) -> Hook:
        return read_hook(self.cleaned_data["url"])
