"""Each gesture on the board or its controls, answered with the turn as it then stands."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from battles import clock
from battles.engine.errors import Refusal
from battles.turns import whole_fleet
from battles.turns.editor import DraftEditor
from battles.turns.selection import Selection
from battles.turns.turn import turn_for
from battles.visibility.access import viewer_of
from battles.visibility.battles import BattleReader
from battles.web.once import once_exempt

GESTURES: dict[str, Callable[[DraftEditor, str, str], None]] = {
    "press": lambda editor, key, _: editor.press(key),
    "pick": lambda editor, key, _: editor.pick(key),
    "give": DraftEditor.give,
    "tap": lambda editor, places, _: editor.tap(places.split("\n")),
    "choose": lambda editor, key, _: editor.choose(key),
    "toggle": lambda editor, key, _: editor.toggle(key),
    "unit": lambda editor, key, _: editor.switch_unit(key),
    "next-unit": lambda editor, *_: whole_fleet.next_unit(editor),
    "fleet": lambda editor, key, _: whole_fleet.order_the_rest(editor, key),
    "remove": DraftEditor.remove,
    "cancel": lambda editor, *_: editor.cancel(),
    "clear": lambda editor, *_: editor.clear(),
    "more": lambda editor, *_: editor.show_all(),
    "repeat": lambda editor, *_: editor.repeat(),
    "suggest": lambda editor, *_: editor.suggest(),
    "reopen": lambda editor, *_: editor.reopen(),
}


@once_exempt
@require_POST
def check_orders(request: HttpRequest, thread_id: int) -> HttpResponse:
    """With no gesture, it checks the draft as it is."""
    if not request.user.is_authenticated:
        return HttpResponse(status=401)
    viewer = viewer_of(request.user.pk, thread_id)
    battle = viewer.battle
    if battle is None or battle.set_aside:
        return HttpResponse(status=204)
    reader = BattleReader(viewer, battle, clock.read())
    editor = DraftEditor(viewer, battle.game, reader, _selection(request.POST))
    refusal = None
    if gesture := GESTURES.get(request.POST.get("gesture", "")):
        try:
            gesture(editor, request.POST.get("key", ""), request.POST.get("value", ""))
        except Refusal as refused:
            refusal = refused
    board = None if reader.visible.view is None else battle.game.board(reader.visible)
    context = {"viewer": viewer, "turn": turn_for(editor, battle, board), "refusal": refusal}
    return render(request, "battles/turn/checked.html", context)


def _selection(sent: QueryDict) -> Selection:
    return Selection(
        orders=sent.get("orders", ""),
        unit=sent.get("unit", ""),
        focus=sent.get("focus", ""),
        armed=sent.get("armed", ""),
        left_out=tuple(sent.getlist("left_out")),
        suggested=tuple(sent.getlist("suggested")),
        standing="standing" in sent,
    )
