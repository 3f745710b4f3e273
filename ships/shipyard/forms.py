from typing import Any

from django import forms

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.fields import LineField
from battles.lib.edit_forms import EditMixin
from ships.rules.tiles.design_text import read_tiles, write_tiles
from ships.shipyard.catalogue import MOST_OWNED
from ships.shipyard.models import ShipDesign


class TilesField(forms.CharField):
    """Any design that can be read, legal or not. It is stored in one spelling."""

    widget = forms.Textarea({"rows": 8, "class": "code", "wrap": "off", "spellcheck": "false", "autocapitalize": "off"})

    def to_python(self, value: Any) -> str:
        try:
            return write_tiles(read_tiles(value or ""))
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal.reason} ({refusal.rule}).") from None


class DesignForm(EditMixin, forms.ModelForm[ShipDesign]):
    name = LineField(max_length=limits.NAME_CHARACTERS)
    text = TilesField(
        label="As text",
        required=False,
        help_text="A letter a tile and a dot for a gap, bow at the top. Paste from a spreadsheet or a forum.",
    )
    shared = forms.BooleanField(label="Share it with everyone", required=False)

    class Meta:
        model = ShipDesign
        fields = ["name", "text", "shared"]

    def clean(self) -> dict[str, Any] | None:
        if not self.instance.pk and ShipDesign.objects.filter(owner=self.instance.owner_id).count() >= MOST_OWNED:
            raise forms.ValidationError(f"A player can keep {MOST_OWNED} designs. Delete one, then save this again.")
        return super().clean()
