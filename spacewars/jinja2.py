"""The Jinja2 environment of the site's own pages."""

from collections.abc import MutableMapping
from functools import cache
from typing import Any

import jinja2
from django.contrib.humanize.templatetags import humanize
from django.template import defaultfilters
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2.ext import Extension

from battles.engine import limits, wording
from battles.games import GAMES
from battles.lib.urls import url
from battles.prose.pictures import ALT_CHARACTERS
from battles.web import assets, formatting, markup
from battles.web.sent import SentForm
from spacewars.accounts import discord, mail
from spacewars.accounts.adapter import is_first_run


class Undefined(jinja2.StrictUndefined):
    """An unknown name is an error. Only None is forgiven: `entry.words.text` is empty for a post with no words."""

    def __new__(cls, hint: str | None = None, obj: object = jinja2.utils.missing, *args: Any, **kwargs: Any) -> Any:
        if obj is None:
            return jinja2.ChainableUndefined()
        return super().__new__(cls)


class Unindented(Extension):
    """Indentation is for whoever reads a template. It would be a third of each page."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.lstrip(" ") for line in source.split("\n"))


class Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's chain of mappings is slow to copy, and each render and each import of a macro copies it."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> jinja2.Environment:
    options |= {
        "autoescape": jinja2.select_autoescape(disabled_extensions=["txt"], default=True),
        "undefined": Undefined,
        "extensions": [Unindented],
    }
    env = Environment(**options)
    env.globals |= {
        "ALT_CHARACTERS": ALT_CHARACTERS,
        "GAMES": GAMES,
        "csrf_field": csrf_input,
        "discord_is_set_up": discord.is_set_up,
        "draft_attributes": markup.draft_attributes,
        "form_guard": markup.form_guard,
        "htmx_script": htmx_script,
        "icon": markup.icon,
        "is_first_run": is_first_run,
        "limits": limits,
        "mail_is_set_up": mail.is_set_up,
        "rule_link": markup.rule_link,
        "script": assets.script,
        "sent_form": SentForm.of,
        "static": cache(static),
        "styles_url": assets.styles_url,
        "turn_to": markup.turn_to,
        "url": url,
        "widthratio": formatting.widthratio,
    }
    env.filters |= {
        "age": formatting.age,
        "capfirst": defaultfilters.capfirst,
        "compact": formatting.compact,
        "countdown": formatting.countdown,
        "counted": wording.counted,
        "date": formatting.date,
        "day": formatting.day,
        "description": formatting.description,
        "filesizeformat": defaultfilters.filesizeformat,
        "floatformat": defaultfilters.floatformat,
        "free_roll": formatting.free_roll,
        "in_utc": formatting.in_utc,
        "initials": formatting.initials,
        "intcomma": formatting.intcomma,
        "linebreaks": defaultfilters.linebreaks_filter,
        "naturaltime": humanize.naturaltime,
        "plural": wording.plural,
        "regroup": formatting.regroup,
        "slugify": defaultfilters.slugify,
        "truncatechars": defaultfilters.truncatechars,
        "when": formatting.when,
    }
    return env
