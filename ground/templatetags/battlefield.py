from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.visibility.battles import Controls
from ground.battle.board import Board
from ground.rules.preview import Plan

register = template.Library()


@register.filter
def planned(board: Board, controls: Controls | None) -> Board:
    """The board as the viewer's draft would leave it."""
    plan = controls and controls.preview
    return Board(plan.battle, board.colours, plan.battle.marks, plan=plan) if isinstance(plan, Plan) else board


@register.simple_tag
@cache
def piece_icon(name: str, is_structure: bool) -> SafeString:
    sprite = static("maps.svg" if is_structure else "ground.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)
