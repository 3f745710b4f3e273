"""A small seeded sample of what `make balance` measures in full."""

import pytest

from battles.engine.simulation import simulate
from ships.rules.power.stock import STOCK
from spacewars.commands.referee import RULE_SETS
from tests.bench.balance import DUELS, EQUAL_FORCES, GOOD_LENGTH, SCENARIOS, tally, wins_against_chance, with_skill

SLOW = ("ground", "deck")
ODD = ("Wasp", "Aerie")  # two fighters are done in a round or two, and two carriers take about twice the usual time


@pytest.mark.parametrize("name", SCENARIOS)
def test_captains_finish_a_stock_scenario_unrefused_and_more_than_one_side_can_win_it(name):
    file = SCENARIOS[name]
    assert file.title
    assert file.about
    assert not file.posts
    for result in simulate(file.rules, file.setup, 10):
        if is_open := sum(map(bool, result.wins.values())) > 1:
            break
    assert (is_open, result.unfinished, result.refused) == (True, 0, 0)


@pytest.mark.parametrize("rules_id", EQUAL_FORCES)
def test_the_computer_beats_random_orders_from_either_side(rules_id):
    battles = 2 if rules_id in SLOW else 4
    assert wins_against_chance(rules_id, battles) == battles


@pytest.mark.parametrize(
    ("rules_id", "name"), [(rules_id, name) for rules_id in DUELS for name in DUELS[rules_id] if name not in ODD]
)
def test_a_mirror_duel_is_usually_of_a_good_length(rules_id, name):
    # Rolled skills would spread the lengths too widely for so few duels.
    setup = with_skill(DUELS[rules_id][name], 7) if rules_id == "tiles" else DUELS[rules_id][name]
    result, _ = tally(RULE_SETS[rules_id], setup, 21 if rules_id == "initiative" else 5)
    assert result.percentile(50) in GOOD_LENGTH[rules_id]
    assert (result.unfinished, result.refused) == (0, 0)


def test_the_figures_that_the_original_rules_give_are_kept():
    figures = {stock.name: stock.figures for stock in STOCK}
    assert (figures["NX"].emitters, figures["Daedalus"].crew, figures["Raptor"].hull) == (3, 150, 40)
    carriers = ("NX", "Federation Cruiser", "Raptor")
    assert [figures[name].torpedoes for name in carriers] == [("spatial",), ("photonic",), ("photon",)]
