from django import forms
from django.http import QueryDict

from battles.drafts.models import Cowriter, SharedDraft
from battles.fields import ParagraphsField, ProseField, RowField
from battles.lib.edit_forms import EditMixin
from battles.threads.people import PeopleMixin
from battles.visibility.access import Viewer
from battles.visibility.characters import MOST_SPEAKERS, SILENT, speakable, speakers


def speaker_field(viewer: Viewer, chosen: int | None) -> RowField:
    mine = speakable(viewer.user_id or 0, viewer.thread.campaign_id).exclude(status__in=SILENT).order_by("-pk")
    offered = mine[:MOST_SPEAKERS] if viewer.thread.in_character else ()
    return RowField(offered, "Myself", label="I write as", initial=chosen or "")


class InvitationForm(PeopleMixin, forms.Form):
    text = ProseField(label="How it begins")

    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        super().__init__(data)
        self.add_people(viewer.thread.campaign, "With", but=viewer.user_id)
        self.fields["speaker"] = speaker_field(viewer, speakers(viewer)[1])
        self.order_fields(["people", "more_people", "speaker"])


class TurnForm(EditMixin, forms.Form):
    """What is added goes after whatever the draft has become. A change to what was there can clash, and is shown so."""

    text = ProseField(label="Change what is written", widget=forms.Textarea({"rows": 12}))
    added = ParagraphsField(label="Add your part", required=False, widget=forms.Textarea({"rows": 5}))
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, viewer: Viewer, draft: SharedDraft, writer: Cowriter, data: QueryDict | None) -> None:
        super().__init__(data, initial={"text": draft.text})
        self.draft = draft
        chosen = writer.speaker_id if writer.agreed_to else speakers(viewer)[1]
        self.fields["speaker"] = speaker_field(viewer, chosen)

    def words(self) -> str:
        return "\n\n".join(filter(None, [self.cleaned_data["text"], self.cleaned_data["added"]]))

    def clean(self) -> None:
        if self.errors or self.words() != self.draft.text:
            return
        if self.cleaned_data["seen"] != self.draft.version:
            raise forms.ValidationError("It has been changed since you read it. Read it again, and then agree.")
