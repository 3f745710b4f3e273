"""Where a captain can go and what their guns would reach, drawn on the plot."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.protocol import Offer
from battles.engine.squares import Square
from ships.initiative.chart import Point, Ring, middle, patch, rings
from ships.rules.initiative.figures import HIGH_G
from ships.rules.initiative.movement import course
from ships.rules.initiative.preview import PlottedPreview


@dataclass(frozen=True, kw_only=True)
class DraftedOrders:
    here: Point
    there: Point
    burns: list[tuple[int, str]]  # the squares that each burn can reach, as a path
    rings: list[Ring]
    square: Square


def drafted_orders(preview: PlottedPreview, offers: Sequence[Offer]) -> DraftedOrders:
    """Until something is drafted, it shows the move that is sealed."""
    ship, ships = preview.bridge.ship, preview.bridge.view.ships
    plan = preview.draft.plan
    if not plan.lines and preview.bridge.desk.sealed:
        plan = preview.bridge.desk.sealed
    path = course(ship, plan.move, ships)
    offered = {aim.place for offer in offers if offer.direct for aim in offer.aims}
    squares = [square for square in ship.at.within(HIGH_G) if str(square) in offered]
    burns = []
    for burn in range(1, HIGH_G + 1):
        burns.append((burn, patch(square for square in squares if ship.at.distance(square) == burn)))
    return DraftedOrders(
        here=middle(ship.at),
        there=middle(path[-1]),
        burns=burns,
        rings=rings(preview.bridge.view.armoury, ship, path[-1]),
        square=ship.at,
    )
