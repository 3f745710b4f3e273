from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from battles.engine import limits
from battles.engine.names import fold
from battles.engine.protocol import Seat
from battles.fields import LineField, NamesField, ParagraphsField, ProseField
from battles.lib.edit_forms import EditMixin
from battles.models import Campaign, Faction
from battles.referee.carrying import Party
from battles.referee.stand_ins import COMPUTER
from battles.visibility.access import Viewer


class BattleForm(forms.Form):
    title = LineField(max_length=120)
    sides = NamesField(help_text="One a line, from 2 to 8. A side named for a faction wears its colour.")
    text = ProseField(label="Set the scene", required=False, widget=forms.Textarea({"rows": 4}))


class PartyForm(forms.Form):
    """Whether a ship of a scene's cast goes into the muster, and for whom."""

    comes = forms.BooleanField(required=False)

    def __init__(self, party: Party, sides: Sequence[str], comes: bool, data: QueryDict | None) -> None:
        super().__init__(data, initial={"comes": comes, "side": party.side})
        self.fields["comes"].label = party.name
        self.fields["side"] = forms.ChoiceField(label="Fights for", choices=[(side, side) for side in sides])


class EnlistForm(forms.Form):
    side = forms.ChoiceField()
    character = LineField(
        label="Commanded by",
        max_length=limits.NAME_CHARACTERS,
        required=False,
        help_text="One of your characters, or a new name. Left empty, whoever of yours is likeliest takes the seat.",
    )

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        sides = [name for name, _ in viewer.battle.sides] if viewer.battle else []
        self.fields["side"] = forms.ChoiceField(
            choices=[(side, side) for side in sides], initial=_own_side(viewer, sides)
        )
        self.order_fields(["side"])


def _own_side(viewer: Viewer, sides: list[str]) -> str | None:
    """The one that the player already fights for, or else the one that is named for their faction."""
    if viewer.seats:
        return viewer.seats[-1].side
    faction = Faction.objects.filter(pk=viewer.role.faction_id).first() if viewer.role.faction_id else None
    return next((side for side in sides if faction and fold(side) == fold(faction.name)), None)


class EditForm(EditMixin, forms.Form):
    text = ProseField(label="Story", strip=False, widget=forms.Textarea({"rows": 14}))


class StandingOrdersForm(EditMixin, forms.Form):
    orders = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "code", "spellcheck": "false", "autocapitalize": "none"}),
        help_text="One a line. Leave it empty to hold.",
    )

    def __init__(self, seat: Seat, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if seat.power is not None:
            level = partial(forms.IntegerField, min_value=1, max_value=seat.full_power, required=False)
            self.fields["orders_at_power"] = level(
                label="Post them at this power",
                help_text=f"Each time that your power rises to this or more. You have {seat.power:,} of "
                f"{seat.full_power:,}. Empty for never.",
            )
            self.fields["tell_at_power"] = level(label="Tell me at this power", help_text="A notice, and no orders.")


class PlayerField(forms.TypedChoiceField):
    def __init__(self, campaign: Campaign, but: int | None = None, **options: Any) -> None:
        members = campaign.memberships.filter(active=True).exclude(user_id=but or 0).order_by("user__username")
        people = members.values_list("user_id", "user__username", "faction__name")
        choices = [(pk, f"{name} ({faction})" if faction else name) for pk, name, faction in people]
        nobody = ("", "Choose a member" if options.get("required", True) else "Nobody: the seat is free to take")
        super().__init__(
            choices=[nobody, *choices, (COMPUTER, "The computer captain")], coerce=int, empty_value=None, **options
        )


class DaysField(forms.IntegerField):
    def __init__(self) -> None:
        about = "For a stand-in: the seat comes back after this many days. Leave it empty to give it up for good."
        super().__init__(label="Days", min_value=1, max_value=365, required=False, help_text=about)


class HandOverForm(forms.Form):
    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.fields["player_id"] = PlayerField(viewer.thread.campaign, viewer.user_id, label="To")
        self.fields["days"] = DaysField()


class ComplaintForm(forms.Form):
    reason = ParagraphsField(label="What is wrong with it?", max_length=1000)
