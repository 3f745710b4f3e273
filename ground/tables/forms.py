from collections.abc import Mapping
from typing import Any

from django import forms

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.names import checked_name
from battles.fields import LineField
from battles.lib.edit_forms import EditMixin
from ground.rules.field_plan import name_key
from ground.rules.tables import CREW, UNITS, Kind, Movement, Terrain
from ground.tables.models import UnitType
from ships.boarding.barracks import ARMED_CREW

MOST_UNIT_TYPES = 200
MOST_MOVE = 100
MOST_PERCENT = 1000


class HundredthsField(forms.DecimalField):
    """A figure such as 1.5. It is shown without needless zeros."""

    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(min_value=0, max_value=most, decimal_places=2, **options)

    def prepare_value(self, value: Any) -> Any:
        return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else value

    def clean(self, value: Any) -> float:
        return float(super().clean(value))


class UnitTypeForm(EditMixin, forms.ModelForm[UnitType]):
    """The instance must have its campaign."""

    is_edit = True  # a stock one is edited before it has a row

    name = LineField(max_length=limits.NAME_CHARACTERS)
    attack = HundredthsField(limits.FIGURE, help_text="Of one unit. A group’s is this times its count.")
    range = forms.IntegerField(min_value=0, max_value=limits.FIGURE, help_text="In squares. 0 is its own square only.")
    hp = forms.IntegerField(label="HP", min_value=1, max_value=limits.FIGURE, help_text="Of one unit.")

    class Meta:
        model = UnitType
        fields = ["name", "kind", "attack", "range", "hp"]
        help_texts = {"kind": "It decides how the unit moves, and which guns can hit it."}

    def clean_name(self) -> str:
        try:
            name = checked_name(self.cleaned_data["name"], "unit")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if name_key(name) == name_key(ARMED_CREW):
            raise forms.ValidationError("That is what a ship’s own crew is called in a boarding. Choose another name.")
        stock = next((stock for stock in UNITS if name_key(stock) == name_key(name)), None)
        if stock and stock != self.instance.name:
            raise forms.ValidationError(f"{stock} is a stock unit. Choose another name, or edit {stock} itself.")
        others = self.instance.campaign.unit_types.exclude(pk=self.instance.pk).values_list("name", flat=True)
        if name_key(name) in map(name_key, others):
            raise forms.ValidationError("This campaign already has a unit of that name.")
        if not stock and sum(other not in UNITS for other in others) >= MOST_UNIT_TYPES:
            raise forms.ValidationError(f"A campaign can have {MOST_UNIT_TYPES} units of its own.")
        return stock or name

    def clean_kind(self) -> str:
        kind: str = self.cleaned_data["kind"]
        if self.cleaned_data.get("name") == CREW and kind != Kind.INFANTRY:
            raise forms.ValidationError(f"{CREW} crews every structure, and only infantry can be inside one (G7).")
        return kind


class MovementForm(EditMixin, forms.Form):
    """The whole terrain table, a field for each cell."""

    def __init__(self, data: Mapping[str, Any] | None, table: Mapping[Kind, Movement]) -> None:
        super().__init__(data)
        for kind, row in table.items():
            self.fields[f"{kind}-move"] = HundredthsField(MOST_MOVE, label="Move", initial=row.move)
            for terrain in Terrain:
                self.fields[f"{kind}-{terrain}"] = forms.IntegerField(
                    label=terrain.label.capitalize(), initial=row.percent(terrain), min_value=0, max_value=MOST_PERCENT
                )

    def rows(self) -> list[tuple[Kind, list[forms.BoundField]]]:
        return [(kind, [self[f"{kind}-{column}"] for column in ("move", *Terrain)]) for kind in Kind]

    def table(self) -> dict[Kind, Movement]:
        return {kind: Movement(*(self.cleaned_data[cell.name] for cell in cells)) for kind, cells in self.rows()}
