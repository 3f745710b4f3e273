"""A boarded ship comes back (B5, B6). The deck battle says who won and who died, and the rest follows here."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from msgspec.structs import replace

from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event, Weight
from battles.engine.names import fold
from battles.engine.protocol import Fact
from battles.engine.shapes import Figure, shaped
from ships.boarding.barracks import BoardingOptions, Party, Squads, Vessel, heads, in_words, merged, quarter, troops_of
from ships.boarding.parties import Fleet, armed_crew

RESULT, BOARDERS_LOST, DEFENDERS_LOST, CREW_LOST = "boarding", "boarders_lost", "defenders_lost", "crew_lost"


class Result(StrEnum):
    TAKEN = "taken"
    BEATEN = "beaten"  # the boarders are dead or have surrendered
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Verdict:
    """What is left for the ship's own game to do."""

    captor: str
    crew_lost: int
    events: list[Event]
    other_facts: dict[str, Fact]


class _Report:
    """The facts that a ship comes back with. Each is taken out as it is read."""

    def __init__(self, ship: Vessel, facts: Mapping[str, Fact]) -> None:
        self.ship, self.unread = ship, dict(facts)

    def result(self) -> Result:
        value = self._take(RESULT, Result.WITHDRAWN.value)
        return shaped(fold(value) if isinstance(value, str) else value, Result, f"{self.ship.name}.{RESULT}")

    def dead(self, fact: str, most: int) -> int:
        name = f"{self.ship.name}.{fact}"
        if (number := shaped(self._take(fact, 0), Figure, name)) > most:
            raise Refusal("B5", f"{name} can be {most:,} at most")
        return int(number)

    def losses(self, fact: str, squads: Squads) -> Squads:
        lost = (replace(squad, count=self.dead(f"{fact}.{squad.type}", squad.count)) for squad in squads)
        return tuple(squad for squad in lost if squad.count)

    def _take(self, fact: str, default: Fact) -> Fact:
        wanted = fold(f"{self.ship.name}.{fact}")
        return self.unread.pop(next((name for name in self.unread if fold(name) == wanted), ""), default)


def decide(ships: Fleet, ship: Vessel, party: Party, facts: Mapping[str, Fact], options: BoardingOptions) -> Verdict:
    """While the ship is still its defenders'. A fact that is left out means a withdrawal, or no loss."""
    report = _Report(ship, facts)
    try:
        result, crew_lost = report.result(), report.dead(CREW_LOST, armed_crew(ship, options))
        boarders, defenders = report.losses(BOARDERS_LOST, party.squads), report.losses(DEFENDERS_LOST, troops_of(ship))
    except FormatError as error:
        raise Refusal("B5", str(error)) from None
    survivors, home = merged(party.squads, less=boarders), ships[party.source]
    fallen = merged([*ship.barracks.fallen, *boarders, *defenders])
    ship.barracks = replace(ship.barracks, boarders=None, fallen=fallen)
    quarter(ship, leaving=defenders)
    go_home = result is Result.WITHDRAWN and (home.fighting or home.away) and home.holder == party.side
    quarter(home if go_home else ship, survivors)

    headline = {
        Result.TAKEN: f"{party.side}’s boarders take {ship.name}",
        Result.BEATEN: f"{ship.name} beats its boarders, and is back in the fight",
        Result.WITHDRAWN: f"The boarding of {ship.name} is given up, and it is back in the fight",
    }[result]
    crew = f"{crew_lost:,} of the crew" if crew_lost else ""
    held = ", ".join(filter(None, [in_words(defenders), crew]))
    toll = f"the boarders lost {in_words(boarders) or 'nobody'}, and the defenders {held or 'nobody'}"
    events = [
        Event("B6" if result is Result.TAKEN else "B5", headline, Weight.DECISIVE),
        Event("B5", f"On deck {toll}"),
    ]
    if heads(survivors):
        if result is Result.TAKEN:
            fate = "hold the prize"
        elif go_home:
            fate = f"return to {home.name}"
        else:
            fate = "are prisoners"
        events.append(Event("B5", f"{in_words(survivors)} {fate}"))
    if result is Result.TAKEN and (captives := in_words(troops_of(ship))):
        events.append(Event("B6", f"{captives} are taken prisoner"))
    return Verdict(party.side if result is Result.TAKEN else "", crew_lost, events, report.unread)


def thin_crew(ship: Vessel, lost: int) -> None:
    """In a game with no count of a crew, the dead are only missing from its next defence (B4)."""
    ship.barracks = replace(ship.barracks, crew_lost=ship.barracks.crew_lost + lost)
