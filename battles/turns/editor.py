"""A draft's orders, as gestures change them. Only lines that pass the rules' own check are ever written."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from battles.engine import limits
from battles.engine.controls import REPEAT, Button, Shortcut
from battles.engine.errors import Refusal
from battles.engine.fleet import FleetOrders
from battles.engine.orders import split_lines
from battles.engine.protocol import Aim, Offer, Preview
from battles.engine.questions import split_questions
from battles.engine.wording import counted, plural
from battles.games import Game
from battles.turns import menus
from battles.turns.menus import Menu, MenuItem
from battles.turns.questions import END_TURN, caution_for, seal
from battles.turns.selection import Selection
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader, Controls
from battles.visibility.post_queries import last_orders

COUNTED = re.compile(r"(.*?)(?: x([0-9]{1,4}))?")
MOST_SIFTED = 20  # refused lines that are dropped one by one, before all that follow go too
MOST_BUTTONS = 4


class DraftEditor:
    """A gesture that cannot be followed raises a Refusal, and changes no order."""

    def __init__(self, viewer: Viewer, game: Game, reader: BattleReader, selection: Selection) -> None:
        self.viewer, self.game, self.reader, self.selection = viewer, game, reader, selection
        self.controls = self._check(selection.orders, selection.focus)
        self.menu: Menu | None = None
        self.message = ""

    @property
    def preview(self) -> Preview:
        return (self.controls and self.controls.preview) or Preview()

    @property
    def offers(self) -> list[Offer]:
        """A side's deployment can lead straight to its turn, which a second tap on Done must not end too."""
        offers = self.controls.offers if self.controls else []
        if self.lines[-1:] == [END_TURN]:
            return [offer for offer in offers if offer.order != END_TURN]
        return offers

    @property
    def lines(self) -> list[str]:
        orders = self.selection.orders.rstrip()
        return split_lines(orders) if orders else []

    @property
    def unit(self) -> str:
        return self.controls.chosen.seat.unit if self.controls else ""

    @property
    def orders(self) -> FleetOrders:
        return self.controls.orders if self.controls else FleetOrders(self.selection.orders, (), "", "")

    @property
    def fleet(self) -> list[str]:
        """The player's units that this post could speak for."""
        units = self.controls.units if self.controls else []
        return [seen.seat.unit for seen in units if seen.seat.unit in self.orders.names]

    @property
    def has_own_orders(self) -> bool:
        """For the unit that is being ordered."""
        return self.unit in self.orders.units

    @property
    def armed(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.key == self.selection.armed and offer.aims), None)

    @property
    def buttons(self) -> Sequence[Button]:
        if self.game.controls.buttons:
            return self.game.controls.buttons(self.preview)
        own = [Button(offer.key, offer.label, offer.kind) for offer in self._first_offers[:MOST_BUTTONS]]
        return [*own, REPEAT]

    def offers_of(self, button: str) -> list[Offer]:
        return [offer for offer in self.offers if button in (offer.button, offer.key)]

    def press(self, button: str) -> None:
        """A button under the board does the likeliest thing at once."""
        offers = self.offers_of(button)
        if button == REPEAT.key:
            self.repeat()
        elif not offers:
            raise self._not_on_offer()
        elif offers[0].repeats:
            self.give(offers[0].key)
        elif len(offers) > 1:
            self.menu = Menu("Choose an order", [menus.offer_item(offer) for offer in offers])
        elif aim := self._likeliest_aim(offers[0]):
            self.give(offers[0].key, aim.value)
        else:
            self.pick(offers[0].key)

    def pick(self, key: str) -> None:
        """Give an offer, or ask what it needs first."""
        offer = self._offer(key)
        if offer.aims and offer.aims[0].place:
            self.selection = replace(self.selection, armed=key, left_out=())
        elif offer.aims:
            self.menu = menus.aims_menu(offer)
        elif len(offer.amounts or ()) > 1:
            self.menu = Menu(offer.label, amount_of=offer)
        else:
            self.give(key)

    def give(self, key: str, value: str = "") -> None:
        offer = self._offer(key)
        if offer.aims and value not in (aim.value for aim in offer.aims):
            raise self._not_on_offer()
        if self.preview.refusal:
            raise Refusal("", "One of your orders is refused. Remove it, or mend it, before you add another")
        if isinstance(offer, Shortcut):
            self._follow(offer, value)
        else:
            self._write(_with_line(self._open_for_more(self.lines), offer.line(value or None), offer.repeats))
        self.choose(self.game.controls.next_focus(self.preview), keeps_armed=True)
        self.selection = replace(self.selection, focus=self.preview.focus)
        if self.armed is None or self.selection.left_out:
            self.cancel()

    def tap(self, places: Sequence[str]) -> None:
        """On the board. The places are what was tapped, and then all that it is a part of."""
        if unit := self._other_unit_at(places):
            self.switch_unit(unit)
            return
        pieces = [key for key, place in self.preview.places.items() if place in places and key != self.preview.focus]
        if pieces and self.game.controls.chooses_targets:
            self.choose(pieces.pop(), keeps_armed=True)
        if self.armed and (aims := _aims_at(self.armed, places)) and len(aims) == 1:
            self.give(self.armed.key, aims[0].value)
            return
        self.cancel()
        aimed = [(offer, aim) for offer in self.offers for aim in _aims_at(offer, places)]
        direct = [(offer, aim) for offer, aim in aimed if offer.direct]
        picked = [offer for offer in self.offers if not set(offer.places).isdisjoint(places)]
        is_on_target = self.game.controls.chooses_targets and self.preview.places.get(self.preview.focus) in places
        if len(direct) == 1 and not (pieces or picked or is_on_target):
            self.give(direct[0][0].key, direct[0][1].value)
        elif len(pieces) == 1 and not direct:
            self.choose(pieces[0])
        elif len(picked) == 1 and picked[0].aims and not aimed:
            self.pick(picked[0].key)
        else:
            names = dict(self.preview.choices)
            items = [MenuItem(gesture="choose", key=key, label=f"Choose {names[key]}", icon="flag") for key in pieces]
            items += [menus.aim_item(offer, aim) for offer, aim in sorted(aimed, key=lambda pair: not pair[0].direct)]
            items += [menus.offer_item(offer) for offer in picked]
            self.menu = Menu("", items) if items else None

    def choose(self, focus: str, keeps_armed: bool = False) -> None:
        if focus != self.preview.focus:
            self.controls = self._check(self.selection.orders, focus)
        self.selection = replace(self.selection, focus=focus)
        if not keeps_armed:
            self.cancel()

    def switch_unit(self, unit: str) -> None:
        """The orders so far stay their own unit's, under its name (C17). An ally keeps the same target."""
        orders, focus = self.orders, ""
        if unit == self.unit:
            return
        if unit in orders.names:
            focus = self.preview.focus if self.game.controls.chooses_targets else ""
        elif orders.units:
            raise Refusal("C17", "A post speaks for one side. Post these orders, or clear them, before you go on")
        lines = self._headed() if orders.units else self.lines
        self.selection = replace(self.selection, unit=unit, orders="\n".join(lines), focus=focus, armed="", left_out=())
        self.controls = self._check(self.selection.orders, focus)

    def toggle(self, member: str) -> None:
        left_out = set(self.selection.left_out) ^ {member}
        self.selection = replace(self.selection, left_out=tuple(sorted(left_out)))

    def cancel(self) -> None:
        self.selection = replace(self.selection, armed="", left_out=())

    def remove(self, number: str, line: str) -> None:
        """A second tap on one card must not take the card that has moved up."""
        numbered = {str(place): text for place, text in enumerate(self.lines, 1)}
        if numbered.get(number) == line:
            del numbered[number]
            self._take(self._headed([int(number)]) if self.orders.has_headings else list(numbered.values()))

    def clear(self) -> None:
        self._take([])

    def show_all(self) -> None:
        self.cancel()
        self.menu = menus.full_menu(self._first_offers, self.offers, has_fleet=len(self.fleet) > 1)

    def repeat(self) -> None:
        seats = [seen.seat for seen in self.reader.visible.seats]
        text, signer = last_orders(self.viewer, [seat.key for seat in seats if seat.unit == self.unit])
        first = next((seat for seat in seats if seat.key == signer), None)
        own = FleetOrders(text, seats, first.side, first.unit).of(self.unit) if first else ""
        lines = [line for line in split_lines(own) if line.strip() and not caution_for(self.game, line)]
        if not lines:
            raise Refusal("", "You have no earlier turn to repeat")
        self._replace_own(lines)

    def suggest(self) -> None:
        suggestion = self.reader.suggestion(self.unit, self.selection.standing, self.selection.orders)
        if not suggestion:
            raise Refusal("C15", "The computer captain has no orders to suggest just now")
        self._replace_own(split_lines(suggestion))
        seals = [self._seal_of(unit) for unit in self.orders.units if unit == self.unit or self.is_suggested(unit)]
        self.selection = replace(self.selection, suggested=tuple(seals))

    def is_suggested(self, unit: str) -> bool:
        """Its orders are still just as the computer wrote them."""
        return self._seal_of(unit) in self.selection.suggested

    def reopen(self) -> None:
        """Sealed orders come back into the draft, to be changed."""
        self._take([*self._open_for_more(self._others_lines()), *split_lines(self.preview.replaces)])

    @property
    def _first_offers(self) -> list[Offer]:
        """Before any order is drafted."""
        controls = self._check("", self.preview.focus) if self.lines else self.controls
        return controls.offers if controls else []

    def _seal_of(self, unit: str) -> str:
        return seal(f"{unit} {self.orders.of(unit)}")

    def _headed(self, leaving_out: Collection[int] = ()) -> list[str]:
        """Questions for the GM are no unit's, and go last."""
        typed, questions = self.lines, split_questions(self.selection.orders)[1]
        asked = [typed[number - 1] for number in questions if number not in leaving_out]
        return [*self.orders.without(leaving_out), *asked]

    def _others_lines(self) -> list[str]:
        if not self.orders.has_headings:
            return []
        return self._headed([number for number, line in enumerate(self.orders.lines, 1) if line.unit == self.unit])

    def _open_for_more(self, lines: list[str]) -> list[str]:
        """With a heading at the end, if the next line would otherwise be another unit's."""
        if self.controls is None:
            return lines
        if self.orders.again("\n".join(lines)).lines[-1].unit == self.unit:
            return lines
        return [*lines, self.orders.heading(self.unit)]

    def _check(self, orders: str, focus: str) -> Controls | None:
        return self.reader.controls(self.selection.unit, orders, focus, self.selection.standing)

    def _offer(self, key: str) -> Offer:
        for offer in self.offers:
            if offer.key == key:
                return offer
        raise self._not_on_offer()

    def _not_on_offer(self) -> Refusal:
        if self.offers:
            return Refusal("", "That is used up, or cannot be ordered just now")
        return Refusal("", "No more orders can be given just now")

    def _other_unit_at(self, places: Sequence[str]) -> str:
        """Of the player's own. Once orders are drafted, one on another side is only a target."""
        if self.controls is None or self.armed or self.selection.standing:
            return ""
        units = {seen.seat.unit for seen in self.controls.units} - {self.unit}
        if self.orders.units:
            units &= self.orders.names.keys()
        return next((unit for unit in units if self.game.controls.place_of(unit) in places), "")

    def _likeliest_aim(self, offer: Offer) -> Aim | None:
        target = self.preview.places.get(self.preview.focus) if self.game.controls.chooses_targets else None
        aims = _aims_at(offer, [target] if target else []) or offer.aims
        return aims[0] if len(aims) == 1 and aims[0].place else None

    def _follow(self, shortcut: Shortcut, value: str) -> None:
        lines = self.lines
        if shortcut.members:
            members = [line for key, line in shortcut.members.items() if key not in self.selection.left_out]
            shortcut = replace_fields(shortcut, order="\n".join(members))
        text = shortcut.write(value) if shortcut.write else shortcut.line(value or None)
        if not text:
            raise Refusal("", "Every one is left out. Tap a name to bring it back")
        if shortcut.replaces:
            lines[shortcut.replaces - 1] = text
            self._write(lines)
        else:
            self._write_what_is_legal(self._open_for_more(lines), split_lines(text))

    def _replace_own(self, lines: list[str]) -> None:
        had_orders = self.has_own_orders
        if dropped := self._write_what_is_legal(self._open_for_more(self._others_lines()), lines):
            self.message = f"{counted(dropped, 'order')} {plural(dropped, 'is', 'are')} no longer legal, and left out."
        elif had_orders:
            self.message = "These take the place of your orders. Undo brings yours back."
        self.cancel()

    def _write_what_is_legal(self, kept: list[str], wanted: list[str]) -> int:
        """Returns how many are left out."""
        lines = [*kept, *wanted][: limits.ORDER_LINES]
        first: Refusal | None = None
        for attempt in range(limits.ORDER_LINES):
            if len(lines) <= len(kept):
                break
            try:
                self._write(lines)
            except Refusal as refusal:
                first = first or refusal
                # A line may be refused for what a later one does.
                place = refusal.line - 1 if refusal.line and refusal.line > len(kept) else len(lines) - 1
                end = place + 1 if attempt < MOST_SIFTED else None
                del lines[place:end]
            else:
                return len(kept) + len(wanted) - len(lines)
        raise Refusal(first.rule, first.reason) if first else self._not_on_offer()

    def _write(self, lines: list[str]) -> None:
        orders = "\n".join(lines)
        controls = self._check(orders, self.preview.focus)
        if controls and controls.preview and controls.preview.refusal:
            raise controls.preview.refusal
        self.controls = controls
        self.selection = replace(self.selection, orders=orders)

    def _take(self, lines: list[str]) -> None:
        """As they are: a line that is refused is shown so."""
        self.selection = replace(self.selection, orders="\n".join(lines), armed="", left_out=())
        self.controls = self._check(self.selection.orders, self.selection.focus)


def _aims_at(offer: Offer, places: Sequence[str]) -> list[Aim]:
    return [aim for aim in offer.aims if aim.place and aim.place in places]


def _with_line(lines: list[str], line: str, repeats: bool) -> list[str]:
    """The same shot again raises the count of the last line."""
    last = COUNTED.fullmatch(lines[-1]) if repeats and lines else None
    if last and last[1] == line:
        return [*lines[:-1], f"{line} x{int(last[2] or 1) + 1}"]
    return [*lines, *split_lines(line)]
