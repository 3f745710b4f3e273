"""What every rule set owes the rules service. Registering a game enrols it here."""

import random
import subprocess
import sys
from contextlib import suppress

import pytest

from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Knowledge
from battles.engine.simulation import Fight, Progress
from battles.engine.storage import dump_state, load_state
from spacewars.commands.referee import RULE_SETS
from tests.support.contracts import CONTRACTS
from tests.support.players import RandomPlayer, Table
from tests.support.running import ROOT
from tests.support.watched import Watched

MOST_MOVES = 1500
SAMPLES = [(rules_id, title) for rules_id, contract in CONTRACTS.items() for title in contract.setups]
ODD_VALUES = [0, 1, 2, 7, -1, 10**7, 1.5, True, False, "", "x", [], None]


def started(sample, seed):
    rules_id, title = sample
    table = Table(Watched(RULE_SETS[rules_id]), seed)
    table.start(CONTRACTS[rules_id].setups[title])
    return table, RandomPlayer(table)


def positions(sample, seeds, moves):
    """The opening moves of some random games."""
    for seed in seeds:
        table, player = started(sample, seed)
        for _ in range(moves):
            if table.standing.finished:
                break
            yield table, player
            player.move()


every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=" ".join)


def test_the_referee_does_not_load_django():
    code = "import sys, spacewars.commands.referee; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@every_sample
@pytest.mark.parametrize("seed", range(3))
def test_random_play_ends_and_settles_once(sample, seed):
    table, player = started(sample, seed)
    for _ in range(MOST_MOVES):
        if table.standing.finished:
            break
        player.move()
    rules = table.rules
    assert table.standing.finished
    assert rules.facts(table.state)["winner"] == table.standing.winner != ""
    assert not any(seat.awaited for seat in rules.seats(table.state))
    assert rules.next_due(table.state) is None
    assert not player.offers(player.seat())
    table.keep(rules.settle(table.state, table.dice()))
    assert table.standing.settled
    assert {outcome.unit for outcome in rules.outcomes(table.state)} == {seat.unit for seat in rules.seats(table.state)}
    with pytest.raises(Refusal):
        rules.settle(table.state, table.dice())


@every_sample
def test_every_offer_is_accepted_with_each_aim_and_at_both_ends_of_its_range(sample):
    tried = 0
    for table, player in positions(sample, range(10, 12), 20):
        seat = player.seat()
        for offer in player.offers(seat):
            assert offer.aims or not offer.direct
            amounts = {offer.amounts[0], offer.suggested, offer.amounts[-1]} if offer.amounts else [None]
            for value in [aim.value for aim in offer.aims] or amounts:
                line = f"{offer.line(value)} x1" if offer.repeats else offer.line(value)
                assert table.rules.play(table.state, [seat], line, table.dice(), table.now).events
                tried += 1
    assert tried > 20


@every_sample
def test_the_same_seed_plays_the_same_game(sample):
    def game():
        return [dump_state(table.rules.rules, table.state) for table, _ in positions(sample, [20], 8)]

    first, second = game(), game()
    assert first == second


@every_sample
def test_two_short_advances_equal_one_long_one(sample):
    for table, player in positions(sample, [30], 20):
        rules, state = table.rules, table.state
        first, second = sorted(table.now + player.chance.randrange(5000) for _ in range(2))
        assert rules.advance(rules.advance(state, first), second) == rules.advance(state, second)


@every_sample
def test_time_changes_no_fact_before_next_change(sample):
    for table, _ in positions(sample, [40], 20):
        rules, state = table.rules, table.state
        change = rules.next_change(state, Knowledge(everything=True), table.now) or table.now + 10**6
        assert change > table.now
        assert rules.facts(rules.advance(state, change - 1)) == rules.facts(state)
        assert rules.view(state, Knowledge()) is not None


@every_sample
def test_garbled_orders_are_refused_or_played_just_as_the_preview_says(sample):
    refused = 0
    for table, player in positions(sample, range(50, 52), 15):
        chance, seat = player.chance, player.seat()
        lines = [player.line(offer) for offer in player.offers(player.seat())] or ["hold"]
        words = [*" ".join(lines).split(), "0", "x0", "x999", "9" * 40, "×", '"', "…", "\0", "é", "{n}", "-1", "\n"]
        for _ in range(8):
            draft = "\n".join(chance.choices(lines, k=3)).split(" ")
            draft[chance.randrange(len(draft))] = chance.choice(words)
            orders = "\n".join([" ".join(draft), chance.choice(lines)])
            foretold = table.rules.preview(table.state, [seat], orders, table.now).refusal
            happened = None
            try:
                table.rules.play(table.state, [seat], orders, table.dice(), table.now)
            except Refusal as refusal:
                happened, refused = refusal, refused + 1
            assert str(foretold) == str(happened), orders
    assert refused


