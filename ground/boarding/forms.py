"""What boarding adds to a space game's forms: its options, and the infantry that a ship brings."""

from typing import Any, Self

from django import forms

from battles.engine import limits
from battles.engine.protocol import Table
from battles.fields import field_name
from battles.games import OptionsForm, UnitForm
from battles.models import Battle, Campaign
from ground.boarding.kits import decks_of, kit_of, units_in
from ground.rules.tables import Kind
from ground.rules.wording import figure, own_move
from ground.tables.catalogue import units_added_to
from ships.boarding.barracks import BoardingOptions
from ships.initiative import forms as initiative
from ships.power import forms as power
from ships.tiles import forms as tiles

USUAL = BoardingOptions()
GENERIC_CHOICE = ("", "A generic one for each ship")


class PercentField(forms.IntegerField):
    """Left empty, it has its usual value."""

    def __init__(self, *, label: str, usual: int, help_text: str) -> None:
        super().__init__(label=label, min_value=0, max_value=100, initial=usual, required=False, help_text=help_text)
        self.usual = usual

    def clean(self, value: Any) -> int:
        number = super().clean(value)
        return self.usual if number is None else int(number)


class BoardingRules(OptionsForm):
    boarding_systems = PercentField(
        label="Boarding at systems (%)",
        usual=USUAL.boarding_systems,
        help_text="A ship at this or less can be boarded by infantry. The original has 20.",
    )
    boarding_crew = PercentField(
        label="Armed crew (%)",
        usual=USUAL.boarding_crew,
        help_text="How many defend a boarded ship, besides its infantry: see rule B4.",
    )
    boarding_deck = forms.ChoiceField(label="Deck for boardings", choices=[GENERIC_CHOICE], required=False)

    def __init__(self, campaign: Campaign, data: Table | None = None, *, scenario: Table) -> None:
        super().__init__(campaign, data, scenario=scenario)
        names = dict.fromkeys(deck.name for deck in decks_of(campaign))
        self.fields["boarding_deck"] = forms.ChoiceField(
            label=self.fields["boarding_deck"].label,
            choices=[GENERIC_CHOICE, *((name, name) for name in names)],
            required=False,
        )
        ours = BoardingRules.base_fields
        self.order_fields([name for name in self.fields if name not in ours])


class Troopship(UnitForm):
    template_name = "ground/boarding/ship_form.html"

    def __init__(self, campaign: Campaign, user_id: int | None, *args: Any, battle: Battle | None = None) -> None:
        super().__init__(campaign, user_id, *args)
        self.infantry: dict[str, str] = {}
        table = units_in(kit_of(battle)) if battle else {}
        for unit in (*table.values(), *units_added_to(table, campaign)):
            if unit.kind is not Kind.INFANTRY:
                continue
            key = field_name("troops", unit.name, self.infantry)
            self.infantry[key] = unit.name
            figures = f"attack {figure(unit.attack)} · range {unit.range} · {unit.hp:,}\N{NO-BREAK SPACE}HP"
            self.fields[key] = forms.IntegerField(
                label=unit.name,
                min_value=0,
                max_value=limits.FIGURE,
                required=False,
                help_text=figures + own_move(unit.move),
            )

    @classmethod
    def for_battle(cls, battle: Battle, user_id: int | None, *args: Any) -> Self:
        return cls(battle.thread.campaign, user_id, *args, battle=battle)

    def ship_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.infantry]

    def troop_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.infantry]

    def has_troops(self) -> bool:
        return any(field.value() for field in self.troop_fields())

    def unit(self) -> dict[str, Any]:
        troops = {name: count for key, name in self.infantry.items() if (count := self.cleaned_data[key])}
        return super().unit() | ({"troops": troops} if troops else {})


class PowerOptions(BoardingRules, power.HouseRules):
    deck_battles = forms.TypedChoiceField(
        label="Boarding",
        choices=[(True, "By transporter, or by infantry in a deck battle"), (False, "By transporter only")],
        coerce="True".__eq__,
        initial=True,
        required=False,
    )

    def clean_deck_battles(self) -> bool:
        return self.cleaned_data["deck_battles"] is not False


class TileOptions(BoardingRules, tiles.HouseRules):
    pass


class InitiativeOptions(BoardingRules, initiative.HouseRules):
    pass


class PowerShip(Troopship, power.ShipForm):
    pass


class TileShip(Troopship, tiles.ShipForm):
    pass


class InitiativeShip(Troopship, initiative.ShipForm):
    pass
