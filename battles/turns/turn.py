"""What a page shows of a turn: the board as the draft would leave it, the buttons and the cards."""

from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import urlencode

from battles.engine.controls import REPEAT, Shortcut
from battles.engine.protocol import Aim, Offer, Preview
from battles.lib.urls import url
from battles.models import Battle
from battles.turns.cards import Card, cards_for
from battles.turns.editor import DraftEditor
from battles.turns.hints import PlacedHint, hint_for
from battles.turns.menus import Menu
from battles.turns.questions import questions_about, seal
from battles.visibility.battles import Controls
from battles.web import boards

MOST_LISTED_AIMS = 80  # more are reached on the map, which takes the arrow keys


@dataclass(frozen=True)
class RowButton:
    key: str
    label: str
    icon: str
    is_offered: bool
    is_armed: bool


@dataclass(frozen=True)
class UnitChoice:
    unit: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Chip:
    """A target, or one of the player's own pieces."""

    gesture: str
    key: str
    name: str
    icon: str
    colour: str
    is_pressed: bool
    is_finished: bool = False
    is_ally: bool = False


@dataclass(frozen=True, kw_only=True)
class Turn:
    picture_html: str
    sheets_html: str
    controls: Controls | None
    preview: Preview
    prompt: str
    buttons: list[RowButton]
    units: list[UnitChoice]
    has_fleet: bool
    unit_name: str  # of the one being ordered, if the player has several
    still_awaited: int  # of the player's units
    chips: list[Chip]
    chips_label: str
    cards: list[Card]
    armed: Offer | None
    lists_aims: bool
    menu: Menu | None
    message: str
    hint: PlacedHint | None
    standing_url: str
    speaker_id: int | None  # the character who last spoke for the seat
    state: dict[str, Any]  # for static/js/gestures.js


def turn_for(editor: DraftEditor, battle: Battle, board: object) -> Turn:
    """`board` is the game's, with no draft on it. A muster has none."""
    game, viewer, visible, controls = editor.game, editor.viewer, editor.reader.visible, editor.controls
    picture_html = sheets_html = ""
    if board is not None:
        drafted = game.board_for_page(board, controls)
        picture_html = boards.draw(game.picture_template or game.board_template, viewer, visible, drafted)
        if game.picture_template:
            sheets_html = boards.draw(game.board_template, viewer, visible, drafted)
    cards = cards_for(game, editor.lines, editor.preview, editor.orders)
    hint = hint_for(editor, battle) if controls else None
    prompt = game.controls.prompt_for(editor.preview) or game.controls.prompt
    armed = editor.armed
    return Turn(
        picture_html=picture_html,
        sheets_html=sheets_html,
        controls=controls,
        preview=editor.preview,
        prompt=prompt if visible.my_move or _can_do_much(editor) else "",
        buttons=_buttons(editor) if controls else [],
        units=_units(editor, cards),
        has_fleet=len(editor.fleet) > 1,
        unit_name=controls.chosen.seat.unit_name if controls and len(controls.units) > 1 else "",
        still_awaited=len({seen.seat.unit for seen in visible.awaited if seen.mine}),
        chips=_chips(editor),
        chips_label="Target" if game.controls.chooses_targets else "Give orders to",
        cards=cards,
        armed=armed,
        lists_aims=armed is not None and len(armed.aims) <= MOST_LISTED_AIMS,
        menu=editor.menu,
        message=editor.message,
        hint=hint,
        standing_url=_standing_url(editor),
        speaker_id=_speaker_id(editor),
        state=_state(editor, cards),
    )


def _speaker_id(editor: DraftEditor) -> int | None:
    key = editor.controls.chosen.seat.key if editor.controls else None
    return next((row.speaker_id for row in editor.viewer.seats if key in (None, row.key)), None)


def _standing_url(editor: DraftEditor) -> str:
    if editor.controls is None or editor.selection.standing or editor.viewer.thread.campaign.practice_of_id:
        return ""
    return f"{url('standing-orders', editor.viewer.thread.pk)}?{urlencode({'seat': editor.controls.chosen.seat.key})}"


def _can_do_much(editor: DraftEditor) -> bool:
    """More than the last resorts, which are open out of turn."""
    return any(offer.button for offer in editor.offers)


