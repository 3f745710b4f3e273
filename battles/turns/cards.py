"""A draft's lines, each as a card."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine import limits
from battles.engine.fleet import FleetOrders
from battles.engine.orders import has_orders
from battles.engine.protocol import Preview
from battles.games import Game
from battles.turns.questions import caution_for


@dataclass(frozen=True, kw_only=True)
class Card:
    line: int
    typed: str
    actor: str
    words: str
    note: str
    look: str = ""  # "grave", "refused" or "unread"
    rule: str = ""
    source: str = ""
    target: str = ""


def cards_for(game: Game, lines: Sequence[str], preview: Preview, orders: FleetOrders) -> list[Card]:
    """Every line has one, so that nothing is posted unseen."""
    forecasts = {forecast.line: forecast for forecast in preview.lines}
    refusal, cards = preview.refusal, []
    for number, typed in enumerate(lines[: 2 * limits.ORDER_LINES], 1):
        line = orders.lines[number - 1]
        unit_name = orders.names.get(line.unit, "")
        if forecast := forecasts.get(number):
            caution = caution_for(game, forecast.order)
            words = forecast.words or forecast.order
            card = Card(
                line=number,
                typed=typed,
                actor=forecast.actor or unit_name,
                words=words[:1].upper() + words[1:],
                note=caution or forecast.note,
                look="grave" if caution or "friendly fire" in forecast.note else "",
                source=forecast.source,
                target=forecast.target,
            )
        elif not has_orders(line.order):
            continue
        elif refusal and (refusal.line or number) == number:
            note, rule = refusal.reason, refusal.rule
            card = Card(line=number, typed=typed, actor=unit_name, words=typed, note=note, look="refused", rule=rule)
        else:
            card = Card(line=number, typed=typed, actor=unit_name, words=typed, note="Not checked", look="unread")
        cards.append(card)
    return cards
