"""Small pieces that many templates use."""

import re
from datetime import datetime, timedelta
from functools import cache

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from battles.engine import limits
from battles.prose.dice_notation import FreeRoll
from battles.prose.free_dice import drawn
from battles.web.sent import OWNER, SentForm

register = template.Library()
COUNTDOWN = re.compile(r'<span role="timer" data-countdown="(-?\d+)">[\d:]+</span>')


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag
@cache
def rule_link(rules_id: str, rule: str) -> SafeString:
    if not rule:
        return SafeString("")
    page = reverse("game-rules", args=[rules_id]) if rules_id else reverse("rules")
    return format_html('<a class="rule" href="{0}#{1}" target="rules" aria-label="Rule {1}">{1}</a>', page, rule)


@register.filter
def when(moment: datetime) -> SafeString:
    """A time in the viewer's zone, with no more of its date than is needed."""
    local, now = timezone.localtime(moment), timezone.localtime()
    if abs(local - now) < timedelta(days=6):
        short = f"{local:%a %H:%M}"
    else:
        short = f"{local.day} {local:%b %H:%M}" if local.year == now.year else f"{local.day} {local:%b %Y}"
    full = f"{local.day} {local:%B %Y, %H:%M %Z}"
    return format_html('<time datetime="{}" title="{}">{}</time>', local.isoformat(timespec="seconds"), full, short)


@register.filter
def age(moment: datetime) -> str:
    """How long it has been, roughly."""
    return timesince(moment, depth=1) if timezone.now() - moment >= timedelta(minutes=1) else "under a minute"


@register.filter
def countdown(seconds: int) -> SafeString:
    """static/js/site.js keeps it running."""
    hours, rest = divmod(max(0, seconds), 3600)
    minutes = f"{hours}:{rest // 60:02}" if hours else str(rest // 60)
    return format_html('<span role="timer" data-countdown="{}">{}:{}</span>', seconds, minutes, f"{rest % 60:02}")


def counted_down(html: SafeString, seconds: int) -> SafeString:
    """Some HTML that was drawn that long ago, with its countdowns brought up to date."""
    return SafeString(COUNTDOWN.sub(lambda found: countdown(int(found[1]) - seconds), html))


@register.filter
def free_roll(roll: FreeRoll) -> SafeString:
    return SafeString(drawn(roll))


@register.simple_tag
def limit(name: str) -> int:
    value: int = getattr(limits, name)
    return value


@register.simple_tag(takes_context=True)
def form_guard(context: template.Context) -> SafeString:
    """For each form that is posted: its CSRF token, and the account that it is for."""
    hidden = '<input type="hidden" name="{}" value="{}">'
    token, user = format_html(hidden, "csrfmiddlewaretoken", context["csrf_token"]), context["user"]
    return token + format_html(hidden, OWNER, user.pk) if user.is_authenticated else token


@register.simple_tag(takes_context=True)
def draft_attributes(context: template.Context) -> SafeString:
    """For a form whose changes static/js/drafts.js is to keep."""
    request = context["request"]
    if request.method == "POST":
        return format_html('data-draft="{}" data-draft-from="sent"', request.get_full_path())
    return format_html('data-draft="{}"', request.get_full_path())


@register.filter
def sent_form(request: HttpRequest) -> SentForm:
    return SentForm.of(request)


@register.simple_tag(takes_context=True)
def turn_to(context: template.Context, key: str, number: int) -> str:
    """Another page of a list, with the rest of the address as it is."""
    query = context["request"].GET.copy()
    query[key or "page"] = str(number)
    return f"?{query.urlencode()}"
