"""One HTML file that replays a battle offline."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape

from django.template.loader import get_template
from django.utils.safestring import SafeString

from battles.exports import inlining, portable
from battles.exports.options import Options
from battles.lib.macros import macro
from battles.visibility.battles import VisibleBattle
from battles.visibility.export import BattleExport
from battles.visibility.posts import VisiblePost
from battles.web import boards
from battles.web.assets import static_text

BOARD_CHARACTERS = 4_000_000  # for all of a file's boards
HEAD_START = 0.2
POSTS_HERE = "<!-- posts -->"
SPRITES_HERE = "<!-- sprites -->"


class Boards:
    """A board for each report, until they would outgrow the file: then as many as fit, spread over the battle."""

    def __init__(self, export: BattleExport) -> None:
        self.sprites = inlining.Sprites()
        self._export, self._length = export, max(1, export.length())
        self._spent = 0

    def drawn(self, visible: VisibleBattle) -> SafeString:
        game = self._export.battle.game
        html = boards.draw_whole(game, self._export.viewer, visible, game.board(visible))
        return SafeString(self.sprites.inlined(str(html)))

    def after(self, entry: VisiblePost, place: int) -> str:
        if not (entry.is_move or entry.kind in ("rewind", "leave", "back", "end", "aftermath")):
            return ""
        if self._spent > BOARD_CHARACTERS * (HEAD_START + (1 - HEAD_START) * place / self._length):
            return "<i data-skipped hidden></i>"
        visible = self._export.visible_after(entry)
        if visible is None:
            return ""
        board = self.drawn(visible)
        self._spent += len(board)
        return f'<template data-label="{escape(visible.standing.label)}">{board}</template>'


def pieces(export: BattleExport, options: Options) -> Iterator[str]:
    export_boards, visible = Boards(export), export.visible
    styles, script = inlining.styles(), static_text("js/offline.js")
    context = {
        "thread": export.viewer.thread,
        "game": export.battle.game,
        "visible": visible,
        "result": portable.result(export.viewer),
        "last_board": "" if visible.view is None else export_boards.drawn(export.last_visible()),
        "styles": SafeString(styles),
        "script": SafeString(script),
        "allowed": {"styles": inlining.allowed(styles), "script": inlining.allowed(script)},
    }
    top, _, bottom = get_template("battles/exports/offline.html").render(context).partition(POSTS_HERE)
    yield top
    post_article = macro("battles/post/article.html", "post_article")
    for place, entry in enumerate(portable.story(export.entries(), options)):
        board = SafeString(export_boards.after(entry, place))
        yield str(post_article(export.viewer, _portable(entry), offline=True, board=board))
    yield bottom.replace(SPRITES_HERE, export_boards.sprites.definitions())


def _portable(entry: VisiblePost) -> VisiblePost:
    if entry.words is None:
        return entry
    return replace(entry, words=replace(entry.words, html=portable.html(entry.words.html)))
