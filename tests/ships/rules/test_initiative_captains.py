"""The levels and styles of the initiative game's computer captain."""

import pytest

from battles.engine.captaincy import AIM_AT_WEAPONS, ALL_GUNS, BOARD_EARLY, CADET, TURTLE, VETERAN
from battles.engine.simulation import Tactics, simulate
from ships.rules.initiative.rule_set import INITIATIVE
from ships.rules.initiative.view import side_view
from tests.ships.rules.test_initiative import HARRIER, TINKER, begun, played

KESTREL = HARRIER | {"id": "k", "name": "Kestrel", "at": "H11"}
NEAR = TINKER | {"at": "J10"}
CRIPPLED = {"scars": {"disabled": ["drive", "pdc", "rail", "tubes"]}}
SPENT = {"scars": {"missiles": 0}}


def advice(level, state, seat="h"):
    return INITIATIVE.captains[level].orders(side_view(state, state.ships[seat].side), [seat], 0, 0).splitlines()


def shots(level, state, seat="h"):
    return [line for line in advice(level, state, seat) if line.startswith("fire")]


def marines(count):
    return {"troops": {"Standard Infantry": count}}


def launched_at_harrier(tinker):
    return played(begun(HARRIER, tinker), {"gunnery": [10]}, h="hold", t="fire missile at Harrier").state


def test_all_guns_closes_and_fires_everything():
    assert advice(ALL_GUNS, begun(HARRIER, NEAR)) == [
        *("close on Tinker 1", "fire rail at Tinker", "fire missile at Tinker", "scan")
    ]


def test_a_veteran_calls_a_shot_only_at_a_ship_on_file_that_will_live_to_miss_its_pdc():
    def calls(harrier, tinker):
        return "fire pdc at Tinker called pdc" in advice(VETERAN, begun(harrier | SPENT, tinker))

    assert calls(HARRIER, NEAR)
    assert not calls(HARRIER, NEAR | {"scars": {"hull": 9}})
    assert not calls(HARRIER, NEAR | {"scars": {"disabled": ["pdc"]}})
    assert not calls(HARRIER | {"registry": []}, NEAR)
    assert "scan" in advice(VETERAN, begun(HARRIER | {"registry": []}, NEAR))


def test_a_veteran_gambles_on_called_shots_when_it_is_losing_and_not_when_it_is_winning():
    def called(ours, theirs):
        harrier, tinker = HARRIER | {"scars": {"hull": ours, "missiles": 0}}, NEAR | {"scars": {"hull": theirs}}
        return [" called " in line for line in shots(VETERAN, begun(harrier, tinker))]

    assert called(25, 70) == [True, True]
    assert called(70, 25) == [False, False]


def test_a_veteran_keeps_its_defence_while_its_pdc_is_out_and_gives_it_up_while_the_enemys_is():
    pdc_out = {"scars": {"disabled": ["pdc"]}}
    assert advice(VETERAN, begun(HARRIER | pdc_out, NEAR))[0] == "open from Tinker 1"
    assert advice(VETERAN, begun(HARRIER, NEAR | pdc_out))[0] == "close on Tinker 1"


def test_a_veteran_launches_from_afar_and_keeps_its_last_missile_until_the_enemy_cannot_guard():
    last = HARRIER | {"scars": {"missiles": 1}}
    assert shots(VETERAN, begun(last, TINKER | {"at": "Q10"})) == ["fire missile at Tinker"]
    assert "fire missile at Tinker" not in shots(VETERAN, begun(last, NEAR))
    assert "fire missile at Tinker" in shots(VETERAN, begun(last, NEAR | {"scars": {"disabled": ["pdc"]}}))


def test_aiming_at_weapons_goes_on_to_the_next_that_works():
    state = begun(HARRIER | SPENT, NEAR | {"scars": {"disabled": ["pdc"]}})
    assert shots(AIM_AT_WEAPONS, state) == ["fire rail at Tinker called rail", "fire pdc at Tinker called rail"]


@pytest.mark.parametrize(
    ("level", "troops", "boards"),
    [(VETERAN, 40, True), (VETERAN, 10, False), (BOARD_EARLY, 10, True), (ALL_GUNS, 40, False)],
)
def test_who_boards_a_cripple_and_holds_fire_on_it(level, troops, boards):
    state = begun(HARRIER | marines(troops), NEAR | CRIPPLED)
    assert ("send boarders to Tinker" in advice(level, state)) == boards
    assert bool(shots(level, state)) != boards


