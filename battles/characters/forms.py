from collections.abc import Iterable

from django import forms
from django.http import QueryDict

from battles.engine import limits
from battles.engine.names import checked_name
from battles.fields import LineField, ParagraphsField, ProseField, RowField, as_field_error, field_name
from battles.lib.edit_forms import EditMixin
from battles.lib.users import fold_username
from battles.models import Character, Membership, Position
from battles.prose.markup import render_description
from battles.visibility.access import Role
from battles.visibility.characters import reads_gm_notes

MOST_POSITIONS = 100
LINKS = "Markdown and BBCode both work, and so do [[links]] to lore, characters and ships."


def _field_names(prefix: str, labels: Iterable[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for label in labels:
        names[field_name(prefix, label, names)] = label
    return names


class CharacterForm(EditMixin, forms.ModelForm[Character]):
    name = LineField(max_length=limits.NAME_CHARACTERS)
    rank = LineField(label="Rank or title", max_length=30, required=False, help_text="It goes before the name.")
    ship = LineField(
        label="Ship or post",
        max_length=limits.NAME_CHARACTERS,
        required=False,
        help_text="When a scene turns to battle, those of one ship crew it together.",
    )
    position = LineField(max_length=60, required=False, help_text="Such as Captain, or Chief engineer.")
    biography = ProseField(max_length=20_000, required=False, help_text=LINKS)
    gm_notes = ParagraphsField(
        label="Notes for the GMs alone", max_length=10_000, required=False, help_text="Their player cannot read these."
    )

    class Meta:
        model = Character
        fields = ["name", "rank", "ship", "position", "status", "biography", "gm_notes"]

    def __init__(self, role: Role, data: QueryDict | None, instance: Character) -> None:
        super().__init__(data, instance=instance)
        campaign = instance.campaign
        self.fields["faction"] = RowField(campaign.factions.all(), "None", initial=instance.faction_id or "")
        statuses = [choice for choice in Character.Status.choices if choice[0] != Character.Status.APPLYING]
        self.fields["status"] = forms.ChoiceField(
            choices=statuses, help_text="One who is not yet introduced is seen only by their player and the GMs."
        )
        self.details = _field_names("detail", campaign.character_fields)
        for name, label in self.details.items():
            self.fields[name] = ParagraphsField(
                label=label,
                max_length=2000,
                required=False,
                initial=instance.details.get(label, ""),
                widget=forms.Textarea({"rows": 1}),
            )
        if instance.status == Character.Status.APPLYING:
            del self.fields["status"]
        if not reads_gm_notes(role, instance):
            del self.fields["gm_notes"]
        self.order_fields(["name", "rank", "faction", "ship", "position", *self.details])

    def clean_name(self) -> str:
        with as_field_error():
            return checked_name(self.cleaned_data["name"], "character")

    def character(self) -> Character:
        """Not yet stored. What was written under a field that a GM has since dropped is kept."""
        character = self.instance
        character.faction = self.cleaned_data["faction"]
        character.details |= {label: self.cleaned_data[name] for name, label in self.details.items()}
        character.biography_html = render_description(character.biography, character.campaign_id).html
        return character


class ApplicationForm(CharacterForm):
    def __init__(self, role: Role, data: QueryDict | None, instance: Character, asked_position: str) -> None:
        super().__init__(role, data, instance=instance)
        campaign = instance.campaign
        self.fields.pop("gm_notes", None)
        self.fields["name"].label = "Your character’s name"
        if positions := list(campaign.positions.all()):
            self.fields["opening"] = RowField(positions, "None of these", label="Open position", initial=asked_position)
            del self.fields["ship"], self.fields["position"]
        self.questions = _field_names("question", campaign.questions)
        for name, question in self.questions.items():
            self.fields[name] = ParagraphsField(label=question, max_length=4000)
        self.order_fields(["name", "rank", "opening"])

    def answers(self) -> dict[str, str]:
        return {question: self.cleaned_data[name] for name, question in self.questions.items()}


class PassingForm(forms.Form):
    LEND, GIVE, RECALL, TAKE = "lend", "give", "recall", "take"

    how = forms.ChoiceField(widget=forms.RadioSelect)
    to = LineField(max_length=150, required=False, help_text="A member of the campaign.")

    def __init__(self, role: Role, character: Character, data: QueryDict | None) -> None:
        super().__init__(data, initial={"how": self.RECALL if character.borrower_id else self.LEND})
        self.character = character
        ways = [(self.LEND, "Lend: both can speak for them, until the loan is ended")]
        if character.borrower_id:
            ways.append((self.RECALL, f"End the loan to {character.borrower}"))
        if role.is_gm:
            ways.append((self.GIVE, "Hand over for good"))
        if role.is_gm and character.player_id:
            ways.append((self.TAKE, "Make them a non-player character"))
        self.fields["how"] = forms.ChoiceField(label="What happens", choices=ways, widget=forms.RadioSelect)
        self.fields["to"].widget.attrs |= {"list": "members", "autocapitalize": "none", "autocomplete": "off"}

    def clean_to(self) -> int | None:
        if self.cleaned_data.get("how") not in (self.LEND, self.GIVE):
            return None
        name = self.cleaned_data["to"].removeprefix("@")
        members = Membership.objects.filter(campaign_id=self.character.campaign_id, active=True)
        member = members.filter(user__folded_name=fold_username(name)).first()
        if member is None:
            raise forms.ValidationError(f"No member is called {name}." if name else "Name the member.")
        return member.user_id

    def holders(self) -> tuple[int | None, int | None]:
        """The player and the borrower."""
        to, player_id = self.cleaned_data["to"], self.character.player_id
        return (to, None) if self.cleaned_data["how"] in (self.GIVE, self.TAKE) else (player_id, to)


class PositionForm(EditMixin, forms.ModelForm[Position]):
    title = LineField(max_length=60, help_text="Such as Chief engineer.")
    ship = LineField(label="Ship or post", max_length=limits.NAME_CHARACTERS, required=False)
    about = LineField(max_length=200, required=False)

    class Meta:
        model = Position
        fields = ["title", "ship", "about"]

    def __init__(self, data: QueryDict | None, instance: Position) -> None:
        super().__init__(data, instance=instance)
        self.fields["faction"] = RowField(instance.campaign.factions.all(), "None", initial=instance.faction_id or "")
        self.order_fields(["title", "faction"])

    def clean(self) -> None:
        self.instance.faction = self.cleaned_data.get("faction")
        if self.instance.pk is None and self.instance.campaign.positions.count() >= MOST_POSITIONS:
            raise forms.ValidationError(f"A campaign can have {MOST_POSITIONS} open positions.")


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in ("accepted", "returned", "declined")])
    note = ParagraphsField(max_length=4000, required=False)
