"""Pictures of things: portraits, emblems, and whatever else an app registers a kind for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Model, QuerySet
from django.db.models.signals import post_delete

from battles.lib.prepared import prepared
from battles.models import Campaign, Character, Faction
from battles.pictures.encoding import Shape
from battles.pictures.models import Picture, address_of
from battles.visibility.access import campaigns_for
from battles.visibility.characters import characters_for

FACE, ART = Shape(320, square=True), Shape(1200)


@dataclass(frozen=True)
class PictureKind:
    id: str
    noun: str
    shape: Shape
    model: type[Model]  # of its subjects, whose pictures are deleted with them
    visible: Callable[[int | None], QuerySet[Any]]  # the subjects that a user, or a stranger, may see

    def pictures(self, subject: int) -> QuerySet[Picture]:
        return Picture.objects.filter(kind=self.id, subject=subject)

    def forget(self, instance: Model, **_: object) -> None:
        self.pictures(instance.pk).delete()


@dataclass(frozen=True)
class Slot:
    """A place for one picture. `name` tells apart several of a kind on one subject."""

    kind: PictureKind
    subject: int
    name: str = ""

    def filled(self) -> QuerySet[Picture]:
        return self.kind.pictures(self.subject).filter(name=self.name)


KINDS: dict[str, PictureKind] = {}


def register(*kinds: PictureKind) -> None:
    for kind in kinds:
        KINDS[kind.id] = kind
        post_delete.connect(kind.forget, kind.model)


PORTRAIT = PictureKind(
    "portrait", "portrait", FACE, get_user_model(), lambda _: get_user_model().objects.filter(is_active=True)
)
EMBLEM = PictureKind(
    "emblem", "emblem", Shape(320), Faction, lambda user_id: Faction.objects.filter(campaign__in=campaigns_for(user_id))
)
CHARACTER = PictureKind("character", "portrait", FACE, Character, characters_for)
BANNER = PictureKind("banner", "banner", Shape(1600), Campaign, campaigns_for)


def picture_of(kind: str, subject: int) -> Picture | None:
    return Picture.objects.filter(kind=kind, subject=subject, name="").first()


@prepared
def factions_of(campaign_id: int) -> QuerySet[Faction]:
    """Each with the address of its `emblem`, in the same query."""
    return Faction.objects.filter(campaign_id=campaign_id).annotate(emblem=address_of("emblem"))


def banner_of(campaign_id: int) -> Picture | None:
    return next(iter(_banner(campaign_id)), None)


@prepared
def _banner(campaign_id: int) -> QuerySet[Picture]:
    return Picture.objects.filter(kind=BANNER.id, subject=campaign_id, name="")
