from collections.abc import Collection

from django import forms
from django.http import QueryDict

from battles.fields import LineField, ParagraphsField, RowField, RowsField
from battles.forum.boards import is_wider
from battles.lib.edit_forms import EditMixin
from battles.models import Board, Character, Circle, Episode, Thread
from battles.models.threads import id_marks, ids_in
from battles.threads.people import PeopleMixin
from battles.visibility.access import Role, Viewer
from battles.visibility.boards import boards_for
from battles.visibility.characters import MOST_IN_A_CAST, SILENT

MOST_CAST_OFFERED = 100
MOST_EPISODES_OFFERED = 50


def reveal_field(what: str) -> forms.BooleanField:
    return forms.BooleanField(label=f"Let new readers see all that is already in {what}", required=False)


class BoardForm(PeopleMixin, EditMixin, forms.ModelForm[Board]):
    name = LineField(max_length=80)
    about = LineField(max_length=200, required=False)

    class Meta:
        model = Board
        fields = ["name", "about", "in_character", "read_by", "write_by"]
        labels = {"write_by": "Written in by"}
        help_texts = {
            "in_character": "Its threads are scenes, written as characters.",
            "read_by": "GMs read every board, but one who has joined a faction reads only what its players do.",
            "write_by": "Of those who read it. GMs always can.",
        }

    def __init__(self, role: Role, data: QueryDict | None, instance: Board) -> None:
        super().__init__(data, instance=instance)
        campaign = instance.campaign
        self.fields["faction"] = RowField(campaign.factions.all(), "None", initial=instance.faction_id)
        self.add_people(campaign, "The chosen people", ids_in(instance.people))
        if not (instance.takes_battles or (instance.pk and instance.children.exists())):
            tops = [board for board in boards_for(role, campaign.pk) if board.parent is None and board != instance]
            self.fields["parent"] = RowField(tops, "No other board", label="Within", initial=instance.parent_id)
        if instance.pk:
            self.fields["may_reveal"] = reveal_field("it")
        self.order_fields(["name", "about", "parent"])

    def clean(self) -> None:
        board, chosen = self.instance, self.cleaned_data
        circles = (chosen.get("read_by"), chosen.get("write_by"))
        board.parent = chosen.get("parent")
        board.faction = chosen.get("faction") if Circle.FACTION in circles else None
        board.people = id_marks(self.people()) if Circle.CHOSEN in circles else ""
        if Circle.FACTION in circles and board.faction is None:
            self.add_error("faction", "Choose the faction.")
        if board.takes_battles and circles[0] not in (Circle.ALL, Circle.MEMBERS):
            self.add_error("read_by", "New battles are opened in this board, so every member must be able to read it.")


class EpisodeForm(EditMixin, forms.ModelForm[Episode]):
    title = LineField(max_length=120, help_text="Everyone who can see the campaign reads this.")
    about = ParagraphsField(max_length=1000, required=False)

    class Meta:
        model = Episode
        fields = ["title", "about"]


class ThreadForm(PeopleMixin, forms.Form):
    """A title, and for a story what makes it a scene."""

    title = LineField(max_length=120)

    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        thread = viewer.thread
        super().__init__(data, initial={name: getattr(thread, name) for name in ("title", "setting", "story_date")})
        if thread.board is None and viewer.battle is None:
            self.add_people(thread.campaign, "With", ids_in(thread.readers), but=viewer.user_id)
        if not thread.in_character:
            return
        self.fields["setting"] = LineField(label="Place", max_length=80, required=False)
        self.fields["story_date"] = LineField(label="Date in the story", max_length=60, required=False)
        latest = thread.campaign.episodes.order_by("-pk")[:MOST_EPISODES_OFFERED]
        if episodes := list(dict.fromkeys([*latest, *filter(None, [thread.episode])])):
            self.fields["episode"] = RowField(episodes, "None", initial=thread.episode_id or "")
        if viewer.battle is None:
            self._add_cast(thread)

    def _add_cast(self, thread: Thread) -> None:
        listed = thread.campaign.characters.exclude(status__in=Character.UNLISTED)
        cast = list(listed.filter(scenes=thread)) if thread.pk else []
        others = listed.exclude(status__in=SILENT).order_by("pk")[:MOST_CAST_OFFERED]
        if offered := sorted({*cast, *others}, key=lambda character: character.folded_name):
            about = "Anyone else joins the cast by speaking."
            self.fields["cast"] = RowsField(offered, initial=[character.pk for character in cast], help_text=about)
            if thread.pk:
                waiting = thread.waiting_on_id or ""
                self.fields["waiting_on"] = RowField(offered, "Anyone’s", label="Whose post it is", initial=waiting)

    def clean_cast(self) -> Collection[Character]:
        cast: list[Character] = self.cleaned_data["cast"]
        if len(cast) > MOST_IN_A_CAST:
            raise forms.ValidationError(f"A scene can have a cast of {MOST_IN_A_CAST}.")
        return cast


class NewThreadForm(ThreadForm):
    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        super().__init__(viewer, data)
        if "people" in self.fields:
            self.fields["gms_read"] = forms.BooleanField(label="Let the GMs read it too", required=False)

    def clean(self) -> None:
        if "people" in self.fields and not (self.people() or self.cleaned_data["gms_read"]):
            self.add_error("people", "Choose whom it is with.")


class ThreadSettingsForm(EditMixin, ThreadForm):
    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        super().__init__(viewer, data)
        thread, role = viewer.thread, viewer.role
        if thread.board:
            boards = [board for board in boards_for(role, thread.campaign_id) if role.writes_in(board)]
            boards = [board for board in boards if role.is_gm or not is_wider(board, thread.board)]
            self.fields["board"] = RowField(dict.fromkeys([*boards, thread.board]), initial=thread.board_id)
        if "people" in self.fields or (thread.board and role.is_gm):
            self.fields["may_reveal"] = reveal_field("it")
        if role.is_gm:
            self.fields["pinned"] = forms.BooleanField(
                required=False, initial=thread.pinned, help_text="It stays at the top of its board."
            )
            self.fields["locked"] = forms.BooleanField(
                label="Closed",
                required=False,
                initial=thread.locked,
                help_text="Only GMs can write in it. A battle still takes orders.",
            )
            self.fields["reason"] = LineField(
                max_length=1000, required=False, help_text="For the audit log, which only GMs read."
            )
        self.order_fields(["title", "board", "people", "more_people", "may_reveal"])
