"""The draft of a captain's orders, drawn. It comes with the controls, and the plot shows it through a <use>."""

from dataclasses import dataclass

from ships.initiative.chart import Point, Ring, line, middle, patch, rings
from ships.rules.initiative.figures import HIGH_G
from ships.rules.initiative.movement import course
from ships.rules.initiative.preview import PlottedPreview


@dataclass(frozen=True, kw_only=True)
class DraftedOrders:
    here: Point
    there: Point
    burns: list[tuple[int, str]]  # the squares that each burn can reach, as a path
    rings: list[Ring]
    course: str
    aims: list[str]


def drafted_orders(preview: PlottedPreview) -> DraftedOrders:
    """Until something is drafted, it shows the orders that are sealed."""
    ship, ships = preview.bridge.ship, preview.bridge.view.ships
    plan = preview.plan if preview.lines else preview.bridge.desk.sealed or preview.plan
    path = course(ship, plan.move, ships)
    offered = {place for offer in preview.offers for place in offer.places}
    squares = [square for square in ship.at.within(HIGH_G) if str(square) in offered]
    burns = []
    for burn in range(1, HIGH_G + 1):
        burns.append((burn, patch(square for square in squares if ship.at.distance(square) == burn)))
    targets = dict.fromkeys(shot.target for shot in plan.shots if shot.target)
    return DraftedOrders(
        here=middle(ship.at),
        there=middle(path[-1]),
        burns=burns,
        rings=rings(ship, path[-1]),
        course=line(path) if len(path) > 1 else "",
        aims=[line([path[-1], ships[target].at]) for target in targets],
    )
