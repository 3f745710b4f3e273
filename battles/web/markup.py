"""Small pieces of HTML that many templates use."""

from functools import cache, lru_cache

from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.lib.urls import url
from battles.web.sent import OWNER


@cache
def icon(name: str, sprite: str = "icons") -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static(f"{sprite}.svg"), name)


@lru_cache(maxsize=4096)
def rule_link(rules_id: str | None, rule: str, query: str = "") -> SafeString:
    if not rule:
        return SafeString("")
    page = url("game-rules", rules_id) + query if rules_id else url("rules")
    return format_html('<a class="rule" href="{0}#{1}" target="rules" aria-label="Rule {1}">{1}</a>', page, rule)


def form_guard(request: HttpRequest) -> SafeString:
    """For each form that is posted: its CSRF token, and the account that it is for. A page's forms share one."""
    if "form_guard" not in vars(request):
        vars(request)["form_guard"] = _guard(request)
    guard: SafeString = vars(request)["form_guard"]
    return guard


def _guard(request: HttpRequest) -> SafeString:
    if not request.user.is_authenticated:
        return csrf_input(request)
    return csrf_input(request) + format_html('<input type="hidden" name="{}" value="{}">', OWNER, request.user.pk)


def draft_attributes(request: HttpRequest) -> SafeString:
    """For a form whose changes static/js/drafts.js is to keep."""
    if request.method == "POST":
        return format_html('data-draft="{}" data-draft-from="sent"', request.get_full_path())
    return format_html('data-draft="{}"', request.get_full_path())


def turn_to(request: HttpRequest, key: str, number: int) -> str:
    """Another page of a list, with the rest of the address as it is."""
    query = request.GET.copy()
    query[key] = str(number)
    return f"?{query.urlencode()}"
