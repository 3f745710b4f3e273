"""A GM's forms."""

import re
from typing import Any

from django import forms

from battles.engine import limits
from battles.engine.names import fold
from battles.fields import LineField, RowField
from battles.lib.edit_forms import EditMixin
from battles.models import Campaign
from battles.war.amending import heads_in_service
from battles.war.holding import stronghold_at
from battles.war.hooks import Passenger, Stronghold, UnitKind, Vessel, WarSettings
from battles.war.models import COLUMNS, ROWS, Errand, Place, Unit

MOST_HOURS = 100_000


def _nobody(kind: UnitKind) -> str:
    return "Nobody: a derelict" if isinstance(kind, Vessel) else ""


def _open_to(kind: UnitKind, campaign: Campaign) -> list[Place]:
    """A place has one garrison at most."""
    places = campaign.places.charted()
    return [place for place in places if not (isinstance(kind, Stronghold) and stronghold_at(place))]


class PlaceForm(EditMixin, forms.Form):
    name = LineField(max_length=limits.NAME_CHARACTERS)
    square = LineField(
        max_length=8, help_text=f"On the chart, from A1 to {COLUMNS[-1]}{ROWS}. Journeys are by distance."
    )
    about = LineField(label="About it", max_length=200, required=False)

    def __init__(self, place: Place, data: Any) -> None:
        super().__init__(data, initial={"name": place.name, "square": place.pk and place.square, "about": place.about})
        self.place = self.instance = place
        self.fields["holder"] = RowField(
            place.campaign.factions.all(), "Nobody", label="Held by", initial=place.holder_id or ""
        )
        if place.pk and stronghold_at(place):
            self.fields["holder"].disabled = True
            self.fields["holder"].help_text = "It goes with its garrison. Amend that to change it."

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.place.campaign.places.charted().exclude(pk=self.place.pk)
        if any(fold(other.name) == fold(name) for other in others):
            raise forms.ValidationError("There is already a place of that name.")
        return name

    def clean_square(self) -> tuple[int, int]:
        if not (found := re.fullmatch(rf"([{COLUMNS}])[ -]?([1-{ROWS}])", fold(self.cleaned_data["square"]).upper())):
            raise forms.ValidationError(f"Give a square from A1 to {COLUMNS[-1]}{ROWS}, such as D4.")
        return COLUMNS.index(found[1]), int(found[2]) - 1

    def charted(self) -> Place:
        place, chosen = self.place, self.cleaned_data
        place.name, place.about, (place.column, place.row) = chosen["name"], chosen["about"], chosen["square"]
        return place


class StationForm(forms.Form):
    """Whose a new unit is, and where."""

    secret = forms.BooleanField(
        label="Keep it secret", required=False, help_text="Other factions learn of it when they meet it."
    )

    def __init__(self, campaign: Campaign, kind: UnitKind, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["faction"] = RowField(campaign.factions.all(), _nobody(kind))
        self.fields["faction"].initial = next((key for key, _ in self.fields["faction"].choices), "")  # type: ignore[attr-defined]
        self.places = _open_to(kind, campaign)
        self.fields["place"] = RowField(self.places)
        self.order_fields(["faction", "place"])
        if not kind.can_be_secret:
            del self.fields["secret"]


class AmendForm(EditMixin, forms.Form):
    def __init__(self, unit: Unit, data: Any) -> None:
        super().__init__(data)
        campaign, kind = unit.campaign, unit.kind
        fates = [(fate, fate.label) for fate in Unit.Fate if fate is not Unit.Fate.DISBANDED or unit.fate == fate]
        self.fields = {
            "name": LineField(max_length=limits.NAME_CHARACTERS, initial=unit.name),
            "fate": forms.ChoiceField(choices=fates, initial=unit.fate),
            "faction": RowField(campaign.factions.all(), _nobody(kind), initial=unit.faction_id or ""),
        }
        if isinstance(kind, Passenger):
            free, own = "Nobody: they are free", unit.loyalty_id or ""
            self.fields["loyalty"] = RowField(campaign.factions.all(), free, initial=own, label="Prisoners taken from")
        if not (isinstance(kind, Stronghold) and unit.serving):
            self.fields["place"] = RowField(_open_to(kind, campaign), "As it is", initial="", label="Move it to")
        if kind.heads_noun:
            label = "Crew" if isinstance(kind, Vessel) else "How many"
            self.fields["heads"] = forms.IntegerField(
                label=label, min_value=0, max_value=limits.FIGURE, initial=heads_in_service(unit)
            )
        self.fields |= kind.amendable(unit)
        if kind.can_be_secret:
            self.fields["known"] = forms.BooleanField(label="Everyone knows of it", required=False, initial=unit.known)
        self.fields["reason"] = LineField(max_length=300, help_text="It goes in the service record and the audit log.")

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "reason"}

    def clean(self) -> None:
        if self.changed_data in ([], ["reason"]):
            raise forms.ValidationError("Change at least one thing.")


class FiguresForm(EditMixin, forms.Form):
    def __init__(self, figures: WarSettings, data: Any) -> None:
        super().__init__(data)
        self.figures = sorted(figures, key=lambda figure: int(figure.rule[1:]))
        for setting in self.figures:
            bounds = {"min_value": setting.least, "max_value": setting.most}
            self.fields[setting.key] = forms.IntegerField(label=setting.label, initial=figures[setting], **bounds)  # type: ignore[arg-type]

    def rows(self) -> list[tuple[Any, forms.BoundField]]:
        return [(figure, self[figure.key]) for figure in self.figures]

    def chosen(self) -> WarSettings:
        return {figure: self.cleaned_data[figure.key] for figure in self.figures}


class ErrandForm(forms.Form):
    hours = forms.DecimalField(
        label="Hours from now", min_value=0, max_value=MOST_HOURS, decimal_places=2, help_text="0 finishes it at once."
    )
    reason = LineField(label="A word to the faction", max_length=300, required=False)

    def __init__(self, errand: Errand, minutes: int, data: Any) -> None:
        super().__init__(data, initial={"hours": f"{minutes / 60:.2f}".rstrip("0").rstrip(".")})
        if errand.heads is not None:
            most = sum(unit.heads for unit in errand.units.all())
            self.fields["heads"] = forms.IntegerField(
                label="How many", min_value=0, max_value=most, initial=errand.heads
            )
            self.order_fields(["heads"])

    def keep_only_the_reason(self) -> None:
        """A refusal needs no time and no number."""
        self.fields = {"reason": self.fields["reason"]}
