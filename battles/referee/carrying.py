"""Bringing a scene's ships into the muster, with its cast in their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from battles.engine.events import Event
from battles.engine.names import fold
from battles.engine.protocol import Seat, Step
from battles.games import Game
from battles.models import Action, Character, Phase, Thread
from battles.referee import crewing, muster
from battles.referee.locked_battle import LockedBattle
from battles.visibility.access import Role, Viewer, roles_of
from battles.visibility.characters import SILENT

MOST_CARRIED = 24
COMMANDS = ("captain", "command")  # words of a position that leads a ship


@dataclass(frozen=True)
class Party:
    """Those of a cast who would fight as one unit, their leader first."""

    name: str
    side: str
    crew: Sequence[Character]


def cast_of(scene: Thread) -> list[Character]:
    cast = scene.cast.exclude(status__in=(*SILENT, *Character.UNLISTED)).select_related("faction")
    return sorted(cast.order_by("pk"), key=lambda character: not _leads(character))


def sides_of(cast: Sequence[Character]) -> list[str]:
    by_arrival = sorted(cast, key=lambda character: character.pk)
    return list(dict.fromkeys(character.faction.name for character in by_arrival if character.faction))


def parties_of(cast: Sequence[Character], game: Game) -> list[Party]:
    """A ship fights for the faction of its leader. An army is its whole faction."""
    crews: dict[str, list[Character]] = {}
    for character in cast:
        name = str(character.faction or "") if game.one_unit_a_side else character.ship
        if name:
            crews.setdefault(fold(name), []).append(character)
    parties = []
    for crew in list(crews.values())[:MOST_CARRIED]:
        side = str(crew[0].faction or "")
        parties.append(Party(side if game.one_unit_a_side else crew[0].ship, side, crew))
    return parties


def carry(viewer: Viewer, units: Sequence[tuple[Party, Mapping[str, Any]]]) -> None:
    """Anyone who is seated so can leave the seat, or withdraw the unit and bring another."""
    with muster.mustering(viewer, Phase.MUSTER) as locked:
        for party, unit in units:
            seats = muster.add_unit(locked, muster.identified(unit))
            news = _man(locked, viewer, seats, party.crew)
            arrival = Event("C2", f"{seats[0].unit_name} musters for {seats[0].side}", audience=seats[0].audience)
            locked.append(Action.Kind.MUSTER, Step(locked.state, [arrival, *news]), seats=seats)


def _man(locked: LockedBattle, opener: Viewer, seats: Sequence[Seat], crew: Sequence[Character]) -> list[Event]:
    """Each takes the job that their position names, or else the next. The leader's player has the rest."""
    roles = {character: role for character in crew if (role := _player(locked, opener, character, seats[0].side))}
    if not roles:
        return []
    jobs: dict[str, Character] = {}
    for seat in seats[1:]:
        job = seat.name.rpartition("/")[2]
        named = (character for character in roles if job in fold(character.position) and not _leads(character))
        if character := next((one for one in named if one not in jobs.values()), None):
            jobs[seat.key] = character
    idle = [character for character in roles if character not in jobs.values()]
    news, leader = [], next(iter(roles.values()))
    for seat in seats:
        character = jobs.get(seat.key) or (idle.pop(0) if idle else None)
        news += crewing.fill(locked, roles[character] if character else leader, seat, character)
    return news


def _player(locked: LockedBattle, opener: Viewer, character: Character, side: str) -> Role | None:
    """A GM who opens the battle plays the non-player characters. Only a GM can be on two sides."""
    user_id = character.borrower_id or character.player_id or (opener.user_id if opener.role.is_gm else None)
    if user_id is None:
        return None
    (role,) = roles_of(locked.thread.campaign_id, [user_id])
    is_loyal = role.is_gm or locked.sides_of(user_id) <= {side}
    return role if role.is_member and role.opens(locked.thread) and is_loyal else None


def _leads(character: Character) -> bool:
    return any(word in fold(character.position) for word in COMMANDS) or fold(character.rank).startswith("capt")
