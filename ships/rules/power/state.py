"""A power battle at one moment. The rules change only a private copy, so a state once returned never changes."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.orders import Order
from ships.boarding import parties
from ships.boarding.barracks import Barracks, percent
from ships.rules.power.armoury import STOCK_ARMOURY, Armoury
from ships.rules.power.figures import ENGINES, SYSTEMS, Borg, Figures, Options


class Status(StrEnum):
    ENGAGED = "engaged"
    RETREATING = "retreating"
    WARP = "warp"
    ESCAPED = "escaped"
    TAKEN = "taken"
    DERELICT = "derelict"
    SURRENDERED = "surrendered"
    DESTROYED = "destroyed"
    AWAY = "away"  # in a linked battle


FIGHTING = (Status.ENGAGED, Status.RETREATING, Status.WARP)
PACING_RULES = {"clock": "P17", "rounds": "P18", "sealed": "P23"}
ADRIFT = (Status.TAKEN, Status.DERELICT, Status.SURRENDERED)


class Deed(Struct, frozen=True, array_like=True):
    """Something that is limited by the turn, and the moment at which it was done."""

    what: str
    moment: int
    amount: int


class Command(Struct, frozen=True, array_like=True):
    """One crew's time in charge of a ship. Each has a seat of its own."""

    side: str
    sent_by: str = ""


class Ship(Struct, kw_only=True):
    id: str
    name: str
    class_name: str
    outline: str
    art: str = ""  # the address of its class's picture
    figures: Figures
    commands: tuple[Command, ...]
    status: Status
    borg: Borg | None

    power: int
    battery: int
    shields: int
    raised: bool = False
    hull: int
    systems: dict[str, int]

    crew: int
    lowest_hull: int
    counted_crew: int  # P11's count runs from these two
    counted_hull: int
    entered_with: tuple[int, int] | None = None  # a scarred ship's hull and crew
    lost_to_hull: int = 0
    guards: int = 0
    prisoners: dict[str, int] = {}  # by their side
    barracks: Barracks = Barracks()

    captor: str = ""  # the side that holds it while it is taken
    towed_by: str = ""
    docked_by: tuple[str, ...] = ()
    welcomes: tuple[str, ...] = ()
    pursuing: str = ""
    since: int = 0  # the moment at which it began its retreat or went to warp

    deeds: tuple[Deed, ...] = ()
    spent_at: int = 0  # P17's clock runs from here
    steps: int = 0  # of that clock, already paid
    posted: bool = False  # in this round (P18)

    @property
    def side(self) -> str:
        return self.commands[-1].side

    @property
    def holder(self) -> str:
        return self.captor or self.side

    @property
    def seat(self) -> str:
        return seat_key(self.id, len(self.commands))

    @property
    def is_prize(self) -> bool:
        """Whether it is run by others than the crew that it entered with."""
        return len(self.commands) > 1

    @property
    def at_start(self) -> tuple[int, int]:
        """P12's starting hull and crew."""
        return self.entered_with or (self.figures.hull, self.figures.crew)

    @property
    def fighting(self) -> bool:
        return self.status in FIGHTING

    @property
    def away(self) -> bool:
        return self.status is Status.AWAY

    @property
    def systems_left(self) -> int:
        return percent(sum(self.systems.values()), len(SYSTEMS) * self.figures.system_hp)

    @property
    def complement(self) -> int:
        return self.crew

    @property
    def moving(self) -> bool:
        return self.status is Status.RETREATING or self.fleeing_at_warp

    @property
    def fleeing_at_warp(self) -> bool:
        return self.status is Status.WARP and not self.pursuing

    @property
    def skeleton_crew(self) -> bool:
        """P10."""
        return self.crew <= self.figures.min_crew

    @property
    def disabled(self) -> bool:
        """P15."""
        return not self.works(ENGINES) and not self.raised

    @property
    def prisoner_count(self) -> int:
        return sum(self.prisoners.values())

    def works(self, system: str) -> bool:
        return self.systems[system] > 0

    def recount(self, crew: int) -> None:
        """People were sent or received, so the casualty count starts afresh (P11)."""
        self.crew = self.counted_crew = crew
        self.counted_hull = self.lowest_hull

    def copy(self) -> "Ship":
        return replace(self, systems=self.systems.copy(), prisoners=self.prisoners.copy())


def seat_key(ship_id: str, command: int) -> str:
    return f"{ship_id}/{command}"


class PowerState(Struct, kw_only=True):
    options: Options
    armoury: Armoury = STOCK_ARMOURY
    ships: dict[str, Ship]
    round: int = 1
    turn: int = 1  # runs with the round, but no correction can turn it back
    progress: bool = False  # in this round (C8)
    quiet_rounds: int = 0
    draw_offers: tuple[str, ...] = ()
    winner: str = ""
    finished: bool = False
    settled: bool = False
    sealed: dict[str, tuple[Order, ...]] = {}  # by seat, so that a ship's new masters never have the old ones' (P23)

    @property
    def by_rounds(self) -> bool:
        return self.options.pacing != "clock"

    @property
    def seals(self) -> bool:
        """Once only prizes are left to deal with, posts take effect at once (P23)."""
        return self.options.pacing == "sealed" and not self.winner

    @property
    def pacing_rule(self) -> str:
        return PACING_RULES[self.options.pacing]

    @property
    def shots_a_post(self) -> int | None:
        """A sealed round is one report, so its ships share the limit (C10)."""
        limit = self.options.shot_limit
        return max(1, limit // len(self.ships)) if limit and self.options.pacing == "sealed" else limit

    @property
    def step_seconds(self) -> int:
        return 60 * self.options.step_minutes

    @property
    def turn_length(self) -> int:
        """In moments: a moment is a round under P18, and a second under P17."""
        return 1 if self.by_rounds else self.step_seconds

    @property
    def stands_still(self) -> bool:
        return parties.stands_still(self.ships)

    def moment(self, now: int) -> int:
        return self.turn if self.by_rounds else now

    def has_had_turn(self, ship: Ship) -> bool:
        """In open rounds. Sealed orders can be replaced."""
        return self.options.pacing == "rounds" and ship.posted

    def has_posted(self, ship: Ship) -> bool:
        return ship.seat in self.sealed or self.has_had_turn(ship)

    def named(self, name: str) -> Ship:
        return next(ship for ship in self.ships.values() if ship.name == name)

    def sides_in_fight(self) -> set[str]:
        return parties.sides_in_fight(self.ships)

    def pursuers(self, quarry: Ship) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.pursuing == quarry.id]

    def within_reach(self, ship: Ship) -> bool:
        """Warp is out of everyone's reach (P16), and a ship under tow goes where its tower goes (P21)."""
        tower = self.ships[ship.towed_by] if ship.towed_by and not ship.fighting else ship
        return tower.status not in (Status.WARP, Status.ESCAPED, Status.AWAY, Status.DESTROYED)

    def copy(self) -> "PowerState":
        return replace(self, ships={key: ship.copy() for key, ship in self.ships.items()}, sealed=self.sealed.copy())
