"""A battle, now, as one viewer may know it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Generic

from msgspec.structs import replace as replace_fields

from battles.clock import Clock
from battles.engine import protocol
from battles.engine.controls import Shortcut
from battles.engine.dice import Dice, commitment
from battles.engine.errors import Refusal
from battles.engine.events import Knowledge, Mark
from battles.engine.fleet import FleetOrders, whole_preview
from battles.engine.protocol import Forecast, Offer, Preview, Standing, View
from battles.engine.questions import split_questions
from battles.lib.faults import watching
from battles.models import Battle, Colour, Phase, Post, Seat, Snapshot
from battles.visibility.access import Viewer
from battles.visibility.posts import COMPUTER, last_marks, visible_post
from battles.visibility.times import Times, times_of
from battles.visibility.turnout import Turnout, turnouts


@dataclass(frozen=True, kw_only=True)
class VisibleSeat:
    seat: protocol.Seat
    colour: str
    player: str
    character: str
    mine: bool
    awaited_as: str  # the seat's name for its own side, and only its unit's for anyone else
    about: str  # the unit, in a few words, during the muster
    away_until: date | None = None  # if its player is away

    @property
    def job(self) -> str:
        return self.seat.name.removeprefix(self.seat.unit_name).lstrip("/")


@dataclass(frozen=True, kw_only=True)
class VisibleBattle(Generic[View]):
    phase: str
    paused: bool
    now: int
    standing: Standing
    view: View  # None in the muster, when no board is drawn
    find_marks: Callable[[], Sequence[Mark]]  # a query, which only a board needs
    seats: Sequence[VisibleSeat]
    veiled: Mapping[str, Turnout]  # all that is known of the other sides, in a game with hidden units
    colours: Mapping[str, str]
    times: Times
    commitment: str
    secret: str  # these two only once the battle is archived
    final_hash: str
    retold: bool = False  # as it stood after an earlier post, for that post's report

    @cached_property
    def marks(self) -> Sequence[Mark]:
        return self.find_marks()

    @property
    def awaited(self) -> list[VisibleSeat]:
        return [seen for seen in self.seats if seen.seat.awaited and self.phase == Phase.RUNNING]

    @property
    def my_seats(self) -> list[VisibleSeat]:
        return [seen for seen in self.seats if seen.mine]

    @property
    def my_side(self) -> str:
        return next((seen.seat.side for seen in self.my_seats), "")

    @property
    def commands(self) -> bool:
        """Whether the viewer has a unit to give orders to, now or in their turn."""
        return self.phase == Phase.RUNNING and any(seen.seat.active for seen in self.my_seats)

    @property
    def my_move(self) -> bool:
        return any(seen.mine for seen in self.awaited)

    @property
    def others_awaited(self) -> list[str]:
        seats = dict.fromkeys(seen.awaited_as for seen in self.awaited if not seen.mine)
        return [*seats, *self._veiled_as(Turnout.AWAITED)]

    @property
    def absences(self) -> dict[str, date]:
        """Of the units that are awaited, and not of their seats: which officer is late is no enemy's business."""
        units = {seen.seat.unit for seen in self.awaited}
        return {seen.player: seen.away_until for seen in self.seats if seen.away_until and seen.seat.unit in units}

    @property
    def short_handed(self) -> list[str]:
        """The sides with free seats that the viewer cannot see."""
        return self._veiled_as(Turnout.SHORT)

    @property
    def mustered_unseen(self) -> list[str]:
        return self._veiled_as(Turnout.READY)

    @property
    def vacant(self) -> list[VisibleSeat]:
        return [seen for seen in self.seats if seen.seat.active and not seen.player]

    @property
    def is_contested(self) -> bool:
        """Whether two sides have mustered."""
        return len({seen.seat.side for seen in self.seats}.union(self.short_handed, self.mustered_unseen)) > 1

    @property
    def emptiest_side(self) -> str:
        unseen = [*self.short_handed, *self.mustered_unseen]
        return min(self.sides, key=lambda side: len(side[2]) + (side[0] in unseen))[0]

    @property
    def sides(self) -> list[tuple[str, str, list[VisibleSeat]]]:
        return [
            (side, colour, [seen for seen in self.seats if seen.seat.side == side])
            for side, colour in self.colours.items()
        ]

    def _veiled_as(self, turnout: Turnout) -> list[str]:
        return [side for side, known in self.veiled.items() if known is turnout]


