from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from battles.lib.edit_forms import EditMixin
from ships.catalogue.classes import ClassList


class ClassForm(EditMixin, forms.ModelForm[Any]):
    """The form for one ship class, in any game."""

    is_edit = True  # a stock one is edited before it has a row
    class_list: ClassVar[ClassList[Any]]
    GROUPS: ClassVar[dict[str, list[str]]]

    def __init__(self, data: Mapping[str, Any] | None, instance: Any) -> None:
        super().__init__(data, instance=instance, initial=instance.figures)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.GROUPS.items()]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        self.class_list.require_free_name(self.instance.campaign, self.instance, name)
        return name
