from typing import Any

from django import forms

from battles.forum.draft import Draft


class TypedField(forms.CharField):
    """Anything at all, as it was typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, strip=False, **options)
        self.validators = []


class ComposerForm(forms.Form):
    """It is always valid, so that it can always be shown again. `submit_post` is what judges it."""

    text = TypedField()
    orders = TypedField()
    unit = TypedField()
    character = TypedField()
    out_of_character = forms.BooleanField(required=False)
    to = TypedField()
    named_gms = TypedField()
    token = TypedField()
    focus = TypedField()  # what the order controls are aimed at
    cursor = TypedField()  # how much of the thread the page has seen

    def draft(self) -> Draft:
        self.full_clean()
        fields = dict(self.cleaned_data)
        del fields["cursor"]
        if "named_gms" not in self.data:
            fields["named_gms"] = None
        return Draft(**fields)