@dataclass(frozen=True)
class Controls:
    units: list[VisibleSeat]  # one seat for each unit that the viewer could post for
    chosen: VisibleSeat
    orders: FleetOrders
    preview: Preview | None
    shortcuts: Sequence[Shortcut] = ()
    focus: str = ""  # as it was asked for, which may be something that is only being looked at
    idlers: Sequence[str] = ()  # the units whose orders leave most of their turn unused

    @property
    def offers(self) -> list[Offer]:
        return [*self.shortcuts, *self.preview.offers] if self.preview else []


class BattleReader:
    """Opens a battle's state once, for all that a page asks about it."""

    def __init__(self, viewer: Viewer, battle: Battle, clock: Clock) -> None:
        self._viewer, self._battle, self._clock = viewer, battle, clock
        self._now = clock.battle_time(battle)
        self.stored_state = stored = battle.load_state()
        with watching(battle.pk):
            self._state = None if stored is None else battle.rules.advance(stored, self._now)
            if stored is None:
                self._seats = [] if battle.imported else battle.rules.muster(battle.setup)
            else:
                self._seats = battle.rules.seats(self._state)
        self._imported = battle.imported or {}
        self._previews: dict[tuple[str, str, str, bool], Preview] = {}

    @cached_property
    def next_change(self) -> int | None:
        state, rules = self._state, self._battle.rules
        return None if state is None else rules.next_change(state, self._viewer.knowledge, self._now)

    @cached_property
    def visible(self) -> VisibleBattle:
        with watching(self._battle.pk):
            return self._visible()

    def _visible(self) -> VisibleBattle:
        battle, rules, state, knowledge = self._battle, self._battle.rules, self._state, self._viewer.knowledge
        ticking = battle.is_running
        archived = battle.phase == Phase.ARCHIVED
        times = times_of(battle, self._clock, self.next_change) if ticking else Times()
        return VisibleBattle(
            phase=battle.phase,
            paused=battle.paused,
            now=self._now,
            standing=Standing() if state is None else rules.standing(state),
            view=None if state is None else rules.view(state, knowledge),
            find_marks=lambda: [] if state is None else last_marks(self._viewer),
            seats=self.seats(),
            veiled=self.veiled(),
            colours=dict(battle.sides),
            times=times,
            commitment=self._imported.get("commitment") or commitment(bytes.fromhex(battle.secret)),
            secret=battle.secret if archived else "",
            final_hash=battle.head if archived else "",
        )

    def visible_after(self, post: Post) -> VisibleBattle | None:
        """The board as a post left it, if it has anything to draw."""
        marks = [mark for event in visible_post(self._viewer, post).events for mark in event.marks]
        snapshot = Snapshot.objects.filter(action_id=post.action_id or 0).first()
        if not marks or snapshot is None:
            return None
        view = self._battle.rules.view(snapshot.load_state(self._battle), self._viewer.knowledge)
        return replace(self.visible, view=view, find_marks=lambda: marks, retold=True)

    def seats(self) -> list[VisibleSeat]:
        battle, viewer = self._battle, self._viewer
        rows = {row.key: row for row in viewer.all_seats}
        mustering = battle.setup[battle.rules.units_field] if self._state is None and self._seats else []
        about = {unit["id"]: battle.game.description_of(unit, battle.setup) for unit in mustering}
        colours, knowledge, names = dict(battle.sides), viewer.knowledge, self._imported.get("players", {})
        # Which of a unit's seats are awaited can give its sealed orders away.
        waiting = {seat.unit for seat in self._seats if seat.awaited and not battle.game.hidden_units}
        seen = []
        for seat in self._seats:
            row = rows.get(seat.key)
            if row is None or not knowledge.admits(seat.audience):
                continue
            is_own = knowledge.admits((seat.side,))
            known = seat if is_own else replace_fields(seat, awaited=seat.active and seat.unit in waiting)
            visible_seat = VisibleSeat(
                seat=known,
                awaited_as=seat.name if is_own else seat.unit_name,
                colour=colours.get(seat.side, Colour.GREY),
                player=holder_of(row, names),
                character=row.character,
                mine=row in viewer.seats,
                about=about.get(seat.unit, ""),
                away_until=row.player.away_until if row.player and row.player.is_away else None,
            )
            seen.append(visible_seat)
        return seen

    def controls(self, unit: str = "", typed: str = "", focus: str = "", next_turn: bool = False) -> Controls | None:
        """The rules' own check of a draft: for the unit asked for, or else one of the viewer's that is awaited."""
        mine = [seen for seen in self.visible.my_seats if seen.seat.active]
        units = list({seen.seat.unit: seen for seen in mine}.values())
        if not self.visible.commands:
            return None
        asked = [seen for seen in units if seen.seat.unit == unit]
        awaited = [seen for seen in mine if seen.seat.awaited]
        chosen = (asked or awaited or units)[0]
        text, questions = split_questions(typed)
        # Standing orders are each unit's own.
        orders = FleetOrders(text, [chosen.seat] if next_turn else self._seats, chosen.seat.side, chosen.seat.unit)
        if not self._commanded(chosen.seat.unit):
            return Controls(units, chosen, orders, None)
        own = self._preview(orders, chosen.seat.unit, focus, next_turn)
        others = {other: self._preview(orders, other) for other in orders.units if other != chosen.seat.unit}
        whispers = [Forecast(line, f"ask gm {text}", "a whisper to the GM") for line, text in questions.items()]
        preview = whole_preview(own, others, orders, whispers)
        idlers = [key for key, part in (others | {chosen.seat.unit: own}).items() if part.lines and part.unused]
        return Controls(units, chosen, orders, preview, self._battle.game.controls.shortcuts(own), focus, idlers)

    def suggestion(self, unit: str, next_turn: bool = False, typed: str = "") -> str:
        """What the computer captain would order, knowing only what that unit's side knows and has drafted."""
        controls = self.controls(unit, typed, next_turn=next_turn)
        seats = self._commanded(controls.chosen.seat.unit) if controls else []
        if controls is None or not seats:
            return ""
        rules, keys = self._battle.rules, [seat.key for seat in seats]
        knowledge = Knowledge(frozenset({seats[0].side}))
        state = self._battle.game.controls.next_turn(self._state, keys) if next_turn else self._state
        if others := [other for other in controls.orders.units if other != seats[0].unit]:
            with suppress(Refusal):
                state = self._as_if_sealed(rules.fork(state, knowledge), controls.orders, others)
        return rules.captain(rules.view(state, knowledge), keys, self._now, self._battle.pk)

    def _as_if_sealed(self, state: Any, orders: FleetOrders, units: Sequence[str]) -> Any:
        rules = self._battle.rules
        for unit in units:
            keys = [seat.key for seat in self._commanded(unit)]
            step = rules.play(state, keys, orders.of(unit), Dice(b"", 0), self._now)
            if step.sealed and rules.standing(step.state) == rules.standing(state):
                state = step.state
        return state

    def _preview(self, orders: FleetOrders, unit: str, focus: str = "", next_turn: bool = False) -> Preview:
        """A gesture for one unit leaves the others' lines as they were, so each is checked once."""
        keys, text = [seat.key for seat in self._commanded(unit)], orders.of(unit)
        if not keys:
            return Preview(refusal=Refusal("C2", f"You hold no seat of {orders.names[unit]}"))
        asked = unit, text, focus, next_turn
        if asked not in self._previews:
            state = self._battle.game.controls.next_turn(self._state, keys) if next_turn else self._state
            self._previews[asked] = self._battle.rules.preview(state, keys, text, self._now, focus)
        return self._previews[asked]

    def fork(self) -> tuple[Any, int]:
        """A playable state with only what the viewer may know, and its time."""
        return self._battle.rules.fork(self._state, self._viewer.knowledge), self._now

    def _commanded(self, unit: str) -> list[protocol.Seat]:
        held = {row.key for row in self._viewer.seats}
        ticking = self._battle.is_running
        return [seat for seat in self._seats if ticking and seat.unit == unit and seat.active and seat.key in held]

    def veiled(self) -> dict[str, Turnout]:
        rows = {row.key: row for row in self._viewer.all_seats}
        sides = turnouts(self._battle, self._seats, rows)
        return {side: turnout for side, turnout in sides.items() if not self._viewer.knowledge.admits((side,))}


def holder_of(row: Seat, imported_names: Mapping[str, str]) -> str:
    if row.player:
        return row.player.username
    return COMPUTER if row.computer else imported_names.get(row.key, "")
