from typing import Any

from django import forms
from django.http import QueryDict

from battles.forum.draft import Draft
from battles.threads.voice import SOMEONE_ELSE
from battles.turns.questions import END_TURN, seal
from battles.visibility.whispers import SEVERAL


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
    speaker = TypedField()
    character = TypedField()
    next_speaker = TypedField()
    out_of_character = forms.BooleanField(required=False)
    to = TypedField()
    readers = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    named_gms = TypedField()
    token = TypedField()
    answered = TypedField()  # the orders that nothing more need be asked about: see turns/questions.py
    ending = forms.BooleanField(required=False)  # the answer was to end the turn too
    cursor = TypedField()  # how much of the thread the page has seen

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.full_clean()

    def is_answered(self) -> bool:
        sent = self.cleaned_data
        return bool(sent["ending"] or sent["answered"] == seal(sent["orders"]))

    def draft(self) -> Draft:
        fields = dict(self.cleaned_data)
        del fields["cursor"], fields["answered"]
        if fields.pop("ending"):
            fields["orders"] = f"{fields['orders'].rstrip()}\n{END_TURN}"
        readers = fields.pop("readers")
        if fields["to"] == SEVERAL and readers:
            fields["to"] = ",".join(readers)
        if fields["speaker"] == SOMEONE_ELSE:
            fields |= {"speaker": "", "makes_character": True}
        elif "speaker" in self.data:
            fields["character"] = ""  # its box is out of sight
        if "named_gms" not in self.data:
            fields["named_gms"] = None
        return Draft(**fields)
