from typing import Any

from django import forms

from battles.fields import LineField
from battles.people import fold_username
from battles.search.terms import MOST_CHARACTERS, MOST_TERMS, Term, read_terms
from battles.visibility.access import campaigns_for


class CampaignField(forms.TypedChoiceField):
    def __init__(self, user_id: int | None) -> None:
        choices = [("", "Any campaign"), *campaigns_for(user_id).order_by("name", "pk").values_list("pk", "name")]
        errors = {"invalid_choice": "There is no such campaign."}
        super().__init__(choices=choices, coerce=int, empty_value=None, required=False, error_messages=errors)


class SearchForm(forms.Form):
    q = LineField(label="Words", max_length=MOST_CHARACTERS, required=False, widget=forms.SearchInput)
    author = LineField(label="Written by", max_length=150, required=False)
    thread = forms.IntegerField(min_value=1, max_value=2**62, required=False, widget=forms.HiddenInput)

    def __init__(self, user_id: int | None, *args: Any) -> None:
        super().__init__(*args)
        self.fields["campaign"] = CampaignField(user_id)

    def clean_q(self) -> list[Term]:
        typed = self.cleaned_data["q"]
        terms = read_terms(typed)
        if typed and all(term.is_unwanted for term in terms):
            raise forms.ValidationError("Give at least one word to look for.")
        if len(terms) > MOST_TERMS:
            raise forms.ValidationError(f"A search can have {MOST_TERMS} words or phrases, and this has {len(terms)}.")
        return terms

    def clean_author(self) -> str:
        return fold_username(self.cleaned_data["author"])
