"""An order that has been carried out on a copy, in plain words and as squares of the map."""

from collections.abc import Sequence

from battles.engine.events import Event, Weight
from battles.engine.orders import Order
from battles.engine.protocol import Forecast

WORDS = {
    "move to": "Move to {square}",
    "move toward": "Advance toward {square}",
    "move along": "Move along {squares}",
    "move into": "Move into {structure}",
    "deploy at": "Deploy at {square}",
    "deploy in": "Deploy in {structure}",
    "fire": "Fire at {target}",
    "bombard": "Bombard {square}",
    "split": "Split off {size} as {name}",
    "merge": "Merge into {other}",
    "done": "End the turn",
}


def card_for(order: Order, events: Sequence[Event], warning: str) -> Forecast:
    given = order.details
    notes = [event.text for event in events if event.weight > Weight.DETAIL] or [events[0].text]
    squares = [mark.target for event in events for mark in event.marks if order.verb != "done"]
    actor = given.get("group") or given.get("firer") or given.get("ship") or ""
    notes[0] = notes[0].removeprefix(f"{actor} ")
    return Forecast(
        order.line,
        order.text,
        note="; ".join(filter(None, [warning, *notes])),
        words=WORDS.get(order.verb, "").format_map(given),
        actor=actor,
        target=squares[0] if squares else "",
    )
