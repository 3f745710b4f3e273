from typing import Any

from django import forms

from battles.engine import limits
from battles.engine.armoury import NAME_CHARACTERS
from battles.engine.names import checked_name
from battles.fields import LineField, as_field_error
from battles.lib.edit_forms import EditMixin
from ground.rules.field_plan import name_key
from ground.rules.tables import CREW, GUN_HOLDERS, UNITS, Kind, Look
from ground.tables.models import KINDS, UnitType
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

    def clean(self, value: Any) -> float | None:
        number = super().clean(value)
        return None if number is None else float(number)


class UnitTypeForm(EditMixin, forms.ModelForm[UnitType]):
    """The instance must have its campaign."""

    is_edit = True  # a stock one is edited before it has a row

    name = LineField(max_length=limits.NAME_CHARACTERS)
    attack = HundredthsField(limits.FIGURE, help_text="Of one unit. A group’s is this times its count.")
    range = forms.IntegerField(min_value=0, max_value=limits.FIGURE, help_text="In squares. 0 is its own square only.")
    hp = forms.IntegerField(label="HP", min_value=1, max_value=limits.FIGURE, help_text="Of one unit.")
    move = HundredthsField(
        MOST_MOVE, required=False, help_text="Its own speed, in squares a turn. Empty for its kind’s."
    )

    class Meta:
        model = UnitType
        fields = ["name", "kind", "attack", "range", "hp", "move"]
        help_texts = {"kind": "It decides how the unit moves, and which guns can hit it."}

    def clean_name(self) -> str:
        with as_field_error():
            name = checked_name(self.cleaned_data["name"], "unit")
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


class MovementForm(forms.Form):
    name = forms.ChoiceField(label="Kind", choices=KINDS, disabled=True)
    move = HundredthsField(MOST_MOVE, help_text="In squares of clear ground a turn.")


def _percent_field(kind: Kind) -> forms.IntegerField:
    return forms.IntegerField(label=f"{kind.capitalize()} (%)", min_value=0, max_value=MOST_PERCENT, initial=100)


class TerrainForm(forms.Form):
    name = LineField(max_length=NAME_CHARACTERS)
    look = forms.ChoiceField(
        choices=[(look.value, look.replace("-", " ").capitalize()) for look in Look],
        help_text="How it is drawn. It changes no rule.",
    )
    mark = forms.CharField(
        label="Letter",
        max_length=1,
        required=False,
        help_text="For a map’s text, and its key in the editor. Empty for a free one. A stock terrain keeps its own.",
    )
    infantry = _percent_field(Kind.INFANTRY)
    walker = _percent_field(Kind.WALKER)
    wheeled = _percent_field(Kind.WHEELED)
    repulsor = _percent_field(Kind.REPULSOR)
    air = _percent_field(Kind.AIR)


class StructureForm(forms.Form):
    name = LineField(max_length=NAME_CHARACTERS)
    hp = forms.IntegerField(label="HP", min_value=1, max_value=limits.FIGURE)
    crew = forms.IntegerField(
        min_value=0,
        max_value=limits.FIGURE,
        help_text=f"Of {CREW}. Up to {GUN_HOLDERS} in a gun, and none in a bunker.",
    )
    attack = forms.IntegerField(min_value=0, max_value=limits.FIGURE, help_text="Only a gun has one.")
    range = forms.IntegerField(min_value=0, max_value=limits.FIGURE, help_text="A gun’s, in squares.")
