"""A form that could not be acted on is handed back in the answer, so that nothing need be stored to keep it."""

from dataclasses import dataclass

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.http import escape_leading_slashes

OWNER = "form_owner"  # the account for which the page was drawn
WORDS = {"title": "Title", "text": "What you wrote", "orders": "Orders", "about": "About", "reason": "Reason"}
WORDS |= {"biography": "Biography", "note": "Note", "added": "Your part"}


@dataclass(frozen=True)
class SentForm:
    address: str
    words: list[tuple[str, str, str]]  # name, label and text
    others: list[tuple[str, str]]
    files: list[str]
    had_password: bool
    is_whisper: bool

    @classmethod
    def of(cls, request: HttpRequest) -> "SentForm":
        """A password is never put in a page."""
        try:
            data, files = request.POST, list(request.FILES)
        except (OSError, MultiPartParserError, SuspiciousOperation):
            data, files = QueryDict(), []
        fields = [(name, value) for name, values in data.lists() for value in values if "password" not in name]
        return cls(
            address=escape_leading_slashes(request.get_full_path()),
            words=[(name, WORDS[name], value) for name, value in fields if name in WORDS and value],
            others=[(name, value) for name, value in fields if not (name in WORDS and value)],
            files=files,
            had_password=any("password" in name for name in data),
            is_whisper=bool(data.get("to")) and "token" in data,
        )
