"""Random fights in which every ship can be boarded, with the deck battles decided by lot."""

from collections import Counter
from contextlib import suppress

import pytest

from battles.engine.errors import Refusal
from battles.engine.events import Knowledge
from ships.boarding import parties
from ships.boarding.barracks import troops_of
from ships.boarding.results import Result
from spacewars.commands.referee import RULE_SETS
from tests.support.boarding import from_outcome
from tests.support.contracts import CONTRACTS
from tests.support.players import RandomPlayer, Table
from tests.support.watched import Watched

TROOPS = {"Standard Infantry": 7, "Sith Warrior": 3}
FLEETS = {"power": "fleets in rounds", "tiles": "three sides", "initiative": "three sides"}


def census(table, sides):
    """Everyone who is aboard, a prisoner, dead, or fighting on a deck."""
    found = Counter()
    for outcome in table.rules.outcomes(table.state):
        troops, captives, fallen = from_outcome(outcome, sides)
        found.update({(table.state.ships[outcome.unit].holder, kind): count for kind, count in troops.items()})
        found.update(captives)
        found.update(fallen)
    for party in parties.boarded(table.state.ships).values():
        found.update({(squad.side, squad.type): squad.count for squad in party.squads})
    return found


def result_by_lot(chance, state, unit):
    ship = state.ships[unit]
    facts = {"boarding": str(chance.choice(list(Result)))}
    facts["crew_lost"] = chance.randint(0, parties.armed_crew(ship, state.options))
    for fact, squads in (("boarders_lost", ship.barracks.boarders.squads), ("defenders_lost", troops_of(ship))):
        facts |= {f"{fact}.{squad.type}": chance.randint(0, squad.count) for squad in squads}
    return {f"{ship.name}.{fact}": value for fact, value in facts.items()}


def board_if_offered(table, player):
    seat = player.seat()
    for offer in [offer for offer in player.offers(seat) if " boarders " in offer.order][:1]:
        table.keep(table.rules.play(table.state, [seat], player.line(offer), table.dice(), table.now))


@pytest.mark.parametrize("rules_id", FLEETS)
def test_no_trooper_is_made_or_lost_and_no_battle_ends_or_sticks_during_a_boarding(rules_id):
    setup, boardings = CONTRACTS[rules_id].setups[FLEETS[rules_id]], 0
    options = setup["options"] | {"boarding_systems": 100} | ({"deck_battles": True} if rules_id == "power" else {})
    ships = [ship | {"troops": TROOPS} for ship in setup["ship"]]
    sides = {ship["side"] for ship in ships}
    for seed in range(4):
        table = Table(Watched(RULE_SETS[rules_id]), seed)
        table.start({"options": options, "ship": ships})
        rules, player, mustered = table.rules, RandomPlayer(table), census(table, sides)
        assert mustered.total() == 10 * len(ships)
        for _ in range(50):
            if table.standing.winner:
                break
            away = list(parties.boarded(table.state.ships))
            if table.state.stands_still:
                for seat in (seat for seat in rules.seats(table.state) if seat.active):
                    view = rules.view(table.state, Knowledge(frozenset({seat.side})))
                    assert not any([seat.wants_orders, player.offers(seat.key), rules.captain(view, [seat.key], 0, 0)])
            if away and (table.state.stands_still or player.chance.random() < 0.2):
                result = result_by_lot(player.chance, table.state, away[0])
                table.keep(rules.come_back(table.state, away[0], result, table.dice(), table.now))
            elif player.chance.random() < 0.4:
                board_if_offered(table, player)
            elif player.chance.random() < 0.3:
                with suppress(Refusal):
                    table.keep(rules.expire(table.state, table.dice(), table.now))
            else:
                player.move()
            while not table.standing.winner and (bound := parties.launched(table.state.ships)):
                table.keep(rules.leave(table.state, bound[0].id, table.dice(), table.now))
                boardings += 1
            assert census(table, sides) == mustered
            assert not (table.standing.winner and parties.boarded(table.state.ships))
            assert table.standing.turn or table.standing.winner or table.state.stands_still
    assert boardings >= 3
