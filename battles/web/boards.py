"""A game's own templates, which may be written for Jinja2 or for Django's engine."""

from collections.abc import Mapping

from django.template.loader import render_to_string
from markupsafe import Markup

from battles.games import Game
from battles.lib.macros import macro
from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle


def draw(
    template_name: str, viewer: Viewer, visible: VisibleBattle, board: object, moment: Mapping[str, str] | None = None
) -> Markup:
    """`moment` is the query that names an earlier post's board in a replay. A live board has none."""
    context = {"viewer": viewer, "thread": viewer.thread, "visible": visible, "board": board, "moment": moment}
    return Markup(render_to_string(template_name, context))


def draw_whole(
    game: Game, viewer: Viewer, visible: VisibleBattle, board: object, moment: Mapping[str, str] | None = None
) -> Markup:
    """The picture with its sheets beneath, where no orders are given."""
    sheets = draw(game.board_template, viewer, visible, board, moment)
    if not game.picture_template:
        return sheets
    picture = draw(game.picture_template, viewer, visible, board, moment)
    return macro("battles/figures.html", "zoomable")(picture) + sheets


def draw_picture(game: Game, viewer: Viewer, visible: VisibleBattle, key: str) -> Markup:
    """As the post with that key left the battle."""
    board = game.board_for_page(game.board(visible), None)
    return draw(game.picture_template, viewer, visible, board, moment_query(key, ""))


def moment_query(key: str, side: str) -> dict[str, str]:
    return {"at": key, "side": side} if side else {"at": key}