def _buttons(editor: DraftEditor) -> list[RowButton]:
    row = []
    for key, label, icon in editor.buttons:
        offers = editor.offers_of(key)
        is_offered = bool(offers)
        if key == REPEAT.key:
            is_offered = editor.reader.visible.my_move or _can_do_much(editor) or bool(editor.lines)
        name = label or (offers[0].label if offers else key.capitalize())
        row.append(RowButton(key, name, icon, is_offered, editor.armed in offers))
    return row


def _units(editor: DraftEditor, cards: list[Card]) -> list[UnitChoice]:
    if editor.controls is None:
        return []
    awaited = {seen.seat.unit for seen in editor.reader.visible.my_seats if seen.seat.awaited}
    marks = dict.fromkeys(awaited, " (to move)") | dict.fromkeys(editor.orders.units, " ✓")
    for card in cards:
        if card.look in ("refused", "unread"):
            marks[editor.orders.lines[card.line - 1].unit] = " (refused)"
    seats = [seen.seat for seen in editor.controls.units]
    return [UnitChoice(seat.unit, seat.unit_name + marks.get(seat.unit, "")) for seat in seats]


def _chips(editor: DraftEditor) -> list[Chip]:
    preview, armed = editor.preview, editor.armed
    if editor.controls is None or (len(preview.choices) < 2 and editor.game.controls.chooses_targets):
        return []
    own = editor.controls.chosen
    seats = {seen.seat.unit: seen for seen in editor.reader.visible.seats if seen.seat.active}
    members = armed.members if isinstance(armed, Shortcut) else {}
    chips = []
    for key, name in preview.choices:
        seen = seats.get(key) if editor.game.controls.chooses_targets else own
        is_member = key in members and key not in editor.selection.left_out
        is_ally = seen is not None and seen is not own and seen.seat.side == own.seat.side
        chip = Chip(
            gesture="toggle" if key in members else "choose",
            key=key,
            name=name,
            colour=seen.colour if seen else "grey",
            is_pressed=is_member if members else key == preview.focus,
            is_finished=key in preview.finished,
            is_ally=is_ally,
            icon="flag" if is_ally or seen is own else "target",
        )
        chips.append(chip)
    return chips


def _state(editor: DraftEditor, cards: list[Card]) -> dict[str, Any]:
    preview, armed, selection = editor.preview, editor.armed, editor.selection
    pointable = [armed] if armed else [offer for offer in editor.offers if offer.direct]
    aims = [(offer, aim) for offer in pointable for aim in offer.aims]
    unit = editor.unit
    return {
        "selection": asdict(selection) | {"unit": unit, "armed": armed.key if armed else ""},
        "speaker": _speaker_id(editor),
        "hasUnits": editor.controls is not None and len(editor.controls.units) > 1,
        "commanded": editor.game.controls.place_of(unit) if len(editor.fleet) > 1 else "",
        "answered": "" if _has_questions(editor) else seal(selection.orders),
        "target" if editor.game.controls.chooses_targets else "chosen": preview.places.get(preview.focus, ""),
        "ready": [place for offer in editor.offers if offer.aims for place in offer.places],
        "armed": list(armed.places) if armed else [],
        "odds": {aim.place: aim.odds for _, aim in aims if armed and len(aims) <= MOST_LISTED_AIMS},
        "notes": {aim.place: f"{offer.label}: {aim.note or offer.note}" for offer, aim in aims if _says(offer, aim)},
        "sealed": _sealed_arrows(editor),
        "arrows": [[card.source, card.target, number] for number, card in enumerate(cards, 1) if card.target],
    }


def _has_questions(editor: DraftEditor) -> bool:
    """What the computer leaves unused, it leaves on purpose."""
    questions = questions_about(editor.game, editor.preview)
    idlers = editor.controls.idlers if editor.controls else ()
    if idlers and all(map(editor.is_suggested, idlers)):
        questions = replace(questions, unused="")
    return bool(questions)


def _sealed_arrows(editor: DraftEditor) -> list[tuple[str, str]]:
    """Of the viewer's own side, but for the units whose orders the draft would replace."""
    scheme, view = editor.game.controls, editor.reader.visible.view
    if view is None or editor.selection.standing:
        return []
    replaced = {scheme.place_of(unit) for unit in editor.orders.units}
    return [arrow for arrow in dict.fromkeys(scheme.sealed_arrows(view)) if arrow[0] not in replaced]


def _says(offer: Offer, aim: Aim) -> bool:
    return bool(aim.note or (offer.note and offer.direct))
