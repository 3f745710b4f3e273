from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from battles.engine import limits
from battles.fields import time_zone_choices
from battles.imports.posts.dates import DAY_FIRST, MONTH_FIRST
from battles.models import Circle
from battles.packs.file import FILE_BYTES
from battles.spreadsheets.charsets import CHARSETS


class FileField(forms.FileField):
    def __init__(self, label: str, accept: str, about: str, most: int = limits.BATTLE_FILE_BYTES, **more: Any) -> None:
        super().__init__(
            label=label,
            help_text=f"{about}, up to {most // 2**20} MB.",
            widget=forms.FileInput({"accept": accept}),
            error_messages={"required": "Choose a file.", "empty": "That file is empty."},
            **more,
        )
        self.most = most

    def validate(self, value: UploadedFile | None) -> None:
        super().validate(value)
        if value and (value.size or 0) > self.most:
            raise forms.ValidationError(f"A file can be {self.most // 2**20} MB, and this is more.")


def pack_field(**more: Any) -> FileField:
    return FileField("Pack file", ".toml,.json,.txt", "The .toml file from another campaign", FILE_BYTES, **more)


class BattleFileForm(forms.Form):
    file = FileField("Battle file", ".json,application/json", "The .json file from a battle’s Export page")


class PackForm(forms.Form):
    file = pack_field()


class PostsForm(forms.Form):
    file = FileField("File of posts", ".csv,.tsv,.txt,.xlsx", "CSV or xlsx")
    read_by = forms.ChoiceField(
        label="Who can read them",
        widget=forms.RadioSelect,
        initial=Circle.GMS,
        choices=[
            (Circle.GMS, "GMs, until you open each board. Safest if the old forum had private boards."),
            (Circle.MEMBERS, "Members"),
            (Circle.ALL, "Everyone who can see the campaign"),
        ],
    )
    joins_open_boards = forms.BooleanField(
        label="Add to an earlier import’s boards, even if more people can read them", required=False
    )
    zone = forms.ChoiceField(
        label="Time zone of its dates",
        choices=time_zone_choices,
        initial=timezone.get_current_timezone_name,
        required=False,
        help_text="For those that name none. Unix times need none.",
    )
    date_order = forms.ChoiceField(
        label="A date such as 03/04/2014 is",
        choices=[("", "Not in this file"), (DAY_FIRST, "3 April"), (MONTH_FIRST, "4 March")],
        required=False,
    )
    encoding = forms.ChoiceField(
        label="Character set", choices=[("", "Unicode or Windows Western"), *CHARSETS.items()], required=False
    )
