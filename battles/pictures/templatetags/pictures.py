from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import QuerySet
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.pictures.models import Picture, address_of
from battles.prose.pictures import ALT_CHARACTERS

register = template.Library()


@register.simple_tag
def file_icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("files.svg"), name)


@register.simple_tag
def alt_characters() -> int:
    return ALT_CHARACTERS


@register.simple_tag
def picture_of(kind: str, subject: int) -> Picture | None:
    return Picture.objects.filter(kind=kind, subject=subject, name="").first()


@register.filter
def with_pictures(subjects: Iterable[Any], kind: str) -> list[tuple[Any, Picture | None]]:
    """Each with its picture, for one more query."""
    subjects = list(subjects)
    found = {
        picture.subject: picture
        for picture in Picture.objects.filter(kind=kind, subject__in=[picture.pk for picture in subjects])
    }
    return [(subject, found.get(subject.pk)) for subject in subjects]


@register.filter
def with_emblems(factions: QuerySet[Any]) -> QuerySet[Any]:
    """Each with the address of its `emblem`, for no more queries."""
    annotated: QuerySet[Any] = factions.annotate(emblem=address_of("emblem"))
    return annotated
