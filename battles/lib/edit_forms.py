"""A form that edits something changes only what its user changed, and never overwrites what they have not seen."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict

CLASH = "Not saved: this was changed after you opened the form. Both versions are here: save again to keep yours."


class EditMixin(forms.BaseForm):
    """Each field carries the value that it was drawn with, in Django's hidden `initial-` input.

    A field that its user left alone takes today's value. One that they and someone else both changed is refused once.
    """

    @property
    def is_edit(self) -> bool:
        instance = getattr(self, "instance", None)
        return instance is None or not instance._state.adding

    def __getitem__(self, name: str) -> BoundField:
        """Here, and not in `__init__`, since forms add fields after that."""
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = self.is_edit and not (bound.is_hidden or bound.field.disabled)
        return bound

    def full_clean(self) -> None:
        is_from_a_page = self.is_bound and isinstance(self.data, QueryDict)  # a spreadsheet's row is not
        clashes = self._merge() if is_from_a_page else []
        super().full_clean()
        for bound in clashes:
            self.add_error(bound.name, CLASH)
            vars(bound)["other_version"] = _worded(bound.field, _current(bound))

    def _merge(self) -> list[BoundField]:
        merged = QueryDict(mutable=True)
        merged.update(self.data)
        says_what_was_drawn = any(name.startswith("initial-") for name in self.data)
        clashes = []
        for bound in self:
            field = bound.field
            if not field.show_hidden_initial:
                continue
            current = _current(bound)
            sent = field.widget.value_from_datadict(self.data, self.files, bound.html_name)
            drawn = field.hidden_widget().value_from_datadict(self.data, self.files, bound.html_initial_name)
            if drawn is None or not says_what_was_drawn:
                if field.widget.value_omitted_from_data(self.data, self.files, bound.html_name):
                    _put(merged, bound.html_name, current)  # the page had no such field
            elif _differ(field, drawn, current):
                if not _differ(field, drawn, sent):
                    _put(merged, bound.html_name, current)
                elif _differ(field, current, sent):
                    clashes.append(bound)
            _put(merged, bound.html_initial_name, current)
        self.data = merged
        return clashes


def _current(bound: BoundField) -> Any:
    """Today's value, as its hidden input would have it."""
    value = bound.field.hidden_widget().format_value(bound.field.prepare_value(bound.initial))
    return "" if value is None else value


def _put(data: QueryDict, name: str, value: Any) -> None:
    data.setlist(name, [str(item) for item in value] if isinstance(value, list) else [value])


def _differ(field: forms.Field, before: Any, after: Any) -> bool:
    """As the field reads them, so that "22:00" and "22:00:00" are one time."""
    before, after = (value.replace("\r\n", "\n") if isinstance(value, str) else value for value in (before, after))
    if before == after:
        return False
    try:
        return field.has_changed(field.to_python(before), after)
    except forms.ValidationError:
        return True


def _worded(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return "Ticked" if field.to_python(value) else "Not ticked"
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    values = value if isinstance(value, list) else [value]
    return ", ".join(labels.get(str(item), str(item)) for item in values) or "Nothing"
