"""What stands above a discussion's posts: a scene's cast, or an application."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import QuerySet

from battles.lib.prepared import prepared
from battles.models import Application, Character, Thread
from battles.models.threads import ids_in
from battles.visibility.access import Viewer
from battles.visibility.characters import Face, cast_of


@dataclass(frozen=True)
class Scene:
    cast: Sequence[Face] = ()
    waiting_on: Face | None = None
    may_fight: bool = False
    readers: Sequence[str] = ()  # of a private thread
    absentee: Any = None  # the account of whoever is awaited, if they are away


def scene_of(viewer: Viewer) -> Scene:
    thread = viewer.thread
    readers = _names(ids_in(thread.readers)) if thread.readers else []
    if viewer.battle or not thread.in_character:
        return Scene(readers=readers)
    cast = cast_of(thread.pk)
    waiting_on = next((face for face in cast if face.pk == thread.waiting_on_id and not thread.locked), None)
    writer = _awaited(waiting_on.pk)[0].writer if waiting_on else None
    return Scene(cast, waiting_on, viewer.may_start_battle, readers, writer if writer and writer.is_away else None)


@prepared
def _awaited(character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id).select_related("player", "borrower")


def _names(user_ids: Sequence[int]) -> list[str]:
    return sorted(get_user_model().objects.filter(pk__in=user_ids).values_list("username", flat=True), key=str.casefold)


def application_in(viewer: Viewer) -> Application | None:
    if viewer.thread.kind != Thread.Kind.APPLICATION:
        return None
    return Application.objects.select_related("character__faction", "position").filter(thread=viewer.thread).first()
