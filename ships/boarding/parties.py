"""Boarders set out (B2), and their target leaves the fight (B3)."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise

from msgspec.structs import replace

from battles.engine import endings
from battles.engine.errors import Refusal
from battles.engine.events import Event, Weight
from battles.engine.names import spelt
from battles.engine.protocol import Offer
from battles.engine.wording import counted
from ships.boarding.barracks import BoardingOptions, Party, Squad, Squads, Vessel, heads, in_words, quarter, troops_of

Fleet = Mapping[str, Vessel]
ICON = "board"
SEND_ALL = "send boarders to {target:ship}"
SEND_SOME = "send {troops:number} boarders to {target:ship}"


def armed_crew(ship: Vessel, options: BoardingOptions) -> int:
    """B4."""
    return max(0, -(-ship.complement * options.boarding_crew // 100) - ship.barracks.crew_lost)


def launched(ships: Fleet) -> list[Vessel]:
    """The ships that boarders are bound for, and that have yet to leave the fight."""
    return [ship for ship in ships.values() if ship.fighting and _can_set_out(ships, ship.barracks.boarders)]


def boarded(ships: Fleet) -> dict[str, Party]:
    """Each ship whose deck is being fought for, by its id, with its boarders."""
    return {key: party for key, ship in ships.items() if ship.away and (party := ship.barracks.boarders)}


def sides_in_fight(ships: Fleet) -> set[str]:
    """A ship that is away may yet come back, and boarders fight on whatever becomes of their own ship (B3)."""
    boarders = {party.side for party in boarded(ships).values()}
    return boarders | {ship.holder for ship in ships.values() if ship.fighting or ship.away}


def stands_still(ships: Fleet) -> bool:
    """B3: nobody is left to fight until a boarding is decided."""
    return bool(boarded(ships)) and len({ship.holder for ship in ships.values() if ship.fighting}) < 2


def still_refusal() -> Refusal:
    return Refusal("B3", "The fight in space stands still until the boarding is decided. Give your orders on deck")


def require_decided(ships: Fleet) -> None:
    """B7."""
    for key in boarded(ships):
        raise Refusal("B7", f"Boarders are fighting for {ships[key].name}. End that battle first, and then this one")


def spare(ships: Fleet, ship: Vessel) -> int:
    """The infantry that a ship has yet to send."""
    parties = (target.barracks.boarders for target in launched(ships))
    return heads(troops_of(ship)) - sum(party.size for party in parties if party and party.source == ship.id)


def muster_party(ships: Fleet, ship: Vessel, target: Vessel, size: int | None, options: BoardingOptions) -> Party:
    """B2's check. With no size, all go."""
    have, most = spare(ships, ship), options.boarding_systems
    if target.holder == ship.holder:
        raise Refusal("B2", f"{target.name} is on {ship.name}’s own side")
    if target.away or any(target.id == other.id for other in launched(ships)):
        raise Refusal("B2", f"{target.name} is already being boarded")
    if not target.fighting:
        raise Refusal("B2", f"{target.name} is no longer fighting")
    if have < 1:
        raise Refusal("B1", f"{ship.name} has no infantry to send")
    if size is not None and not 1 <= size <= have:
        raise Refusal("B1", f"{ship.name} can send from 1 to {have:,} boarders, not {size:,}")
    if (left := target.systems_left) > most:
        raise Refusal("B2", f"Boarding needs systems at {most}% or less, and {target.name}’s are at {left}%")
    return Party(source=ship.id, side=ship.holder, size=size or have)


def prospect(target: Vessel, options: BoardingOptions) -> str:
    """What boarders would meet, for a preview."""
    troops, crew = heads(troops_of(target)), armed_crew(target, options)
    if not target.systems_left:
        return "a deck battle, with no resistance at 0% systems"
    infantry = f"{troops:,} infantry and " if troops else ""
    return f"a deck battle against {infantry}{crew:,} armed crew"


def offer(ships: Fleet, ship: Vessel, target: Vessel, group: str, options: BoardingOptions) -> Offer:
    """For an order that has passed its check."""
    have = spare(ships, ship)
    return Offer(
        group=group,
        label=f"Send boarders to {target.name}",
        order=f"send {{n}} boarders to {spelt(target.name, (ship.name for ship in ships.values()))}",
        note=prospect(target, options),
        kind=ICON,
        amounts=range(1, have + 1),
        suggested=have,
    )


def launch(ship: Vessel, target: Vessel, party: Party) -> Event:
    target.barracks = replace(target.barracks, boarders=party)
    sent = counted(party.size, "boarder")
    text = f"{ship.name} sends {sent} to {target.name}, whose systems are at {target.systems_left}%"
    return Event("B2", text, Weight.DECISIVE)


def launch_sealed(ships: Fleet, ship: Vessel, target: Vessel, size: int | None, options: BoardingOptions) -> Event:
    """As a round ends. It refuses if the round has made the order impossible."""
    if not ship.fighting:
        raise Refusal("B2", f"{ship.name} is no longer fighting")
    return launch(ship, target, muster_party(ships, ship, target, size, options))


def stand_down_strays(ships: Fleet) -> None:
    """A party stays at home if either ship has dropped out before it could leave."""
    bound = {ship.id for ship in launched(ships)}
    for ship in ships.values():
        if ship.barracks.boarders and not ship.away and ship.id not in bound:
            ship.barracks = replace(ship.barracks, boarders=None)


def go_aboard(ships: Fleet, target: Vessel) -> Event | None:
    """As a ship is about to leave the fight. It may be leaving for some other reason, with no boarders."""
    party = target.barracks.boarders
    if party is None or not _can_set_out(ships, party):
        target.barracks = replace(target.barracks, boarders=None)
        return None
    source = ships[party.source]
    squads = _drawn(troops_of(source), party.size)
    quarter(source, leaving=squads)
    target.barracks = replace(target.barracks, boarders=replace(party, squads=squads))
    text = f"{target.name} is out of this fight while {in_words(squads)} from {source.name} try to take it"
    return Event("B3", text, Weight.DECISIVE)


def _can_set_out(ships: Fleet, party: Party | None) -> bool:
    source = ships.get(party.source) if party else None
    if party is None or source is None or source.holder != party.side:
        return False
    return (source.fighting or source.away) and heads(troops_of(source)) >= party.size


def _drawn(squads: Iterable[Squad], size: int) -> Squads:
    """B1: from each type in proportion. Running totals are rounded, so the shares add up."""
    squads = list(squads)
    marks = [total * size // heads(squads) for total in accumulate((squad.count for squad in squads), initial=0)]
    shares = (replace(squad, count=end - start) for squad, (start, end) in zip(squads, pairwise(marks), strict=True))
    return tuple(share for share in shares if share.count)


def verdict(ships: Fleet, draw_offers: Iterable[str]) -> endings.Verdict | None:
    """An agreed draw waits for any boarding's result (B3)."""
    return endings.verdict(sides_in_fight(ships), () if boarded(ships) else draw_offers)