def test_boarding_early_spreads_its_called_shots_but_only_with_troops_aboard():
    state = begun(HARRIER | SPENT | marines(10), NEAR)
    assert [line.split()[-1] for line in shots(BOARD_EARLY, state)] == ["drive", "pdc"]
    assert advice(BOARD_EARLY, begun(HARRIER, NEAR)) == advice(ALL_GUNS, begun(HARRIER, NEAR))


def test_a_veteran_leaves_a_prize_to_the_ally_that_is_boarding_it():
    state = begun(HARRIER | marines(40), KESTREL | marines(40), NEAR | CRIPPLED)
    state = played(state, k="send boarders to Tinker").state
    assert [line for line in advice(VETERAN, state) if line.startswith(("send", "fire"))] == []


def test_a_veteran_joins_an_allys_fire_unless_that_is_already_enough():
    def targets(hull):
        enemies = [NEAR | {"hull": hull}, NEAR | {"id": "w", "name": "Wasp", "at": "J11", "hull": hull + 1}]
        state = played(begun(HARRIER | SPENT, KESTREL, *enemies), k="fire rail at Wasp\nfire pdc at Wasp").state
        return [line.split()[3] for line in shots(VETERAN, state)]

    assert targets(70) == ["Wasp", "Wasp"]
    assert targets(7) == ["Tinker", "Tinker"]


def test_a_veteran_withdraws_a_doomed_ship_only_if_an_ally_can_fight_on():
    doomed, enemy = HARRIER | {"at": "A10", "scars": {"hull": 6}}, TINKER | {"at": "C10"}
    assert "withdraw" in advice(VETERAN, begun(doomed, KESTREL, enemy))
    assert "withdraw" not in advice(VETERAN, begun(doomed, enemy))
    assert "withdraw" not in advice(VETERAN, begun(doomed, KESTREL | {"scars": {"hull": 6}}, enemy))


def test_the_hurt_ship_of_a_veterans_fleet_gives_ground_while_the_rest_close():
    state = begun(HARRIER | {"scars": {"hull": 50}}, KESTREL, NEAR)
    assert [advice(VETERAN, state, seat)[0] for seat in "hk"] == ["open from Tinker 1", "close on Tinker 1"]


def test_a_veteran_steps_away_from_a_missile_that_would_strike():
    def is_struck(level):
        state = launched_at_harrier(TINKER | {"at": "I10"})
        orders = "\n".join(advice(level, state))
        return any(event.rule == "I15" for event in played(state, {"gunnery": [99]}, h=orders, t="hold").events)

    assert is_struck(ALL_GUNS)
    assert not is_struck(VETERAN)


@pytest.mark.parametrize(("level", "guards"), [(CADET, 0), (ALL_GUNS, 1), (TURTLE, 2)])
def test_how_many_guard_against_one_missile(level, guards):
    assert advice(level, launched_at_harrier(NEAR)).count("guard") == guards


def test_a_cadet_with_nothing_but_missiles_fires_them_all():
    tubes_only = HARRIER | {"pdc": False, "rail": False, "scars": {"missiles": 1}}
    assert shots(CADET, begun(tubes_only, NEAR)) == ["fire missile at Tinker"]


@pytest.mark.parametrize("level", INITIATIVE.captains)
def test_every_captain_finishes_a_fleet_fight_and_is_never_refused(level):
    ships = [ship | marines(30) | {"hull": 25} for ship in (HARRIER, KESTREL, TINKER)]
    setup = {"options": {"boarding_systems": 80}, "ship": ships}
    *_, tally = simulate(INITIATIVE, setup, 2, tactics=Tactics(captains={"Mars": level, "Belt": level}))
    assert (tally.refused, tally.unfinished, tally.draws) == (0, 0, 0)


@pytest.mark.parametrize(("better", "worse"), [(VETERAN, ALL_GUNS), (ALL_GUNS, CADET)])
def test_the_levels_are_in_order(better, worse):
    setup = {"ship": [ship | {"class": "Corvette"} for ship in (HARRIER, TINKER)]}
    *_, tally = simulate(INITIATIVE, setup, 20, tactics=Tactics(captains={"Mars": better, "Belt": worse}))
    assert tally.wins["Mars"] >= 13
