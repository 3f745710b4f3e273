"""The draft of a captain's orders, drawn. It comes with the controls, and the plot shows it through a <use>."""

from typing import Any

from django import template

from battles.engine.protocol import Preview
from ships.initiative.chart import line, middle, patch, rings
from ships.rules.initiative.figures import HIGH_G
from ships.rules.initiative.movement import course
from ships.rules.initiative.preview import PlottedPreview

register = template.Library()


@register.inclusion_tag("ships/initiative/draft.html")
def drafted_orders(preview: Preview | None) -> dict[str, Any]:
    """Until something is drafted, it shows the orders that are sealed."""
    if not isinstance(preview, PlottedPreview):
        return {}
    ship, ships = preview.bridge.ship, preview.bridge.view.ships
    plan = preview.plan if preview.lines else preview.bridge.desk.sealed or preview.plan
    path = course(ship, plan.move, ships)
    offered = {place for offer in preview.offers for place in offer.places}
    squares = [square for square in ship.at.within(HIGH_G) if str(square) in offered]
    return {
        "here": middle(ship.at),
        "burns": [
            (n, patch(square for square in squares if ship.at.distance(square) == n)) for n in range(1, HIGH_G + 1)
        ],
        "rings": rings(ship, path[-1]),
        "course": line(path) if len(path) > 1 else "",
        "there": middle(path[-1]),
        "aims": [line([path[-1], ships[key].at]) for key in dict.fromkeys(shot.target for shot in plan.shots) if key],
    }
