from typing import Any

from django import forms
from django.core.files.base import ContentFile, File

from battles.engine import limits
from battles.engine.errors import FormatError, Refusal
from battles.engine.names import fold
from battles.fields import LineField, LinesField, NamesField, ProseField
from battles.imports.forms import pack_field
from battles.lib.edit_forms import EditMixin
from battles.models import Campaign, Faction, Membership
from battles.packs import file as packs
from battles.prose.markup import render_description

MOST_FACTIONS = 24
PRIVATE = "private"


class CampaignForm(EditMixin, forms.ModelForm[Campaign]):
    name = LineField(max_length=80)
    about = ProseField(max_length=2000, required=False, widget=forms.Textarea({"rows": 4}))
    joining = forms.ChoiceField(
        choices=[*Campaign.Joining.choices, (PRIVATE, "Private: by invitation, and only members can see it")],
        required=False,
        widget=forms.RadioSelect,
        help_text="Anyone can read a campaign that is not private. The invitation link always lets its holder in.",
    )
    questions = LinesField(10, 200, label="Questions for applicants", help_text="One a line.")
    character_fields = LinesField(
        12, 60, label="What each character’s sheet asks", help_text="One a line, such as Species or Homeworld."
    )
    field_order = ["name", "about", "joining"]

    class Meta:
        model = Campaign
        fields = ["name", "about", "questions", "character_fields", "open_factions", "vets_designs"]
        labels = {
            "open_factions": "Players choose their own faction",
            "vets_designs": "A GM approves players’ ship designs",
        }
        help_texts = {
            "open_factions": "Once only. A faction’s war room is hidden from the others.",
            "vets_designs": "Otherwise any legal design from the shipyard can be mustered.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["joining"] = PRIVATE if self.instance.private else self.instance.joining

    def clean_joining(self) -> str:
        """One choice sets two columns, since nobody can join or apply to what they cannot see."""
        chosen: str = self.cleaned_data["joining"] or self.initial["joining"]
        self.instance.private = chosen == PRIVATE
        if chosen != PRIVATE:
            self.instance.joining = chosen
        return chosen

    def clean_about(self) -> str:
        about: str = self.cleaned_data["about"]
        try:
            render_description(about, None)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return about


class NewCampaignForm(CampaignForm):
    factions = NamesField(required=False, initial="Earth\nKlingon", help_text="One a line. You can add more later.")
    universe = forms.ChoiceField(
        required=False, help_text="Its ships, weapons, troops, maps and lore. You can change them all later."
    )
    pack = pack_field(required=False)
    field_order = ["name", "about", "joining", "factions", "universe", "pack"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name in ("questions", "character_fields", "open_factions", "vets_designs"):
            del self.fields[name]  # they can wait for the settings
        stock = [(key, f"{pack}: {pack.heading.about}") for key, pack in packs.stock_packs().items()]
        universe: Any = self.fields["universe"]
        universe.choices = [("", "The stock one, or the pack file below"), *stock]

    def clean_pack(self) -> "File[Any] | None":
        """What can be known of it before there is a campaign to judge it by."""
        file: File[Any] | None = self.cleaned_data["pack"]
        if file is None and (key := self.cleaned_data.get("universe")):
            return ContentFile((packs.STOCK_FOLDER / key).read_bytes(), key)
        try:
            if file:
                packs.read(file.read())
        except FormatError as error:
            raise forms.ValidationError(f"That pack cannot be read: {str(error)[:500]}.") from None
        return file

    def clean_factions(self) -> list[str]:
        names: list[str] = self.cleaned_data["factions"]
        if len(names) > MOST_FACTIONS:
            raise forms.ValidationError(f"A campaign can have {MOST_FACTIONS} factions.")
        return names


class FactionForm(EditMixin, forms.ModelForm[Faction]):
    name = LineField(max_length=limits.NAME_CHARACTERS)

    class Meta:
        model = Faction
        fields = ["name", "colour"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = [fold(other.name) for other in self.instance.campaign.factions.exclude(pk=self.instance.pk)]
        if fold(name) in others:
            raise forms.ValidationError("There is already a faction of that name.")
        if len(others) >= MOST_FACTIONS:
            raise forms.ValidationError(f"A campaign can have {MOST_FACTIONS} factions.")
        return name


class MemberForm(EditMixin, forms.ModelForm[Membership]):
    class Meta:
        model = Membership
        fields = ["faction", "is_gm"]
        labels = {"is_gm": "Co-GM"}
        help_texts = {"is_gm": "A GM with no faction reads every board, and the whispers written from now on."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        factions = self.instance.campaign.factions.all()
        self.fields["faction"] = forms.ModelChoiceField(factions, required=False, empty_label="None")