@every_sample
def test_whatever_the_gm_does_the_battle_goes_on_or_ends(sample):
    for seed in range(60, 64):
        table, player = started(sample, seed)
        rules, chance = table.rules, random.Random(seed)
        seen = list(rules.facts(table.state).values())
        for _ in range(25):
            state, dice, now = table.state, table.dice(), table.now
            facts, unit = rules.facts(state), chance.choice(rules.outcomes(state)).unit
            seen += [value for value in facts.values() if value not in seen]
            for name in chance.sample(list(facts), 3):
                alike = [value for value in seen if type(value) is type(facts[name])]
                with suppress(Refusal):
                    value = chance.choice(chance.choice([ODD_VALUES, alike, alike]))
                    table.keep(rules.correct(table.state, {name: value}, table.dice(), now))
            deed, *details = chance.choice(
                [
                    (rules.expire,),
                    (rules.leave, unit),
                    (rules.come_back, unit, {}),
                    (rules.come_back, unit, {}),
                    (rules.join, CONTRACTS[sample[0]].reinforcement),
                ]
            )
            with suppress(Refusal):
                table.keep(deed(table.state, *details, dice, now))
            player.move()
        if not table.standing.finished:
            table.keep(rules.end(table.state, ""))
        table.keep(rules.settle(table.state, table.dice()))
        assert table.standing.settled


@every_sample
def test_a_deadline_starts_a_new_turn(sample):
    for table, _ in positions(sample, [70], 15):
        if turn := table.standing.turn:
            assert table.rules.standing(table.rules.expire(table.state, table.dice(), table.now).state).turn != turn
        else:
            with pytest.raises(Refusal):
                table.rules.expire(table.state, table.dice(), table.now)


@every_sample
def test_a_muster_may_be_short_of_units_and_lists_the_seats_of_the_start(sample):
    rules, setup = RULE_SETS[sample[0]], CONTRACTS[sample[0]].setups[sample[1]]
    table, _ = started(sample, 0)
    assert [seat.key for seat in rules.muster(setup)] == [seat.key for seat in rules.seats(table.state)]
    assert len({seat.unit for seat in rules.muster(setup | {rules.units_field: setup[rules.units_field][:1]})}) == 1


def knowing(side):
    return Knowledge(frozenset({side}))


def forked(rules, state, knowledge):
    try:
        return rules.fork(state, knowledge)
    except Refusal as refusal:
        return str(refusal)


@every_sample
def test_the_captain_is_never_refused_for_any_seats_of_a_unit_and_always_answers_an_awaited_one(sample):
    posts = 0
    for table, player in positions(sample, range(80, 82), 30):
        rules, seats = table.rules.rules, table.rules.seats(table.state)
        unit = player.chance.choice(seats).unit
        crew = [seat for seat in seats if seat.unit == unit and seat.active]
        held = player.chance.sample(crew, player.chance.randint(1, len(crew)))
        keys, view = [seat.key for seat in held], rules.view(table.state, knowing(held[0].side))
        before = dump_state(rules, table.state)
        orders = rules.captain(view, keys, table.now, posts)
        assert dump_state(rules, table.state) == before
        assert orders or not any(seat.awaited for seat in held)
        if orders:
            posts += bool(rules.play(table.state, keys, orders, table.dice(), table.now).events)
    assert posts >= 5


@every_sample
def test_captains_can_finish_a_fork_of_a_random_battle(sample):
    table, player = started(sample, 91)
    player.move()
    rules, fought = table.rules.rules, 0
    for knowledge in (Knowledge(everything=True), knowing(rules.seats(table.state)[0].side)):
        if not isinstance(twin := forked(table.rules, table.state, knowledge), str):
            assert load_state(rules, dump_state(rules, twin)) == twin
            fight = Fight(rules, twin, "fork", Progress(now=table.now))
            fight.finish()
            assert (rules.standing(fight.state).finished, fight.progress.refused) == (True, 0)
            assert isinstance(forked(table.rules, fight.state, knowledge), str)
            fought += 1
    assert fought


@every_sample
def test_another_sides_sealed_orders_change_neither_a_fork_nor_a_captains_post(sample):
    for table, player in positions(sample, range(100, 102), 12):
        rules, state, key = table.rules.rules, table.state, player.seat()
        seats, texts = rules.seats(state), [player.draft(key) for _ in range(2)]
        if not all(texts) or any(word in text for text in texts for word in ("draw", "surrender", "dismiss")):
            continue
        steps = [rules.play(state, [key], text, table.dice(), table.now) for text in texts]
        if not all(step.sealed and rules.standing(step.state) == table.standing for step in steps):
            continue
        poster = next(seat.side for seat in seats if seat.key == key)
        for seat in (seat for seat in seats if seat.side != poster):
            worlds, knowledge = [state, *(step.state for step in steps)], knowing(seat.side)
            forks = [forked(rules, world, knowledge) for world in worlds]
            assert forks[0] == forks[1] == forks[2]
            assert len({rules.captain(rules.view(world, knowledge), [seat.key], 0, 0) for world in worlds}) == 1


@every_sample
def test_a_battle_starts_unsettled_and_a_state_of_no_known_format_is_refused(sample):
    table, _ = started(sample, 0)
    assert not table.standing.settled
    with pytest.raises(FormatError, match="format"):
        table.rules.upgrade({}, table.rules.state_format)
