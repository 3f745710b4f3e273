"""Gestures for a player who holds several units."""

from collections.abc import Callable
from contextlib import suppress

from battles.engine.controls import FIRE_ALL
from battles.engine.errors import Refusal
from battles.engine.wording import counted
from battles.turns.editor import DraftEditor

DEEDS: dict[str, Callable[[DraftEditor], None]] = {
    FIRE_ALL.key: lambda editor: editor.press(FIRE_ALL.key),
    "repeat": DraftEditor.repeat,
    "suggest": DraftEditor.suggest,
}


def unordered(editor: DraftEditor) -> list[str]:
    """Those with a turn to take, and no orders in the draft. On a clock, any may have one."""
    visible = editor.reader.visible
    able = {seen.seat.unit for seen in visible.my_seats if seen.seat.awaited or seen.seat.power}
    return [unit for unit in editor.fleet if unit in able and unit not in editor.orders.units]


def next_unit(editor: DraftEditor) -> None:
    """The next that wants orders; with none, just the next."""
    place = editor.fleet.index(editor.unit) if editor.fleet else 0
    others = editor.fleet[place + 1 :] + editor.fleet[:place]
    wanting = set(unordered(editor))
    if others:
        editor.switch_unit(min(others, key=lambda unit: unit not in wanting))


def order_the_rest(editor: DraftEditor, key: str) -> None:
    deed, units = DEEDS.get(key), unordered(editor)
    if deed is None or not units:
        raise Refusal("", f"Every {editor.game.unit_noun} of yours has its orders")
    for unit in units:
        with suppress(Refusal):
            editor.switch_unit(unit)
            deed(editor)
    editor.cancel()
    editor.menu = None
    if left := unordered(editor):
        editor.switch_unit(left[0])
        editor.message = f"That leaves {counted(len(left), editor.game.unit_noun)} with no orders."
