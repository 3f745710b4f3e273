from django import template
from django.urls import reverse
from django.utils.http import urlencode

from battles.threads.panels import Panels
from ships.tiles.board import Board

register = template.Library()


@register.simple_tag(takes_context=True)
def in_view(context: template.Context, board: Board) -> Board:
    """The board with only the ships that its reader is looking at."""
    if "thread" not in context:
        return board  # an exported page has no site to fetch the others from
    panels = context.get("panels")
    if isinstance(panels, Panels) and panels.controls and panels.controls.preview:
        return board.looking_at([panels.controls.chosen.seat.unit, panels.controls.preview.focus])
    return board.looking_at(context.get("asked") or [])


@register.simple_tag(takes_context=True)
def ships_address(context: template.Context) -> str:
    """Of the page that draws other ships at the same moment, ready for `ship=ID`."""
    address = reverse("tile-ships", args=[context["thread"].pk])
    if moment := context.get("moment"):
        return f"{address}?{urlencode({'at': moment.entry.key, 'side': context['side']})}&"
    return f"{address}?"
