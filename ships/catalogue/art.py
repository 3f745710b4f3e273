"""A campaign's pictures of its ships. A battle's setup has each one's address as a ship's `art`."""

from dataclasses import dataclass

from battles.engine.names import fold
from battles.models import Campaign
from battles.pictures.models import Picture
from battles.pictures.slots import ART, PictureKind, Slot
from battles.visibility.access import campaigns_for


@dataclass(frozen=True)
class Gallery:
    """One game's. They are kept by name, since a stock ship has no row."""

    kind: PictureKind

    @classmethod
    def called(cls, kind_id: str) -> "Gallery":
        return cls(PictureKind(kind_id, "picture", ART, Campaign, campaigns_for))

    def of(self, campaign: Campaign) -> dict[str, Picture]:
        """By folded name."""
        return {picture.name: picture for picture in self.kind.pictures(campaign.pk)}

    def slot(self, campaign: Campaign, name: str) -> Slot:
        return Slot(self.kind, campaign.pk, fold(name))

    def art_field(self, campaign: Campaign, name: str) -> dict[str, str]:
        return art_field(self.slot(campaign, name).filled().first())


def art_field(picture: Picture | None) -> dict[str, str]:
    return {"art": picture.get_absolute_url()} if picture else {}
