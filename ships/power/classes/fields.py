"""What a class is made of, as a form and as columns. `spacewars check-ships` uses it, so it names no model."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django import forms

from battles.engine import limits
from battles.fields import LineField
from battles.spreadsheets.layout import Layout
from ships.power.classes.outlines import Outline
from ships.rules.power.figures import Borg, Emitter, Figures, ShieldType, Torpedo


def _figure(least: int = 0, initial: int | None = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=limits.FIGURE, initial=initial, **options)


def _choices(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(word, word.capitalize()) for word in words]


class ShipClassFields(forms.Form):
    name = LineField(max_length=limits.NAME_CHARACTERS)
    about = LineField(max_length=200, required=False)
    outline = forms.ChoiceField(choices=Outline.choices, initial=Outline.SAUCER)

    hull = _figure(1, None)
    system_hp = _figure(1, 10, label="Points in each system")
    shields = _figure()
    shield_type = forms.ChoiceField(choices=_choices(ShieldType), initial=ShieldType.DEFLECTOR)
    power = _figure(initial=None, label="Main power")
    battery = _figure(label="Batteries")
    emitters = _figure()
    emitter_damage = _figure(label="Most damage a shot")
    emitter_type = forms.ChoiceField(choices=_choices(Emitter), initial=Emitter.BEAM)
    forward_tubes = _figure()
    aft_tubes = _figure()
    torpedoes = forms.MultipleChoiceField(
        choices=_choices(Torpedo), required=False, widget=forms.CheckboxSelectMultiple
    )
    crew = _figure(initial=None)
    min_crew = _figure(initial=1, label="Minimum crew")
    borg = forms.TypedChoiceField(choices=[("", "No"), *_choices(Borg)], required=False, empty_value=None)
    small_craft = forms.BooleanField(required=False)

    def figures(self) -> Figures:
        return msgspec.convert({name: self.cleaned_data[name] for name in Figures.__struct_fields__}, Figures)

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.keys() >= set(Figures.__struct_fields__):
            for name, fault in _contradictions(self.figures()):
                self.add_error(name, fault)
        return super().clean()


def _contradictions(figures: Figures) -> Iterator[tuple[str, str]]:
    """Figures that cannot both be meant. Each comes with the field to show it on."""
    # A hulk with no crew still takes one person to run.
    if figures.min_crew > max(figures.crew, 1):
        yield "min_crew", f"The minimum crew of {figures.min_crew:,} is more than the crew of {figures.crew:,}."
    if figures.emitters and not figures.emitter_damage:
        yield "emitter_damage", "Emitters that do no damage can never fire. Give their damage, or have no emitters."
    if figures.raising_cost > figures.power + figures.battery:
        cost = f"Raising these shields costs {figures.raising_cost:,} power"
        yield "shields", f"{cost}, and main power and batteries come to {figures.power + figures.battery:,} (P2)."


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
    },
)
