"""The clauses that open a report: who was hit, and how hard."""

from collections import defaultdict
from collections.abc import Sequence

from battles.engine.events import Event, Mark, Weight
from battles.engine.wording import counted
from ships.rules.power.state import PowerState, Ship
from ships.rules.power.turn import Salvo, Turn

MOST_NAMED = 3


def losses(target: Ship, shields: int, hull: int) -> str:
    changes = (("shields", shields, target.shields), ("hull", hull, target.hull))
    return ", ".join(f"{part} {was:,} → {left:,}" for part, was, left in changes if was != left)


def sum_up_fire(turn: Turn) -> list[Event]:
    """One clause for each ship that a post fired at."""
    ships = turn.battle.ships
    return [_clause([turn.ship.name], ships[key], salvo, Weight.DECISIVE) for key, salvo in turn.salvos.items()]


def sum_up_round(battle: PowerState, turns: Sequence[Turn]) -> list[Event]:
    """One for each ship that a sealed round fired at, the worst hit first. A ship's loss outweighs them."""
    firers: dict[str, list[str]] = defaultdict(list)
    totals: dict[str, Salvo] = {}
    for turn in turns:
        for key, salvo in turn.salvos.items():
            firers[key].append(turn.ship.name)
            total = totals.setdefault(key, Salvo(salvo.shields, salvo.hull))
            total.shots += salvo.shots
            total.hits += salvo.hits
    if not totals:
        return [Event("P23", f"Nobody fires in round {battle.round}")]
    worst_first = sorted(totals, key=lambda key: _damage(battle.ships[key], totals[key]), reverse=True)
    return [_clause(firers[key], battle.ships[key], totals[key], Weight.NOTABLE) for key in worst_first]


def _clause(firers: Sequence[str], target: Ship, salvo: Salvo, weight: Weight) -> Event:
    who, shots = _in_words(firers), counted(salvo.shots, "shot")
    hit, miss = ("hits", "misses") if len(firers) == 1 else ("hit", "miss")
    if not salvo.hits:
        return Event("P7", f"{who} {miss} {target.name} with {shots}", weight)
    lost = losses(target, salvo.shields, salvo.hull) or "its hull holds"
    text = f"{who} {hit} {target.name} with {salvo.hits:,} of {shots}: {lost}"
    return Event("P3", text, weight, marks=(Mark("damage", target=target.id, amount=_damage(target, salvo)),))


def _damage(target: Ship, salvo: Salvo) -> int:
    return salvo.shields - target.shields + salvo.hull - target.hull


def _in_words(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        return f"{len(names)} ships"
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
