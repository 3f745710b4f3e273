from django import forms
from django.http import QueryDict

from battles.fields import LineField, ProseField
from battles.lib.edit_forms import EditMixin
from battles.models import Thread
from battles.visibility.access import NO_READER, Role

LINKS = "Markdown and BBCode both work. <code>[[A name]]</code> links to a page, a character or a ship."
GM_PARTS = " Only GMs read what is between <code>[private=GM]</code> and <code>[/private]</code>."


class PageForm(EditMixin, forms.Form):
    title = LineField(max_length=120)
    text = ProseField(help_text=LINKS, widget=forms.Textarea({"rows": 16}))
    pinned = forms.BooleanField(required=False, help_text="It comes first in the list.")
    locked = forms.BooleanField(label="Only GMs can edit it", required=False)
    is_secret = forms.BooleanField(
        label="Only GMs can read it", required=False, help_text="Once this is unticked, its history is open too."
    )

    def __init__(self, role: Role, page: Thread, text: str, data: QueryDict | None) -> None:
        initial = {name: getattr(page, name) for name in ("title", "pinned", "locked", "is_secret")}
        super().__init__(data, initial=initial | {"text": text})
        self.original = page
        if role.is_gm:
            self.fields["text"].help_text += GM_PARTS
        else:
            del self.fields["pinned"], self.fields["locked"], self.fields["is_secret"]

    @property
    def is_edit(self) -> bool:
        return self.original.pk is not None

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        if any(mark in title for mark in "[]|"):
            raise forms.ValidationError("A title cannot hold [, ] or |, since no link could then name it.")
        return title

    def page(self) -> Thread:
        page, wanted = self.original, self.cleaned_data
        page.title = wanted["title"]
        if "is_secret" in wanted:
            page.pinned, page.locked, page.gms_read = wanted["pinned"], wanted["locked"], wanted["is_secret"]
            page.readers = NO_READER if wanted["is_secret"] else ""
        return page
