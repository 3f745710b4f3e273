"""Tile combat, played by pointing."""

from battles.engine.controls import FIRE_ALL, REPEAT, Button, ControlScheme, Hint, Shortcut
from battles.engine.protocol import Preview
from ships.rules.tiles.gunnery import KINDS
from ships.rules.tiles.offers import ArmedPreview
from ships.rules.tiles.view import View

BUTTONS = (
    FIRE_ALL,
    Button("lock", "Lock on", "lock"),
    Button("repair", "Repair", "repair"),
    Button("turn", "Turn", "return"),
    REPEAT,
)


def shortcuts(preview: Preview) -> list[Shortcut]:
    weapons = [offer for offer in preview.offers if offer.kind in KINDS.values()]
    if not weapons or not isinstance(preview, ArmedPreview):
        return []
    lines = []
    for offer in weapons:
        lines += [offer.order] * preview.shots[offer.kind]
    broadside = Shortcut(
        group=weapons[0].group,
        label="Fire everything",
        order="\n".join(lines),
        note="Every weapon that bears, down one lane",
        kind=FIRE_ALL.icon,
        aims=weapons[0].aims,
        button=FIRE_ALL.key,
    )
    return [broadside]


def prompt_for(preview: Preview) -> str:
    if any(offer.kind in KINDS.values() for offer in preview.offers):
        return ""
    return "No weapon is yours to aim. More lists what your seat can order, and Sheets who holds the rest."


def sealed_arrows(view: View) -> list[tuple[str, str]]:
    ids = {ship.name: ship.id for ship in view.ships.values()}
    given = ((key, order) for key, jobs in view.battle.sealed.items() for orders in jobs.values() for order in orders)
    return [(key, ids[order.details["target"]]) for key, order in given if "target" in order.details]


SCHEME = ControlScheme(
    sealed_arrows=sealed_arrows,
    prompt="Tap one of your weapons and then an enemy lane, or a damaged tile to repair it.",
    prompt_for=prompt_for,
    buttons=lambda preview: BUTTONS,
    shortcuts=shortcuts,
    cautions={
        "dismiss": "A dismissed officer does not serve again in this battle.",
        "escape": "A ship that escapes has left the battle for good.",
    },
    hints=(
        [Hint("all", "Start here, and then tap a lane of the enemy ship. Each shows its odds.")],
        [Hint("laser", "Or aim one weapon at a time. Dig towards a reactor: it takes its neighbours with it.")],
        [
            Hint("repair", "Your engineer mends tiles. Tap a damaged one to choose it yourself."),
            Hint("lock", "Locking on rolls a miss again."),
        ],
    ),
)
