from collections.abc import Sequence
from typing import Any

from django import forms

from battles.engine.protocol import DRAW
from battles.fields import LineField, ParagraphsField, ProseField
from battles.referee.pace import span
from battles.threads.forms import DaysField, PlayerField
from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleSeat


class ReasonForm(forms.Form):
    reason = ProseField(widget=forms.Textarea({"rows": 3}))


class AnswerForm(forms.Form):
    reason = ProseField(label="Your answer", widget=forms.Textarea({"rows": 5}))
    for_all = forms.BooleanField(
        label="Let everyone read the answer", required=False, help_text="The question stays a whisper."
    )

    def __init__(self, whispered: bool, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = "A line such as <code>/roll 1d20</code> rolls dice with it."
        if not whispered:
            del self.fields["for_all"]


class EndForm(forms.Form):
    def __init__(self, sides: list[str], winner: str, *args: Any) -> None:
        super().__init__(*args)
        results = [(DRAW, "A draw"), *((side, f"{side} wins") for side in sides)]
        self.fields["winner"] = forms.ChoiceField(label="Result", choices=results, initial=winner)


class ExtendForm(forms.Form):
    turn = LineField(widget=forms.HiddenInput, max_length=80, required=False)
    hours = forms.TypedChoiceField(
        label="By", choices=[(hours, span(60 * hours)) for hours in (1, 6, 12, 24, 48, 72, 168)], coerce=int, initial=24
    )


class ReplaceForm(forms.Form):
    def __init__(self, viewer: Viewer, seats: Sequence[VisibleSeat], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = []
        for unit in dict.fromkeys(seen.seat.unit for seen in seats):
            crew = [seen for seen in seats if seen.seat.unit == unit]
            if len(crew) > 1:
                choices.append((unit, f"{crew[0].seat.unit_name}: every seat"))
            choices += [(seen.seat.key, f"{seen.seat.name} ({seen.player or 'free'})") for seen in crew]
        self.fields["key"] = forms.ChoiceField(label="Seat", choices=choices)
        self.fields["player_id"] = PlayerField(viewer.thread.campaign, label="Goes to", required=False)
        self.fields["days"] = DaysField()


class ReinforceForm(forms.Form):
    def __init__(self, viewer: Viewer, sides: Sequence[str], *args: Any) -> None:
        super().__init__(*args)
        self.fields["side"] = forms.ChoiceField(choices=[(side, side) for side in sides])
        self.fields["player_id"] = PlayerField(
            viewer.thread.campaign,
            label="Played by",
            required=False,
            help_text="Choose yourself for a non-player unit. You then see the battle as that seat does.",
        )


class NoteForm(forms.Form):
    reason = ParagraphsField(max_length=1000, help_text="For the audit log, which only GMs read.")


class DisciplineForm(NoteForm):
    measure = forms.ChoiceField(widget=forms.RadioSelect)
    field_order = ["measure"]

    def __init__(self, muted: bool, banned: bool, *args: Any) -> None:
        super().__init__(*args)
        choices = [(str(days), f"Mute for {span(1440 * days)}") for days in (1, 7, 30)]
        if muted:
            choices.append(("0", "Lift the mute"))
        choices.append(("ban", "Ban from the campaign, and free their seats"))
        self.fields["measure"] = forms.ChoiceField(
            choices=[("unban", "Lift the ban")] if banned else choices,
            widget=forms.RadioSelect,
            help_text="A muted player can read and give orders, but not write. A banned one cannot post at all.",
        )


class ScenarioForm(forms.Form):
    title = LineField(max_length=120, help_text="It replaces a saved scenario of the same title.")
    about = LineField(max_length=200, required=False)
