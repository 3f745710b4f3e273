"""Sealed rounds are fair (P23), and the computer's levels and styles differ as they should."""

from itertools import permutations

import pytest

from battles.engine.captaincy import ALL_GUNS, CADET, VETERAN
from battles.engine.dice import Dice
from battles.engine.events import Knowledge
from ships.rules.power import POWER
from tests.bench import fleets
from tests.support.contracts.power import FLEETS, HOUSE_RULES
from tests.support.players import RandomPlayer, Table


def resolved(state, posts):
    """The state, and the round's own report."""
    for seat, orders in posts:
        step = POWER.play(state, [seat], orders, Dice(b"fair", 1), 0)
        state = step.state
    return state, step.events[1:]


@pytest.mark.parametrize("seed", range(6))
def test_a_rounds_result_does_not_depend_on_who_posted_first(seed):
    table = Table(POWER, seed)
    table.start({"options": HOUSE_RULES, "ship": FLEETS})
    player, compared = RandomPlayer(table), 0
    while not table.standing.winner and compared < 5:
        posts = []
        for seat in (seat.key for seat in POWER.seats(table.state) if seat.awaited):
            orders = player.draft(seat)
            posts.append((seat, "hold" if not orders or "surrender" in orders or "draw" in orders else orders))
        orders = list(permutations(posts))
        first, *others = [resolved(table.state, order) for order in player.chance.sample(orders, min(6, len(orders)))]
        assert all(other == first for other in others)
        assert first[0].turn > table.state.turn or first[0].winner
        table.state, compared = first[0], compared + 1
    assert compared >= 2


def test_posting_first_wins_open_rounds_and_changes_nothing_in_sealed_ones():
    assert fleets.posting_first("power", fleets.mirror("power", 6, pacing="rounds"), 3) == {"won": 3}
    assert set(fleets.posting_first("power", fleets.mirror("power", 3), 8)) >= {"won", "lost"}


@pytest.mark.parametrize(("better", "worse"), [(VETERAN, ALL_GUNS), (ALL_GUNS, CADET)])
def test_the_better_captain_wins(better, worse):
    assert fleets.against("power", fleets.mirror("power", 1), 8, better, worse)["won"] >= 6


@pytest.mark.parametrize("style", POWER.captains)
@pytest.mark.parametrize("pacing", ["sealed", "rounds", "clock"])
def test_every_captain_fights_on_unrefused(style, pacing):
    ships = [ship | {"side": fleets.SIDES[place % 2], "troops": {"Marines": 30}} for place, ship in enumerate(FLEETS)]
    setup = {"options": HOUSE_RULES | {"pacing": pacing, "deck_battles": True, "repair_cap": 25}, "ship": ships}
    assert fleets.against("power", setup, 2, style, VETERAN).total() == 2


def test_the_boarding_scenario_comes_to_a_deck_battle():
    assert fleets.deck_battles(6) >= 3


def advice(table, seat):
    return POWER.captain(POWER.view(table.state, Knowledge(frozenset({"Red"}))), [seat], 0, 0)


def begun(size, facts):
    table = Table(POWER, 0)
    table.start(fleets.mirror("power", size))
    table.keep(POWER.correct(table.state, facts, table.dice(), 0))
    return table


def test_a_veteran_wastes_no_shot_on_a_ship_that_an_ally_will_destroy():
    table = begun(2, {"Blue 1.hull": 5, "Blue 1.shields": 1})
    assert "Blue 1" in advice(table, "2/1")
    table.post("1/1", "fire photonic at Blue 1 x2\nfire beam 4 at Blue 1 x4")
    assert "Blue 1" not in advice(table, "2/1")


def test_a_veteran_withdraws_a_doomed_ship_that_its_side_can_spare():
    wrecks = {"Blue 1.hull": 0, "Blue 2.hull": 0}
    assert "retreat" in advice(begun(3, {"Red 1.hull": 20, "Blue 3.hull": 100} | wrecks), "1/1")
    assert "retreat" not in advice(begun(3, {"Red 1.hull": 20}), "1/1")
