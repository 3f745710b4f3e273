"""The site's user model, which this app may name but not import."""

import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from battles.engine.names import without_joiners

if TYPE_CHECKING:
    from django.contrib.auth.models import _User as User


def signed_in(request: HttpRequest) -> "User":
    """The user of a view that has already required a sign-in."""
    if not request.user.is_authenticated:
        raise PermissionDenied
    return request.user


def fold_username(name: str) -> str:
    """The spelling under which two usernames are one. It is stored, since databases differ on what a capital is."""
    folded = unicodedata.normalize("NFKC", without_joiners(name)).casefold()
    return unicodedata.normalize("NFKC", folded)


def users_called(name: str) -> list["User"]:
    """Likeliest first. There are several only where accounts from before `folded_name` differ by a capital."""
    return meant_by(name, get_user_model().objects.filter(folded_name=fold_username(name)))


def meant_by(name: str, users: Iterable["User"]) -> list["User"]:
    typed, folded = unicodedata.normalize("NFKC", name), fold_username(name)
    namesakes = [user for user in users if user.folded_name == folded]
    return sorted(namesakes, key=lambda user: (unicodedata.normalize("NFKC", user.username) != typed, user.pk))
