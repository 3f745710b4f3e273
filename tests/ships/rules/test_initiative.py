"""What the worked cases cannot say: who is told what, the odds that are shown, and the computer captain."""

import random
from fractions import Fraction

import pytest

from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Knowledge
from ships.rules.initiative.rule_set import INITIATIVE
from ships.rules.initiative.view import side_view
from tests.support.contracts.initiative import THREE_SIDES
from tests.support.players import RandomPlayer, Table, fought

HARRIER = {"id": "h", "name": "Harrier", "side": "Mars", "class": "Frigate", "at": "H10"}
TINKER = {"id": "t", "name": "Tinker", "side": "Belt", "class": "Frigate", "at": "M10"}
GHOST = {"id": "g", "name": "Ghost", "side": "Belt", "class": "Stealth Ship", "at": "B18"}
UNAWARE = {"perception": [100]}


def begun(*ships, **options):
    return INITIATIVE.start({"ship": list(ships), "options": options}, Dice(b"", 0, UNAWARE)).state


def played(state, dice=None, **orders):
    for seat, text in orders.items():
        step = INITIATIVE.play(state, [seat], text, Dice(b"", state.turn, UNAWARE | (dice or {})), 0)
        state = step.state
    return step


def advice(state, seat):
    return INITIATIVE.captain(side_view(state, state.ships[seat].side), [seat], 0, 0).splitlines()


@pytest.mark.parametrize("seed", range(6))
def test_no_line_of_a_report_names_a_ship_that_its_reader_has_not_seen(seed):
    table = Table(INITIATIVE, seed)
    step, player, hidden = table.start({"ship": THREE_SIDES}), RandomPlayer(table), 0
    for _ in range(40):
        for sides in ((), ("Mars",), ("Belt",), ("Earth",)):
            knowledge = Knowledge(frozenset(sides))
            view = INITIATIVE.view(step.state, knowledge)
            told = " ".join(event.text for event in step.events if knowledge.admits(event.audience))
            unseen = [ship.name for key, ship in step.state.ships.items() if key not in view.ships]
            assert [name for name in unseen if name in told] == []
            assert {key for missile in view.missiles for key in (missile.source, missile.target)} <= view.ships.keys()
            hidden += len(unseen)
        if not table.standing.finished and (orders := player.draft(seat := player.seat())):
            step = table.post(seat, orders)
    assert hidden


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_battle_reads_the_same_to_the_enemy_with_or_without_a_ship_that_stays_hidden(seed):
    def as_mars_knows_it(*ships):
        chance, mars, record = random.Random(seed), Knowledge(frozenset({"Mars"})), []
        state = begun(*ships)
        while all(state.ships[key].hull > 40 for key in "ht"):
            dice = Dice(str(seed).encode(), state.turn, UNAWARE)
            posts = [(key, "\n".join(advice(state, key))) for key in "ht"]
            if "g" in state.ships:
                lurk = ["scan", "guard", "move to A17", "move to C19", "fire pdc at Harrier", "open from Harrier 2"]
                previews = {order: INITIATIVE.preview(state, ["g"], order, 0) for order in lurk}
                legal = [order for order, seen in previews.items() if seen.lines and "· reveals" not in seen.summary]
                posts.insert(chance.randrange(3), ("g", chance.choice(legal)))
            for key, text in posts:
                step = INITIATIVE.play(state, [key], text, dice, 0)
                state = step.state
                record += [event for event in step.events if mars.admits(event.audience)]
            record += [INITIATIVE.view(state, mars), INITIATIVE.preview(state, ["h"], "close on Gho", 0, "g").offers]
        return record

    assert as_mars_knows_it(GHOST, HARRIER, TINKER) == as_mars_knows_it(HARRIER, TINKER)


def test_a_report_goes_through_steps_5_to_9_in_order():
    state = played(
        begun(HARRIER, TINKER, missile_speed=4), {"gunnery": [10]}, h="fire missile at Tinker", t="hold"
    ).state
    step = played(state, h="scan\nfire rail at Tinker", t="close on Harrier")
    assert [event.text for event in step.events if event.rule == "I4"] == [
        *("Step 5: actions", "Step 6: movement", "Step 7: missiles fly", "Step 8: weapons"),
        *("Step 9: missiles strike", "Initiative for round 3"),
    ]


@pytest.mark.parametrize(
    ("orders", "note"),
    [
        ("fire rail at Tinker", "60% to land 2d10; range 5"),
        ("fire rail at Tinker called drive", "40% to land 2d10; range 5"),
        ("fire pdc at Tinker\nmove to I10", "42% to land 1d10; range 4, only if it closes by 1"),
        ("fire missile at Tinker", "33% to land 4d10; range 5, 5 rounds in flight"),
        ("close on Tinker 3", "ends at K10 if nobody else moves; no weapons or action; 40% strain; d6 damage"),
    ],
)
def test_a_draft_shows_its_odds_from_where_the_ship_will_be(orders, note):
    assert INITIATIVE.preview(begun(HARRIER, TINKER), ["h"], orders, 0).lines[0].note == note


