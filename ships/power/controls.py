"""Power combat, played by pointing."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from django.utils.text import capfirst

from battles.engine import limits
from battles.engine.controls import DONE, FIRE_ALL, REPEAT, Button, ControlScheme, Hint, Shortcut
from battles.engine.errors import Refusal
from battles.engine.protocol import Offer, Preview
from battles.engine.resolution import Resolution
from ships.rules.power.offers import WEAPONS, PowerPreview
from ships.rules.power.ordering import carry_out, read, ship_of
from ships.rules.power.state import PowerState
from ships.rules.power.turn import Turn

FIGHTING = (
    FIRE_ALL,
    Button("emitters", "Beam", "beam"),
    Button("tubes", "Torpedo", "forward"),
    Button("defend", "Defend", "raise"),
    REPEAT,
)
TAKING_PRIZES = (Button("board", "Board", "board"), Button("crew", "Crew", "crew"), Button("tow", "Tow", "tow"), DONE)


def buttons(preview: Preview) -> Sequence[Button]:
    if not isinstance(preview, PowerPreview):
        return FIGHTING
    if preview.turn.battle.winner:
        return TAKING_PRIZES
    figures, armoury = preview.turn.ship.figures, preview.turn.battle.armoury
    banks = figures.banks
    emitter = armoury.emitters[banks[0].emitter_type if banks else figures.emitter_type]
    guns = Button("emitters", "Guns" if len(banks) > 1 else capfirst(emitter.name), emitter.look)
    torpedo = armoury.torpedoes.get(armoury.best_torpedo(figures))
    tubes = FIGHTING[2]._replace(label=capfirst(torpedo.noun)) if torpedo else FIGHTING[2]
    return (FIRE_ALL, guns, tubes, *FIGHTING[3:])


def shortcuts(preview: Preview) -> list[Shortcut]:
    weapons = [offer for offer in preview.offers if offer.button in WEAPONS]
    if not weapons or not isinstance(preview, PowerPreview):
        return []
    broadside = Shortcut(
        group="Weapons",
        label="Fire everything",
        order="",
        note="Every weapon that there is power for",
        kind=FIRE_ALL.icon,
        places=[preview.focus],
        button=FIRE_ALL.key,
        write=partial(_broadside, preview.turn, weapons),
    )
    return [broadside]


def _broadside(turn: Turn, weapons: Sequence[Offer], aim: str) -> str:
    """The weapons that do the most for their power go first."""
    lines = []
    for line in sorted((offer.line() for offer in weapons), key=partial(_worth, turn), reverse=True):
        counts = range(1, limits.COUNT + 1)
        most = bisect_left(counts, True, key=partial(_is_too_many, turn, line))
        if after := most and _fired(turn, line, most):
            lines.append(f"{line} x{most}" if most > 1 else line)
            turn = after
    return "\n".join(lines)


def _worth(turn: Turn, line: str) -> tuple[float, int]:
    after = _fired(turn, line, 1)
    return (after.most_damage / (after.spent - turn.spent), after.most_damage) if after else (0, 0)


def _is_too_many(turn: Turn, line: str, count: int) -> bool:
    return _fired(turn, line, count) is None


def _fired(turn: Turn, line: str, count: int) -> Turn | None:
    fork = turn.fork()
    (order,) = read(fork.battle, fork.ship, line)
    try:
        carry_out(fork, order.verb, order.details | {"count": count})
    except Refusal:
        return None
    return fork


def next_turn(battle: PowerState, seats: Sequence[str]) -> PowerState:
    fresh = Resolution(battle).battle
    ship = ship_of(fresh, seats)
    ship.posted, ship.power, ship.deeds = False, ship.figures.power, ()
    fresh.sealed.pop(ship.seat, None)
    return fresh


def sealed_arrows(view: PowerState) -> list[tuple[str, str]]:
    given = ((ship, order) for ship in view.ships.values() for order in view.sealed.get(ship.seat, ()))
    return [(ship.id, view.named(order.details["target"]).id) for ship, order in given if "target" in order.details]


SCHEME = ControlScheme(
    prompt="Tap a ship for what you can do to it, or use the buttons.",
    buttons=buttons,
    shortcuts=shortcuts,
    cautions={
        "casualties": "Crew who are declared lost do not come back.",
        "escape": "A ship that escapes has left the battle for good.",
    },
    next_turn=next_turn,
    sealed_arrows=sealed_arrows,
    hints=(
        [Hint("all", "Start here: this fires every weapon that you have power for.")],
        [
            Hint("story", "Under each post in the story, a report unfolds to every roll."),
            Hint("all", "Keep firing: once shields fall, hits reach the hull."),
        ],
        [Hint("defend", "Spare power can mend your shields. Tap the enemy to see if you can board.")],
    ),
)
