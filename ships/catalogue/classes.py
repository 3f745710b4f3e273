"""A campaign's list of classes for one game: its own, and the stock ones that none of them replaces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import msgspec
from django import forms
from django.db.models import QuerySet
from django.http import Http404

from battles.engine.names import fold
from battles.engine.protocol import Table
from battles.models import Campaign
from ships.catalogue.art import Gallery
from ships.catalogue.models import BaseShipClass

Row = TypeVar("Row", bound=BaseShipClass)


class StockClass(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def about(self) -> str: ...
    @property
    def outline(self) -> str: ...
    @property
    def figures(self) -> msgspec.Struct: ...


@dataclass(frozen=True)
class ClassList(Generic[Row]):
    model: type[Row]
    stock: Sequence[StockClass]
    gallery: Gallery

    def of(self, campaign: Campaign) -> list[Row]:
        """The stock ones come last, and are unsaved."""
        own = list(self._own(campaign).order_by("name"))
        for ship_class in own:
            ship_class.campaign = campaign  # type: ignore[attr-defined]  # which has its armoury at hand
        taken = {fold(ship_class.name) for ship_class in own}
        return own + [self._unsaved(campaign, stock) for stock in self.stock if fold(stock.name) not in taken]

    def named(self, campaign: Campaign, name: str) -> Row:
        for ship_class in self.of(campaign):
            if ship_class.name == name:
                return ship_class
        raise Http404

    def blank(self, campaign: Campaign) -> Row:
        return self.model(campaign=campaign, figures={})

    def refit(self, campaign: Campaign, setup: Table, table_of: Callable[[Row], Table]) -> Table:
        """A ship of a stock class takes the campaign's edit and picture of it. Its own figures still come first."""
        pictures = self.gallery.of(campaign)
        by_name = {fold(ship_class.name): ship_class for ship_class in self.of(campaign)}
        edits = {name: ship_class for name, ship_class in by_name.items() if ship_class.pk or name in pictures}

        def refitted(ship: Table) -> Table:
            edit = edits.get(fold(ship.get("class", "")))
            own = {field: value for field, value in ship.items() if field != "class"}
            return {**table_of(edit), **own} if edit else ship

        return {**setup, "ship": [refitted(ship) for ship in setup["ship"]]} if "ship" in setup else setup

    def tidy_pictures(self, campaign: Campaign, old_name: str, new_name: str) -> None:
        """A picture follows its class to a new name, and goes when no class has its name."""
        pictures = self.gallery.kind.pictures(campaign.pk)
        strays = pictures.exclude(name__in=[fold(ship_class.name) for ship_class in self.of(campaign)])
        if not pictures.filter(name=fold(new_name)).exists():
            strays.filter(name=fold(old_name)).update(name=fold(new_name))
        strays.delete()

    def require_free_name(self, campaign: Campaign, ship_class: Row, name: str) -> None:
        """Only an edit of a stock class may stand in for it."""
        others = self._own(campaign).exclude(pk=ship_class.pk).values_list("name", flat=True)
        if fold(name) in map(fold, others):
            raise forms.ValidationError("This campaign already has a class of that name.")
        if fold(name) != fold(ship_class.name) and any(fold(name) == fold(stock.name) for stock in self.stock):
            raise forms.ValidationError("A stock class has that name. Choose another, or edit that class.")

    def _own(self, campaign: Campaign) -> QuerySet[Row]:
        return self.model._default_manager.filter(campaign=campaign)

    def _unsaved(self, campaign: Campaign, stock: StockClass) -> Row:
        figures = msgspec.to_builtins(stock.figures)
        return self.model(campaign=campaign, name=stock.name, about=stock.about, outline=stock.outline, figures=figures)