def test_a_missiles_odds_are_those_of_playing_out_every_solution():
    state, chance = begun(HARRIER, TINKER), Fraction()
    for roll in range(1, 101):
        flying = played(state, {"gunnery": [roll]}, h="fire missile at Tinker", t="hold").state.missiles
        chance += sum(Fraction(missile.rating, 100) for missile in flying) * Fraction(70, 100) / 100
    assert (
        INITIATIVE.preview(state, ["h"], "fire missile at Tinker", 0).lines[0].note.startswith(f"{float(chance):.0%}")
    )


@pytest.mark.parametrize(
    ("orders", "warning"),
    [("move to B16", "you stay hidden"), ("move to B15", "reveals you"), ("guard", "firing reveals you")],
)
def test_a_hidden_ships_draft_says_whether_it_gives_the_ship_away(orders, warning):
    assert INITIATIVE.preview(begun(HARRIER, GHOST), ["g"], orders, 0).summary.endswith(f"· {warning}")


def test_the_muster_checks_a_name_against_its_own_side_only():
    assert len(INITIATIVE.muster({"ship": [HARRIER, TINKER | {"name": "Harrier"}]})) == 2
    with pytest.raises(Refusal, match="Two ships"):
        INITIATIVE.muster({"ship": [TINKER, GHOST | {"name": "tinker"}]})


@pytest.mark.parametrize(
    ("change", "words"),
    [({"class": "Sloop"}, "try Corvette"), ({"gunnerz": 2}, "gunnerz"), ({"hull": 0}, "hull"), ({"class": 3}, "class")],
)
def test_a_bad_ship_is_named_with_its_field(change, words):
    with pytest.raises(FormatError, match=f"ship 1.*{words}"):
        INITIATIVE.muster({"ship": [HARRIER | change]})


def test_launches_stop_at_500_missiles_in_flight():
    arsenal = [HARRIER | {"gunners": 100, "missiles": 1000, "at": "A1"}, TINKER]
    state = begun(*arsenal)
    for _ in range(6):
        state = played(state, {"gunnery": [10]}, h="fire missile at Tinker x100", t="hold").state
    assert (len(state.missiles), state.ships["h"].missiles) == (500, 500)


def test_captains_of_a_side_fire_at_one_enemy():
    fleet = [HARRIER, HARRIER | {"id": "k", "name": "Kestrel", "at": "H12"}, TINKER]
    state = begun(*fleet, TINKER | {"id": "w", "name": "Wreck", "at": "M12", "hull": 20})
    assert {line.split()[-1] for key in "hk" for line in advice(state, key) if line.startswith("fire")} == {"Wreck"}


def test_a_captain_guards_against_a_missile_that_is_about_to_arrive_and_repairs():
    state = played(
        begun(HARRIER, TINKER, missile_speed=4), {"gunnery": [10]}, h="fire missile at Tinker", t="hold"
    ).state
    state = INITIATIVE.correct(state, {"Tinker.disabled": ["rail"]}, Dice(b"", 0), 0).state
    assert {"guard", "damage control rail"} <= set(advice(state, "t"))
    assert "guard" not in advice(state, "h")


def test_an_unarmed_captain_runs_for_the_edge():
    hauler = {"name": "Hauler", "side": "Belt", "at": "R10", "hull": 500, "pdc": False}
    assert fought(INITIATIVE, {"ship": [HARRIER, hauler]}, 0).ships["2"].status == "withdrawn"


@pytest.mark.parametrize("seed", range(3))
def test_captains_who_cannot_see_each_other_still_come_to_blows(seed):
    shades = [{"name": at, "side": at, "hull": 20, "stealth": 500, "at": at} for at in ("A1", "T1")]
    assert any(not ship.hull for ship in fought(INITIATIVE, {"ship": shades}, seed).ships.values())


@pytest.mark.parametrize("seed", range(4))
def test_a_captains_orders_are_never_refused_whatever_the_names_and_the_damage(seed):
    names = ["2", "Harrier x2", "Harrier", "called: “drive”"]
    table = Table(INITIATIVE, seed)
    table.start({"ship": [ship | {"name": name} for ship, name in zip(THREE_SIDES, names, strict=True)]})
    chance, posts = random.Random(seed), 0
    while not table.state.winner:
        ship = table.state.awaited()[0]
        broken = {f"{ship.name}.disabled": chance.sample(list(map(str, ship.figures.subsystems)), chance.randrange(3))}
        table.keep(INITIATIVE.correct(table.state, broken, table.dice(), 0))
        table.post(ship.id, "\n".join(advice(table.state, ship.id)))
        posts += 1
    assert posts > 5
    assert advice(table.state, ship.id) == []
