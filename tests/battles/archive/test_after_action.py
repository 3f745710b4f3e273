from dataclasses import replace

import pytest

from battles import games
from battles.archive.chart import chart
from battles.engine.events import Throw
from battles.games import Strength
from battles.models import Action, Seat, Snapshot
from battles.practice import practice_battles
from battles.referee import gm, muster
from battles.visibility.luck import Luck, chance_of
from battles.visibility.strength_history import MOST_SAMPLES, Sample, StrengthHistory
from tests.support import fights
from tests.support.cast import VIGIL, battle, facts, post, signed_in, viewer
from tests.support.long_battle import lengthen
from tests.support.pages import Page


def report(thread, user=None):
    response = signed_in(user).get(f"/threads/{thread.pk}/after-action/")
    assert response.status_code == 200
    return response


def luck(thread):
    return {item.name: (item.throws, item.passed) for item in report(thread).context["debrief"].luck}


def rolled(thread, *purposes, roller=None):
    rolls = [roll for action in Action.objects.filter(battle=thread.pk) for roll in action.rolls]
    return [value for purpose, who, _, _, value in rolls if purpose in purposes and roller in (None, who)]


def test_it_tells_the_result_the_losses_the_damage_and_the_survival_rolls(cast):
    thread = cast.duel(raptor={"hull": 16})
    post(cast.kor, thread, "fire beam 4 at Enterprise x3")
    post(cast.ada, thread, "fire beam 4 at Raptor x2")
    response = report(fights.finish(cast, thread))
    text = " ".join(Page(response).text.split())
    for told in ("Earth wins", "Raptor destroyed.", "24 of 100 hull points lost", "−24 · 76 of 100"):
        assert told in text
    assert f"Enterprise rolls {rolled(thread, 'survival')[0]} for survival" in text
    assert [row.totals for row in response.context["chart"].rows] == [[100, 16], [76, 16], [76, 0]]
    assert "Earth goes from 100 to 76 hull points. Klingon goes from 16 to 0" in " ".join(response.text.split())


def test_the_secret_and_the_final_hash_wait_for_the_archive(cast):
    thread = fights.finish(cast, cast.duel())
    stored = battle(thread)
    assert not any(hidden in report(thread, cast.gwen).text for hidden in (stored.secret, stored.head))
    stored = battle(fights.archive(cast, thread))
    text = report(thread).text
    assert all(shown in text for shown in (stored.secret, stored.head, "spacewars verify", "/export/"))


def test_a_practice_battle_is_reported_to_its_player_alone_and_names_the_computer(cast):
    thread = fights.fight(practice_battles.start(cast.ada.pk, games.GAMES["power"]), 1)
    assert {player for force in report(thread, cast.ada).context["forces"] for player in force.players} == {
        "ada",
        "Computer captain",
    }
    assert signed_in(cast.gwen).get(f"/threads/{thread.pk}/after-action/").status_code == 404


def test_a_muster_has_nothing_to_report_even_once_archived(cast):
    thread = cast.muster()
    assert "no fighting to report" in report(thread).text
    gm.archive(viewer(cast.gwen, thread), "Nobody came.")
    assert "no fighting to report" in report(thread).text


def test_luck_counts_each_players_own_rolls_and_forgets_those_that_were_rewound(cast):
    thread = cast.duel(accuracy="dice")
    kept = post(cast.ada, thread, "fire beam 4 at Raptor x3")
    hits = rolled(thread, "hit")
    post(cast.kor, thread, "fire beam 4 at Enterprise x2")
    assert luck(thread)["kor"][0] == 2
    gm.rewind(viewer(cast.gwen, thread), kept.key, "Out of turn.")
    gm.replace_player(viewer(cast.gwen, thread), Seat.objects.get(player=cast.ada).key, cast.amy.pk, "Away.")
    assert luck(thread) == {"ada": (3, sum(value <= 17 for value in hits))}
    assert report(thread).context["debrief"].luck[0].expected == pytest.approx(3 * 0.85)
    assert (
        [row.totals[0] for row in report(thread).context["chart"].rows][-1] == facts(thread)["Enterprise.hull"] == 100
    )


