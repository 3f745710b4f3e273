"""A tiny game with what power combat lacks: two seats a unit, sealed rounds and hidden units.

It holds the rules service to the parts of the protocol that the games with secrets lean on.
"""

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Event
from battles.engine.forking import require_a_fight
from battles.engine.protocol import Preview, Seat, Standing, Step
from battles.games import Game, OptionsForm, UnitForm
from battles.rulebook.chapters import COMMON

JOBS = ("pilot", "gunner")


class Boat(Struct, frozen=True):
    id: str
    name: str
    side: str
    hidden: bool = False
    depth: int = 0

    @property
    def audience(self):
        return (self.side,) if self.hidden else EVERYONE


class Sea(Struct, frozen=True):
    boats: tuple[Boat, ...]
    round: int = 1
    sealed: dict[str, str] = {}
    over: bool = False
    settled: bool = False


class Ambush:
    id, version, state_type, state_format, units_field, dice = "ambush", 1, Sea, 1, "boat", {"dive": 6}

    def muster(self, setup):
        return self.seats(self.start(setup, None).state)

    def start(self, setup, dice):
        return Step(Sea(tuple(Boat(**boat) for boat in setup["boat"])), [Event("C5", "The hunt begins")])

    def seats(self, sea):
        return [
            Seat(
                key=f"{boat.id}/{job}",
                name=f"{boat.name}/{job}",
                unit=boat.id,
                unit_name=boat.name,
                side=boat.side,
                awaited=not sea.over and f"{boat.id}/{job}" not in sea.sealed,
                audience=boat.audience,
            )
            for boat in sea.boats
            for job in JOBS
        ]

    def standing(self, sea):
        if sea.over:
            return Standing(winner="draw", finished=True, settled=sea.settled)
        return Standing(turn=str(sea.round), label=f"round {sea.round}")

    def preview(self, sea, seats, orders, now, focus=""):
        return Preview()

    def play(self, sea, seats, orders, dice, now):
        if not orders.startswith(("dive", "hold")):
            raise Refusal("C1", "That is not an order", 1)
        sea = replace(sea, sealed=sea.sealed | dict.fromkeys(seats, orders))
        if any(seat.awaited for seat in self.seats(sea)):
            return Step(sea, sealed=True)
        return replace(self.expire(sea, dice, now), sealed=True)

    def expire(self, sea, dice, now):
        boats, events = [], [Event("C5", f"Round {sea.round} resolves")]
        for boat in sea.boats:
            if sea.sealed.get(f"{boat.id}/pilot", "").startswith("dive"):
                boat = replace(boat, depth=boat.depth + dice.roll("dive", boat.id, 6))
                events.append(Event("C5", f"{boat.name} dives to {boat.depth}", audience=boat.audience))
            boats.append(boat)
        return Step(Sea(tuple(boats), sea.round + 1), events)

    def correct(self, sea, facts, dice, now):
        boats = tuple(replace(boat, depth=facts.get(boat.name, boat.depth)) for boat in sea.boats)
        moved = [boat for boat in boats if boat.name in facts]
        return Step(replace(sea, boats=boats), [Event("C9", f"{b.name} is moved", audience=b.audience) for b in moved])

    def end(self, sea, winner):
        return Step(replace(sea, over=True), [Event("C6", "The hunt is over")])

    def settle(self, sea, dice):
        return Step(replace(sea, settled=True), [Event("C6", "All surface")])

    def outcomes(self, sea):
        return []

    def advance(self, sea, now):
        return sea

    def next_change(self, sea, knowledge, now):
        return None

    def next_due(self, sea):
        return None

    def view(self, sea, knowledge):
        return [f"{boat.name} at {boat.depth}" for boat in sea.boats if knowledge.admits(boat.audience)]

    def captain(self, view, seats, now, temper):
        return "dive"

    def fork(self, sea, knowledge):
        boats = tuple(boat for boat in sea.boats if knowledge.admits(boat.audience))
        require_a_fight("draw" if sea.over else "", (boat.side for boat in boats))
        own = {f"{boat.id}/{job}" for boat in boats for job in JOBS if knowledge.admits((boat.side,))}
        return replace(sea, boats=boats, sealed={key: text for key, text in sea.sealed.items() if key in own})


GAME = Game(
    rules=Ambush(),
    title="Ambush",
    about="For the tests.",
    unit_noun="boat",
    rulebook=COMMON,
    options_form=OptionsForm,
    unit_form=UnitForm,
    board=lambda visible: visible.view,
    board_template="ambush.html",
    status_template="ambush.html",
)
