"""The designs that a player may see, and those that they may muster."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import slugify

from battles.lib.urls import url
from battles.models import Campaign
from battles.visibility.access import role_in
from ships.rules.tiles.design import Design, read_design
from ships.rules.tiles.stock import STOCK
from ships.rules.tiles.survey import first_fault
from ships.shipyard.models import ShipDesign, Submission

MOST_OWNED = 100
MOST_SHARED = 60
MINE, STOCK_GROUP, SHARED, APPROVED = "Your designs", "Stock designs", "Shared designs", "Approved by the GM"
CAMPAIGN_GROUP = "This campaign’s designs"


@dataclass(frozen=True)
class Listed:
    value: str  # for a form's choice, and the design's address
    name: str
    group: str
    design: Design
    fighters: int = 0
    about: str = ""
    shared: bool = False
    pk: int = 0  # a stock design has none

    def get_absolute_url(self) -> str:
        return url("design", self.value)

    @property
    def legal(self) -> bool:
        return first_fault(self.design) is None

    @property
    def mine(self) -> bool:
        return self.group == MINE

    @property
    def is_stock(self) -> bool:
        return self.group == STOCK_GROUP


def designs_for(user_id: int | None) -> list[Listed]:
    """The legal ones: the player's own, then stock, then the newest that others share."""
    return [listed for listed in (*own_designs(user_id), *stock_designs(), *shared_designs(user_id)) if listed.legal]


def designs_in(campaign: Campaign, user_id: int | None) -> list[Listed]:
    """What a player may muster there: if its GM vets designs, only its own, stock and their own approved ones."""
    ours = campaign_designs(campaign)
    if not campaign.vets_designs or role_in(user_id, campaign.pk)[1].is_gm:
        return [*ours, *designs_for(user_id)]
    approved = campaign.design_submissions.filter(owner_id=user_id or 0, status=Submission.Status.APPROVED)
    return [
        *ours,
        *(Listed(f"approved-{listed.pk}", listed.name, APPROVED, listed.design) for listed in approved),
        *stock_designs(),
    ]


def campaign_designs(campaign: Campaign) -> list[Listed]:
    ours = campaign.designs.order_by("name")
    return [Listed(f"campaign-{saved.pk}", saved.name, CAMPAIGN_GROUP, saved.design, pk=saved.pk) for saved in ours]


def own_designs(user_id: int | None) -> list[Listed]:
    return [_listed(saved, user_id) for saved in _newest().filter(owner=user_id)] if user_id else []


def stock_designs() -> list[Listed]:
    return [
        Listed(
            f"stock-{slugify(listed.name)}",
            listed.name,
            STOCK_GROUP,
            read_design(listed.text),
            listed.fighters,
            listed.about,
        )
        for listed in STOCK
    ]


def shared_designs(user_id: int | None) -> list[Listed]:
    return [_listed(saved, user_id) for saved in _newest().filter(shared=True).exclude(owner=user_id)[:MOST_SHARED]]


def visible_design(user_id: int | None, value: str) -> Listed:
    """Another player's private design is as absent as one that never was."""
    if stock := next((listed for listed in stock_designs() if listed.value == value), None):
        return stock
    saved = _newest().filter(key=value).first() if value.isalnum() else None
    if not saved or not (saved.shared or saved.owner_id == user_id):
        raise Http404
    return _listed(saved, user_id)


def _newest() -> QuerySet[ShipDesign]:
    return ShipDesign.objects.select_related("owner").order_by("-updated_at", "-pk")


def _listed(saved: ShipDesign, user_id: int | None) -> Listed:
    group, about = (MINE, "") if saved.owner_id == user_id else (SHARED, f"By {saved.owner.username}.")
    return Listed(saved.key, saved.name, group, saved.design, about=about, shared=saved.shared, pk=saved.pk)