def test_in_a_sealed_round_a_roll_is_its_officers_and_not_the_last_posters(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL, first_seat_only=True)
    muster.take_seat(viewer(cast.amy, thread), battle(thread).setup["ship"][0]["id"])
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Ghost", "side": "Klingon"})
    muster.start(viewer(cast.ada, thread))
    post(cast.amy, thread, "fire C1 at Ghost lane C")
    post(cast.ada, thread, "hold")
    post(cast.kor, thread, "hold")
    skill = facts(thread)["Vigil.skill.gunnery"]
    assert luck(thread) == ({"amy": (1, rolled(thread, "gunnery")[0] <= skill)} if skill < 10 else {})


@pytest.mark.parametrize("rules", ["power", "tiles", "initiative"])
def test_in_a_whole_fight_each_throw_is_traced_to_the_die_that_was_rolled_for_it(cast, rules, monkeypatch):
    """The rules that set a target number, by the purposes of their dice."""
    aimed = {"hit", "escape", "gunnery", "pilot", "drone", "intercept", "repair", "medical"}
    aimed |= {"perception", "missile", "engineering", "endurance", "defence"}
    thread, traced = fights.archive(cast, fights.fight(fights.begin(cast, rules), 10)), []
    game = games.GAMES[rules]
    monkeypatch.setitem(games.GAMES, rules, replace(game, rolled_by=lambda view, roll: traced.append(roll) or ""))
    report(thread)
    assert len(traced) > 5
    assert {roll.purpose for roll in traced} <= aimed


@pytest.mark.parametrize(
    ("throw", "chance"),
    [
        (Throw(20, 1, at_most=17), 0.85),
        (Throw(20, 1, at_least=11), 0.5),
        (Throw(10, 1, at_most=14), 1),
        (Throw(6, 1), 0),
    ],
)
def test_the_odds_of_a_throw(throw, chance):
    assert chance_of(throw) == chance


@pytest.mark.parametrize(
    ("throws", "passed", "verdict"),
    [
        (16, 12, "Very lucky"),
        (16, 10, "Lucky"),
        (16, 9, "As the odds said"),
        (16, 6, "Unlucky"),
        (4, 4, "Too few to tell"),
    ],
)
def test_the_verdict_goes_by_standard_deviations(throws, passed, verdict):
    coin = Luck("ada", "blue")
    for number in range(throws):
        coin.add(Throw(2, 1 if number < passed else 2, at_most=1))
    assert coin.verdict == verdict


def test_a_long_battle_opens_only_a_sample_of_its_states(cast, monkeypatch):
    thread = cast.duel()
    post(cast.ada, thread, "fire beam 4 at Raptor")
    lengthen(thread, 400)
    opened, load = [], Snapshot.load_state
    monkeypatch.setattr(Snapshot, "load_state", lambda *arguments: opened.append(1) or load(*arguments))
    samples = report(thread).context["debrief"].strength_history.samples
    assert len(opened) == MOST_SAMPLES + 1
    assert (samples[0].total("Klingon"), samples[-1].total("Klingon"), samples[-1].number) == (100, 92, 400)


@pytest.mark.parametrize("points", [1, 7, 100, 999, 200_000_000])
def test_the_chart_stays_in_its_frame_with_a_few_round_levels(points):
    unit = Strength(unit="1", name="Ajax", side="Earth", points=points, full=points)
    drawn = chart(StrengthHistory([Sample("a", 4, [unit]), Sample("b", 4 + points, [])], True), {"Earth": "blue"})
    assert all(0 <= float(at) <= 100 for point in drawn.lines[0].points.split() for at in point.split(","))
    assert 2 <= len(drawn.levels) <= 6
    assert 1 <= len(drawn.posts) <= 6
    assert drawn.levels[-1].value >= points


@pytest.mark.parametrize("rules", ["ground", "deck"])
def test_an_armys_full_strength_stays_the_same_as_its_groups_split_and_fall(cast, rules):
    samples = report(fights.fight(fights.begin(cast, rules), 14)).context["debrief"].strength_history.samples
    assert len({sum(unit.full for unit in sample.units) for sample in samples}) == 1
    assert sum(unit.points for unit in samples[-1].units) < sum(unit.points for unit in samples[0].units)
