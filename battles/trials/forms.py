from django import forms
from django.http import QueryDict

from battles.engine.captaincy import VETERAN, captains_of
from battles.engine.simulation import Tactics
from battles.trials.models import Trial


class TacticsForm(forms.Form):
    """To fight a trial's setup again, another way."""

    def __init__(self, trial: Trial, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.sides = [side for side, _ in trial.colours]
        tactics, captains = trial.tactics, captains_of(trial.game.rules)
        styles = [(key, f"{key.replace('-', ' ').capitalize()}: {captain.about}") for key, captain in captains.items()]
        for place, side in enumerate(self.sides if styles else ()):
            self.fields[f"captain_{place}"] = forms.ChoiceField(
                label=f"{side} plays as", choices=styles, initial=tactics.captains.get(side, VETERAN), required=False
            )
        self.fields["first"] = forms.ChoiceField(
            label="First to post",
            choices=[("", "Chance decides"), *((side, f"Always {side}") for side in self.sides)],
            initial=tactics.first,
            required=False,
        )

    def tactics(self) -> Tactics:
        chosen = {side: self.cleaned_data.get(f"captain_{place}") for place, side in enumerate(self.sides)}
        captains = {side: key for side, key in chosen.items() if key and key != VETERAN}
        return Tactics(self.cleaned_data["first"], captains)
