"""The space games, with boarding joined on. `ships` cannot do that itself, since it knows nothing of decks."""

from dataclasses import replace
from pathlib import Path

from battles.engine.protocol import Table
from battles.engine.shapes import shaped
from battles.games import GAMES, Game, OptionsForm, UnitForm
from ground.boarding import forms
from ground.boarding.conversion import Boarding
from ships.boarding.barracks import Troops, in_words, quartered

ANNEX = ("From space to deck", Path(__file__).parent / "rulebook.md")
FORMS: dict[str, tuple[type[OptionsForm], type[UnitForm]]] = {
    "power": (forms.PowerOptions, forms.PowerShip),
    "tiles": (forms.TileOptions, forms.TileShip),
    "initiative": (forms.InitiativeOptions, forms.InitiativeShip),
}


def with_boarding() -> list[Game]:
    """To register in place of the plain ones."""
    deck = GAMES[Boarding.rules_id]
    return [*(_joined(GAMES[key], *pair) for key, pair in FORMS.items()), replace(deck, annexes=(*deck.annexes, ANNEX))]


def _joined(game: Game, options_form: type[OptionsForm], unit_form: type[UnitForm]) -> Game:
    def describe(unit: Table, setup: Table) -> str:
        troops = in_words(quartered("", shaped(unit.get("troops", {}), Troops)).aboard)
        return " · ".join(filter(None, [game.description_of(unit, setup), troops]))

    return replace(
        game,
        options_form=options_form,
        unit_form=unit_form,
        describe_unit_in=describe,
        linked_rules=Boarding(),
        annexes=(*game.annexes, ANNEX),
    )
