"""Choosing some of a campaign's members on a form."""

from collections.abc import Collection

from django import forms
from django.contrib.auth import get_user_model

from battles.fields import LineField, RowsField
from battles.lib.users import fold_username
from battles.models import Campaign

MOST_TICKS = 100
MOST_PEOPLE = 100


class PeopleMixin(forms.BaseForm):
    """They are ticked. A campaign with too many members to list also takes names."""

    def add_people(self, campaign: Campaign, label: str, chosen: Collection[int] = (), but: int | None = None) -> None:
        accounts = get_user_model().objects.exclude(pk=but or 0)
        self.members = accounts.filter(memberships__campaign=campaign, memberships__active=True)
        first = list(self.members.order_by("memberships__pk")[: MOST_TICKS + 1])
        ticked = list(accounts.filter(pk__in=list(chosen)))
        offered = sorted({*ticked, *first[:MOST_TICKS]}, key=lambda user: user.folded_name)
        self.fields["people"] = RowsField(offered, label=label, initial=[user.pk for user in ticked])
        if len(first) > MOST_TICKS:
            self.fields["more_people"] = LineField(
                label="And these", required=False, max_length=2000, help_text="Members’ names, between commas."
            )

    def clean_more_people(self) -> list[int]:
        names = {fold_username(name.strip()): name.strip() for name in self.cleaned_data["more_people"].split(",")}
        found = dict(self.members.filter(folded_name__in=names).values_list("folded_name", "pk"))
        if unknown := [name for folded, name in names.items() if name and folded not in found]:
            raise forms.ValidationError(f"No member is called {unknown[0]}.")
        return list(found.values())

    def people(self) -> set[int]:
        return {user.pk for user in self.cleaned_data.get("people", ())} | set(self.cleaned_data.get("more_people", ()))

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and len(self.people()) > MOST_PEOPLE:
            self.add_error("people", f"Choose at most {MOST_PEOPLE} people.")
