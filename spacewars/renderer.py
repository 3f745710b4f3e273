from typing import Any

from django.forms import Select
from django.forms.renderers import Jinja2
from django.template.loader import get_template


class SiteRenderer(Jinja2):
    """Every form on the site is laid out by the same two templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def get_template(self, template_name: str) -> Any:
        """Django's own widgets count on undefined names being empty, so they keep an environment of their own."""
        if template_name == Select.template_name:
            return get_template("forms/select.html")
        if template_name.startswith("django/forms/"):
            return super().get_template(template_name)
        return get_template(template_name)
