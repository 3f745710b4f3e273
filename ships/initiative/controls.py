"""Initiative combat, played by pointing."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict, replace

from battles.engine.controls import FIRE_ALL, REPEAT, Button, ControlScheme, Hint, Shortcut
from battles.engine.names import spelt
from battles.engine.protocol import Aim, Preview
from ships.rules.initiative import odds
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.figures import MISSILE
from ships.rules.initiative.movement import course
from ships.rules.initiative.offers import Console, ship_place
from ships.rules.initiative.ordering import Draft
from ships.rules.initiative.preview import MOVES, PlottedPreview
from ships.rules.initiative.state import Plan, Ship
from ships.rules.initiative.view import View


def buttons(preview: Preview) -> list[Button]:
    armoury = preview.bridge.view.armoury if isinstance(preview, PlottedPreview) else Armoury()
    # A button has room for one word, and a name's last is its noun.
    noun = armoury.missile.name.split()[-1]
    missile = Button("missile", noun[0].upper() + noun[1:], "missile")
    return [FIRE_ALL, missile, Button("guard", "Guard", "raise"), Button("scan", "Scan", "radar"), REPEAT]


def shortcuts(preview: Preview) -> list[Shortcut]:
    if not isinstance(preview, PlottedPreview) or not preview.offers:
        return []
    return [*_broadsides(preview), *_changes_of_course(preview)]


def _broadsides(preview: PlottedPreview) -> Iterator[Shortcut]:
    enemies = preview.bridge.view.enemies_of(preview.bridge.ship)
    aims = [Aim(enemy.name, ship_place(enemy.id)) for enemy in enemies if any(_shots_at(preview, enemy))]
    if aims:
        yield Shortcut(
            group="Gunners",
            label="Fire everything at",
            order="",
            note="Each free gunner takes the best weapon in range",
            kind=FIRE_ALL.icon,
            aims=aims,
            button=FIRE_ALL.key,
            write=partial(_broadside, preview),
        )


def _broadside(preview: PlottedPreview, name: str) -> str:
    view = preview.bridge.view
    target = spelt(name, [ship.name for ship in view.ships.values()])
    shots = Counter(map(view.armoury.weapon_word, _shots_at(preview, view.named(name))))
    return "\n".join(f"fire {weapon} at {target} x{count}".removesuffix(" x1") for weapon, count in shots.items())


def _shots_at(preview: PlottedPreview, enemy: Ship) -> Iterator[str]:
    bridge, plan = preview.bridge, preview.draft.plan
    distance = odds.destination(bridge, plan).distance(enemy.at)
    for weapon in (*bridge.view.armoury.heaviest_guns(), MISSILE):
        if distance > bridge.view.armoury.range(weapon):
            continue
        while amended := bridge.tried(plan, "fire", weapon=weapon, target=enemy.name):
            plan = amended
            yield weapon


def _changes_of_course(preview: PlottedPreview) -> Iterator[Shortcut]:
    """A ship moves once, so a tap on another square takes the place of the move that is drafted."""
    draft = preview.draft
    for order in draft.orders:
        if order.verb in MOVES:
            unmoved = Draft(draft.orders, replace(draft.plan, move=None))
            for offer in Console(preview.bridge, unmoved, None).moves().values():
                yield Shortcut(**asdict(offer), replaces=order.line)


def sealed_arrows(view: View) -> list[tuple[str, str]]:
    arrows = []
    for key, desk in view.desks.items():
        plan, place = desk.sealed or Plan(), ship_place(key)
        arrows += [(place, ship_place(shot.target)) for shot in plan.shots if shot.target in view.ships]
        if plan.move:
            arrows.append((place, str(course(view.ships[key], plan.move, view.ships)[-1])))
    return arrows


SCHEME = ControlScheme(
    sealed_arrows=sealed_arrows,
    prompt="Tap a lit square to move, or an enemy to fire.",
    buttons=buttons,
    shortcuts=shortcuts,
    place_of=ship_place,
    cautions={"withdraw": "A ship that withdraws has left the battle for good."},
    hints=(
        [
            Hint("all", "Start here: every gunner fires. Or tap a lit square to move."),
            Hint("engines", "Tap a lit square to move. The green ones are free."),
        ],
        [Hint("guard", "Missiles take rounds to arrive. When one is close, a gunner on guard can shoot it down.")],
        [Hint("engines", "Green squares are free. A longer burn means no firing, and your crew may not stand it.")],
    ),
)
