"""A ship's infantry, for its sheet in any game."""

from dataclasses import dataclass

from ships.boarding.barracks import Vessel, captives_of, in_words, troops_of


@dataclass(frozen=True)
class BarracksLines:
    systems: int | None  # the percentage left, once any is lost
    lines: list[tuple[str, str]]


def barracks_lines(ship: Vessel) -> BarracksLines:
    party = ship.barracks.boarders if ship.away else None
    lines = {
        "Infantry": in_words(troops_of(ship)),
        "Boarders": in_words(party.squads) if party else "",
        "Infantry held prisoner": in_words(captives_of(ship)),
    }
    is_damaged = ship.fighting and ship.systems_left < 100
    return BarracksLines(
        systems=ship.systems_left if is_damaged else None,
        lines=[(title, words) for title, words in lines.items() if words],
    )
