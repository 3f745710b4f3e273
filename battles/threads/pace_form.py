from dataclasses import asdict

from django import forms
from django.http import QueryDict
from django.utils import timezone

from battles.fields import time_zone_choices
from battles.lib.edit_forms import EditMixin
from battles.referee.pace import Pace, span

LONGEST_NIGHT = 16 * 60


def _clock_time(label: str) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget, input_formats=["%H:%M", "%H.%M", "%H:%M:00"])


class PaceForm(EditMixin, forms.Form):
    template_name = "battles/campaigns/pace_form.html"

    deadline_hours = forms.TypedChoiceField(
        label="Turn deadline",
        choices=[*((hours, span(60 * hours)) for hours in (1, 12, 24, 48, 72, 168)), ("", "None")],
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Whoever misses it follows their standing orders, or holds.",
    )
    grace_minutes = forms.TypedChoiceField(
        label="Grace",
        choices=[(0, "None"), *((minutes, span(minutes)) for minutes in (15, 60, 360, 720))],
        coerce=int,
        empty_value=None,
        required=False,
        help_text="A last call goes out, and a late post still counts.",
    )
    quiet_from = _clock_time("Quiet from")
    quiet_until = _clock_time("Quiet until")
    quiet_zone = forms.ChoiceField(label="By the clocks of", choices=time_zone_choices, required=False)

    def __init__(self, data: QueryDict | None, pace: Pace | None = None) -> None:
        initial = asdict(pace or Pace(deadline_hours=48, grace_minutes=60))
        initial["quiet_zone"] = initial["quiet_zone"] or timezone.get_current_timezone_name()
        super().__init__(data, initial=initial)
        self._pace = pace

    @property
    def is_edit(self) -> bool:
        return self._pace is not None

    def clean(self) -> None:
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if start is None and end is None:
            self.cleaned_data["quiet_zone"] = ""
        elif start is None or end is None or not self.cleaned_data.get("quiet_zone"):
            raise forms.ValidationError("Quiet hours need a start, an end and a time zone. Clear both times for none.")
        elif not 0 < (60 * (end.hour - start.hour) + end.minute - start.minute) % 1440 <= LONGEST_NIGHT:
            raise forms.ValidationError(f"Quiet hours last from a minute to {span(LONGEST_NIGHT)}.")

    def pace(self) -> Pace:
        return Pace(**{name: value for name, value in self.cleaned_data.items() if value is not None})
