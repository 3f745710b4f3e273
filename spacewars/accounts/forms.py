from typing import Any

from allauth.account.forms import LoginForm
from django import forms

from battles.fields import ParagraphsField, time_zone_choices
from battles.lib.edit_forms import EditMixin
from spacewars.accounts.models import Invitation, SitePolicy, User


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["login"].label = "Username or email"  # allauth says “Login”


class ProfileForm(EditMixin, forms.ModelForm[User]):
    time_zone = forms.ChoiceField(
        choices=time_zone_choices,
        help_text="Posts and deadlines are shown in this zone.",
    )
    about = ParagraphsField(
        label="About you", max_length=2000, required=False, help_text="Shown on your profile. When do you usually post?"
    )

    class Meta:
        model = User
        fields = ["time_zone", "about"]


class PolicyForm(EditMixin, forms.ModelForm[SitePolicy]):
    class Meta:
        model = SitePolicy
        fields = ["invitation_only"]


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["note"]
