"""Part of a page, drawn from Python."""

from collections.abc import Callable

from django.template.loader import get_template
from markupsafe import Markup


def macro(template_name: str, name: str) -> Callable[..., Markup]:
    template = get_template(template_name, using="jinja2").template  # type: ignore[attr-defined]
    found: Callable[..., Markup] = getattr(template.module, name)
    return found
