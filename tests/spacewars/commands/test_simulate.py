"""`spacewars simulate`."""

import json
import subprocess
import sys

import pytest

from battles.games import GAMES
from spacewars.cli import main
from spacewars.commands.simulate import STOCK

HAULERS = """
rules = "power"
ship = [
  { name = "Red", side = "Red", hull = 9, power = 0, crew = 9 },
  { name = "Blue", side = "Blue", hull = 9, power = 0, crew = 9 },
]
"""
PILLOWS = """
rules = "power"
options = { pacing = "rounds", stalemate_rounds = 0 }
ship = [
  { name = "Red", side = "Red", hull = 9999, power = 1, crew = 9, emitters = 1, emitter_damage = 1 },
  { name = "Blue", side = "Blue", hull = 9999, power = 1, crew = 9, emitters = 1, emitter_damage = 1 },
]
"""


@pytest.fixture
def run(capsys):
    def simulate(*arguments):
        try:
            status = main(["simulate", *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return simulate


def test_the_list_names_every_scenario_that_the_site_offers_once(run):
    status, out, _ = run("--list")
    assert status == 0
    assert sorted(out.splitlines()) == sorted(name for game in GAMES.values() for name in game.scenarios)


def test_the_json_adds_up_and_progress_keeps_to_standard_error(run):
    status, out, err = run("border-duel", "--battles", 6, "--seed", 3, "--json")
    result = json.loads(out)
    assert (status, result["battles"], result["seed"], result["unfinished"], result["refused"]) == (0, 6, 3, 0, 0)
    assert list(result["wins"]) == ["Earth", "Klingon"]
    assert sum(result["wins"].values()) + result["draws"] == sum(result["rounds"]["counts"].values()) == 6
    lengths = list(map(int, result["rounds"]["counts"]))
    assert (result["rounds"]["min"], result["rounds"]["max"]) == (min(lengths), max(lengths))
    assert err.endswith("6 of 6 battles\n")


def test_a_seed_gives_the_same_result_by_name_by_title_and_by_file_and_another_seed_does_not(run):
    outs = [run(name, "--battles", 6, "--json")[1] for name in ("prize-crew", "Prize Crew", STOCK["prize-crew"])]
    assert len(set(outs)) == 1
    other = json.loads(run("prize-crew", "--battles", 6, "--json", "--seed", 1)[1])
    assert other | {"seed": 0} != json.loads(outs[0])


def test_it_loads_no_django_and_no_two_processes_disagree():
    code = "import sys, spacewars.cli as c; c.main('simulate frigate-duel --battles 3'.split());"
    code += "sys.exit('django' in sys.modules)"
    runs = [
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, env={"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0].stdout == runs[1].stdout
    assert b"Blue wins" in runs[0].stdout


def test_a_battle_that_will_not_end_is_unfinished(run, tmp_path):
    (path := tmp_path / "pillows.toml").write_text(PILLOWS)
    result = json.loads(run(path, "--battles", 1, "--json")[1])
    assert (result["unfinished"], result["rounds"]["median"]) == (1, None)


def test_a_files_posts_are_left_out_and_it_says_so(run, tmp_path):
    (path := tmp_path / "haulers.toml").write_text(HAULERS + '[[post]]\nby = "Red"\norders = "surrender"')
    status, out, err = run(path, "--battles", 2)
    assert (status, "2 battles" in out, "posts and scripted dice are left out" in err) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["border-dual"], "did you mean border-duel?"),
        (["border-duel", "--battles", "0"], "a number from 1 to"),
        (["border-duel", "--seed", "x"], "--seed"),
        (["."], "Is a directory"),
        ([], "scenario --list is required"),
    ],
)
def test_a_bad_command_is_named(run, arguments, words):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert words in err


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "empty"), (HAULERS.replace('side = "Blue"', 'side = "Red"'), "two sides"), (HAULERS + "x = 1", "`x`")],
)
def test_a_bad_file_is_named(run, tmp_path, text, words):
    (path := tmp_path / "bad.toml").write_text(text)
    status, out, err = run(path)
    assert (status, out) == (2, "")
    assert words in err


def test_a_side_can_post_first_and_play_a_style(run):
    status, out, _ = run("border-duel", "--battles", 6, "--first", "earth", "--captain", "KLINGON=Cadet", "--json")
    result = json.loads(out)
    assert (status, result["first"], result["captains"]) == (0, "Earth", {"Klingon": "cadet"})
    assert result["wins"] == {"Earth": 6, "Klingon": 0}


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--first", "Erth"], "the nearest is 'Earth'"),
        (["--captain", "Earth=brave"], "try veteran, cadet"),
        (["--captain", "turtle"], "such as Earth=turtle"),
    ],
)
def test_a_side_or_a_style_that_there_is_not_is_named(run, arguments, says):
    status, _, error = run("border-duel", *arguments)
    assert (status, says in error) == (2, True)
