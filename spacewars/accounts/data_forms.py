from typing import Any

from allauth.account.forms import ReauthenticateForm
from django import forms
from django.http import QueryDict

from battles.models import Membership
from spacewars.accounts import deletion
from spacewars.accounts.models import User


class PasswordForm(ReauthenticateForm):  # type: ignore[misc]
    """Wrong guesses count against the sign-in limit."""

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, user=user)
        self.fields["password"].label = "Your password"
        self.fields["password"].widget.attrs.pop("placeholder", None)


class HeirField(forms.ModelChoiceField[Membership]):
    def label_from_instance(self, obj: Membership) -> str:
        return f"{obj.user} ({obj.faction})" if obj.faction else str(obj.user)


class LeavingForm(PasswordForm):
    prose = forms.ChoiceField(
        label="Your stories, replies and whispers",
        widget=forms.RadioSelect,
        choices=[
            ("keep", "Leave them, signed “A former player”"),
            ("erase", "Erase them, with their earlier versions and my pictures"),
        ],
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(user, data)
        heirs: dict[str, Any] = {
            f"heir_{campaign.pk}": HeirField(
                members,
                to_field_name="user_id",
                label=f"The new GM of {campaign}",
                empty_label="Choose a member",
                help_text="You are its only GM. A GM in no faction reads new whispers and sees hidden units.",
            )
            for campaign in deletion.campaigns_needing_a_gm(user)
            if (members := deletion.possible_heirs(user, campaign))
        }
        self.fields.update(heirs)
        self.order_fields(["prose", *heirs, "password"])

    def heirs(self) -> dict[int, int]:
        return {cell.campaign_id: cell.user_id for cell in self.cleaned_data.values() if isinstance(cell, Membership)}
