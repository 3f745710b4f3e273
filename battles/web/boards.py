"""A game's own templates, which may be written for Jinja2 or for Django's engine."""

from collections.abc import Mapping
from typing import Any

from django.template.loader import render_to_string
from markupsafe import Markup

from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle


def draw(
    template_name: str,
    viewer: Viewer,
    visible: VisibleBattle,
    board: object,
    moment: Mapping[str, str] | None = None,
    **more: Any,
) -> Markup:
    """`moment` is the query that names an earlier post's board in a replay. A live board has none."""
    context = {"viewer": viewer, "thread": viewer.thread, "visible": visible, "board": board, "moment": moment}
    return Markup(render_to_string(template_name, context | more))


def draw_earlier(template_name: str, viewer: Viewer, visible: VisibleBattle, key: str, side: str = "") -> Markup:
    """As the post with that key left the battle."""
    assert viewer.battle is not None
    game = viewer.battle.game
    board = game.board_for_page(game.board(visible), None)
    return draw(template_name, viewer, visible, board, moment_query(key, side))


def moment_query(key: str, side: str) -> dict[str, str]:
    return {"at": key, "side": side} if side else {"at": key}
