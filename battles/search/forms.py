from typing import Any

from django import forms

from battles.fields import LineField
from battles.search.terms import MOST_CHARACTERS, MOST_TERMS, Term, read_terms
from battles.visibility.access import campaigns_for
from battles.visibility.listings import campaigns_to_browse

MOST_CAMPAIGNS = 50


class CampaignField(forms.TypedChoiceField):
    """It offers the visitor's own and the liveliest. Any other can be reached from its page."""

    def __init__(self, user_id: int | None, asked: str) -> None:
        offered = dict(campaigns_to_browse(user_id)[:MOST_CAMPAIGNS])
        if asked.isdecimal() and len(asked) < 19:
            offered |= campaigns_for(user_id).filter(pk=int(asked)).values_list("pk", "name")
        choices = [("", "Any"), *sorted(offered.items(), key=lambda campaign: campaign[1].casefold())]
        errors = {"invalid_choice": "There is no such campaign."}
        super().__init__(choices=choices, coerce=int, empty_value=None, required=False, error_messages=errors)


class SearchForm(forms.Form):
    q = LineField(label="Words", max_length=MOST_CHARACTERS, required=False, widget=forms.SearchInput)
    author = LineField(label="Written by", max_length=150, required=False)
    lore = forms.BooleanField(label="Only in lore", required=False)
    thread = forms.IntegerField(min_value=1, max_value=2**62, required=False, widget=forms.HiddenInput)

    def __init__(self, user_id: int | None, *args: Any) -> None:
        super().__init__(*args)
        self.fields["campaign"] = CampaignField(user_id, self.data.get("campaign", ""))

    def clean_q(self) -> list[Term]:
        typed = self.cleaned_data["q"]
        terms = read_terms(typed)
        if typed and all(term.is_unwanted for term in terms):
            raise forms.ValidationError("Give at least one word to look for.")
        if len(terms) > MOST_TERMS:
            raise forms.ValidationError(f"A search can have {MOST_TERMS} words or phrases, and this has {len(terms)}.")
        return terms
