from django import forms

from battles.engine import limits
from battles.fields import LineField
from battles.lib.edit_forms import EditMixin
from ships.officers.models import Officer


class OfficerForm(EditMixin, forms.ModelForm[Officer]):
    name = LineField(max_length=limits.NAME_CHARACTERS)

    class Meta:
        model = Officer
        fields = ["name"]
