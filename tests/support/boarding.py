"""A crippled ship and one that can board it, in each space game: the ships of the worked cases."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from battles.engine.protocol import Outcome
from battles.links.models import Link
from battles.referee import muster
from tests.support.cast import post, viewer

SPACE_GAMES = ("power", "tiles", "initiative")
SIDES = {"Blue": "Earth", "Red": "Klingon"}


def ships_of(rules):
    """The options, and the ships by name."""
    file = tomllib.loads((Path(__file__).parents[1] / f"cases/{rules}_boarders.toml").read_text(encoding="utf-8"))
    ships = [*file["base"]["ship"], *(ship | {"name": name} for name, ship in file["cast"].items())]
    return file["base"].get("options", {}), {ship["name"]: ship | {"side": SIDES[ship["side"]]} for ship in ships}


def standoff(cast, rules="power", pace=None, **options):
    """Ada's Hunter, with 40 infantry, and Kor's crippled Raptor, in round 1."""
    usual, ships = ships_of(rules)
    thread = cast.muster(rules, pace=pace, **usual | options)
    for user, name in ((cast.ada, "Hunter"), (cast.kor, "Raptor")):
        muster.enlist(viewer(user, thread), ships[name])
    muster.start(viewer(cast.ada, thread))
    while (now := viewer(None, thread)).battle.label == "surprise round":
        seat = next(seat for seat in now.all_seats if seat.awaited)
        post(seat.player, thread, "hold", unit=seat.key)
    return thread


def board(cast, thread, orders="send boarders to Raptor"):
    """The deck battle's thread."""
    post(cast.ada, thread, orders)
    if not Link.objects.open().exists():
        post(cast.kor, thread, "hold")
    return Link.objects.open().get().child.thread


def breach(cast, deck):
    """Kor deploys everyone in the square that Ada then breaches."""
    state = viewer(None, deck).battle.load_state()
    square = min(state.deck.breaches)
    post(
        cast.kor, deck, "\n".join([*(f"deploy {group.name} at {square}" for group in state.living("Klingon")), "done"])
    )
    for step in ("launch", "cut", f"breach {square}"):
        post(cast.ada, deck, step)


def storm(cast, deck):
    """Ada's 40 wipe out the defenders."""
    breach(cast, deck)
    post(cast.ada, deck, "fire Boarders 1 at Guards\nfire Boarders 2 at Crew")


BySide = dict[tuple[str, str], int]


def from_outcome(outcome: Outcome, sides: Iterable[str]) -> tuple[dict[str, int], BySide, BySide]:
    """A ship's troops by type; and its captives and its fallen, by side and type."""
    counts = {name: value for name, value in outcome.facts.items() if isinstance(value, int) and value}
    longest_first = sorted(sides, key=len, reverse=True)  # a side's name can have full stops of its own

    def by_side(kind: str) -> BySide:
        found = {}
        for name, count in counts.items():
            if side := next((side for side in longest_first if name.startswith(f"{kind}.{side}.")), None):
                found[side, name.removeprefix(f"{kind}.{side}.")] = count
        return found

    troops = {name.removeprefix("troops."): count for name, count in counts.items() if name.startswith("troops.")}
    return troops, by_side("captives"), by_side("fallen")
