"""What a class is made of, as a form and as columns. `spacewars check-ships` uses it, so it names no model."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst

from battles.engine import limits
from battles.engine.armoury import Named
from battles.fields import LineField
from battles.spreadsheets.layout import Layout
from ships.power.classes.outlines import Outline
from ships.rules.power.armoury import STOCK_ARMOURY, Armoury
from ships.rules.power.figures import MOST_BANKS, Bank, Borg, Figures

MORE_BANKS = range(2, MOST_BANKS + 1)


def _figure(least: int = 0, initial: int | None = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=limits.FIGURE, initial=initial, **options)


def _choices(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(word, word.capitalize()) for word in words]


def _kinds(kinds: Mapping[str, Named]) -> list[tuple[str, str]]:
    return [(key, capfirst(kind.name)) for key, kind in kinds.items()]


class KindField(forms.ChoiceField):
    if_unknown = ". Add it to the campaign’s armoury first"


class KindsField(KindField, forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


class ShipClassFields(forms.Form):
    """Its kinds are the stock ones until it is equipped."""

    armoury = STOCK_ARMOURY

    name = LineField(max_length=limits.NAME_CHARACTERS)
    about = LineField(max_length=200, required=False)
    outline = forms.ChoiceField(choices=Outline.choices, initial=Outline.SAUCER)

    hull = _figure(1, None)
    system_hp = _figure(1, 10, label="Points in each system")
    shields = _figure()
    shield_type = KindField(choices=_kinds(armoury.shields), initial="deflector")
    power = _figure(initial=None, label="Main power")
    battery = _figure(label="Batteries")
    emitters = _figure()
    emitter_damage = _figure(label="Most damage a shot")
    emitter_type = KindField(choices=_kinds(armoury.emitters), initial="beam")
    emitters_2 = _figure(label="Second battery’s emitters", required=False)
    emitter_damage_2 = _figure(label="Their most damage a shot", required=False)
    emitter_type_2 = KindField(label="Their type", choices=emitter_type.choices, initial="bolt", required=False)
    emitters_3 = _figure(label="Third battery’s emitters", required=False)
    emitter_damage_3 = _figure(label="Their most damage a shot", required=False)
    emitter_type_3 = KindField(label="Their type", choices=emitter_type.choices, initial="bolt", required=False)
    forward_tubes = _figure()
    aft_tubes = _figure()
    torpedoes = KindsField(choices=_kinds(armoury.torpedoes), required=False)
    crew = _figure(initial=None)
    min_crew = _figure(initial=1, label="Minimum crew")
    borg = forms.TypedChoiceField(choices=[("", "No"), *_choices(Borg)], required=False, empty_value=None)
    small_craft = forms.BooleanField(required=False)

    def equip(self, armoury: Armoury) -> None:
        self.armoury = armoury
        tables: dict[str, Mapping[str, Named]] = {"shield_type": armoury.shields, "torpedoes": armoury.torpedoes}
        for name, field in self.fields.items():
            if isinstance(field, KindField):
                field.choices = _kinds(tables.get(name, armoury.emitters))

    def figures(self) -> Figures:
        typed = self.cleaned_data
        banks = [{name: typed[f"{name}_{place}"] or 0 for name in Bank.__struct_fields__} for place in MORE_BANKS]
        more = [bank | {"emitter_type": bank["emitter_type"] or "bolt"} for bank in banks if bank["emitters"]]
        return msgspec.convert({name: typed.get(name, more) for name in Figures.__struct_fields__}, Figures)

    def clean(self) -> dict[str, Any] | None:
        if self.errors.keys() <= {"name", "about", "outline"}:
            for name, fault in _contradictions(self.figures(), self.armoury):
                self.add_error(name, fault)
        return super().clean()


def as_fields(figures: Mapping[str, Any]) -> dict[str, Any]:
    """A class's stored figures, as the form has them."""
    banks = zip(MORE_BANKS, figures.get("more_emitters", ()), strict=False)
    return {**figures, **{f"{name}_{place}": value for place, bank in banks for name, value in bank.items()}}


def _contradictions(figures: Figures, armoury: Armoury) -> Iterator[tuple[str, str]]:
    """Figures that cannot both be meant. Each comes with the field to show it on."""
    # A hulk with no crew still takes one person to run.
    if figures.min_crew > max(figures.crew, 1):
        yield "min_crew", f"The minimum crew of {figures.min_crew:,} is more than the crew of {figures.crew:,}."
    banks: list[Figures | Bank] = [figures, *figures.more_emitters]
    if any(bank.emitters and not bank.emitter_damage for bank in banks):
        yield "emitter_damage", "Emitters that do no damage can never fire. Give their damage, or have no emitters."
    if len({bank.emitter_type for bank in figures.banks}) < len(figures.banks):
        yield "emitter_type_2", "Each battery needs a type of its own, by which orders name it."
    if (cost := armoury.raising_cost(figures)) > (means := figures.power + figures.battery):
        yield (
            "shields",
            f"Raising these shields costs {cost:,} power, and main power and batteries come to {means:,} (P2).",
        )


LAYOUT = Layout(
    ShipClassFields,
    {
        "name": "Class | Class name | Ship class | Ship",
        "hull": "Hull | Hull points",
        "shields": "Shields | Shield",
        "shield_type": "Shield type",
        "power": "Power",
        "battery": "Battery",
        "emitters": "Emitters",
        "emitter_damage": "Emitter damage",
        "emitter_type": "Emitter type",
        "forward_tubes": "Forward tubes | Fore tubes | Fwd tubes",
        "aft_tubes": "Aft tubes | Rear tubes",
        "torpedoes": "Torpedoes | Torpedo | Torpedo types",
        "crew": "Crew",
        "min_crew": "Min crew",
        "system_hp": "System HP",
        "borg": "Borg",
        "small_craft": "Small craft",
        "outline": "Outline",
        "about": "About | Description",
        "emitters_2": "Emitters 2",
        "emitter_damage_2": "Emitter damage 2",
        "emitter_type_2": "Emitter type 2",
        "emitters_3": "Emitters 3",
        "emitter_damage_3": "Emitter damage 3",
        "emitter_type_3": "Emitter type 3",
    },
)
