"""Battle files, through `spacewars referee`."""

import copy
import io
import json
import random
import subprocess
import sys
import tomllib
from argparse import Namespace

import pytest

from battles.engine import limits
from spacewars.commands import referee
from tests.support.running import ROOT

SETUP = """\
rules = "power"
dice = { hit = [1] }

[[ship]]
name = "Éclair"
side = "Earth"
class = "NX"

[[ship]]
name = "Raptor"
side = "Klingon"
hull = 40
power = 30
crew = 40
"""
DUEL = f"""{SETUP}
[[post]]
by = "Éclair"
orders = "fire spatial at Raptor"

[[post]]
by = "Raptor"
at = 15
orders = ["hold", "raise shields"]
"""


@pytest.fixture
def run(capsys, monkeypatch):
    def run(file, *, as_json=True):
        data = file if isinstance(file, bytes) else file.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return referee.run(Namespace(file="-", json=as_json)), *capsys.readouterr()

    return run


def test_json_has_the_setup_and_each_post_and_a_refusal_still_exits_0(run):
    status, out, err = run(DUEL)
    result = json.loads(out)
    assert (status, err, result["refused"], result["facts"]["Raptor.hull"]) == (0, "", None, 40)
    assert [(post["refused"], post["facts"]["Raptor.hull"]) for post in result["posts"]] == [(None, 30), ("P2", 30)]
    assert result["posts"][1]["message"] == "Line 2: Raptor has no shields."


def test_the_report_shows_orders_rules_dice_and_refusals(run):
    status, out, _ = run(DUEL, as_json=False)
    assert status == 0
    assert "#1 Éclair, minute 0\n    > fire spatial at Raptor\n    P3  Éclair hits Raptor" in out
    assert "d20=1 (needs ≤ 14) hit" in out
    assert out.endswith("    Refused (P2). Line 2: Raptor has no shields.\n\nThe fight is still on.\n")


def test_a_refused_setup_has_no_posts(run):
    status, out, _ = run(DUEL.replace("Klingon", "Earth"))
    assert (status, json.loads(out)["refused"], json.loads(out)["posts"]) == (0, "C6", [])


@pytest.mark.parametrize(
    "saved",
    [
        DUEL.encode("utf-8-sig"),
        DUEL.encode("utf-16"),
        DUEL.replace("\n", "\r\n"),
        DUEL.replace("hull = 40", 'hull = "40"').replace("power = 30", "power = 30.0"),
        DUEL.replace('"power"', '"Power"').replace('"NX"', '"nx"'),
        f"```toml\n{DUEL}```\n",
        json.dumps(tomllib.loads(DUEL)),
        json.dumps(tomllib.loads(DUEL), ensure_ascii=False).encode("utf-16-le"),
    ],
    ids=["BOM", "UTF-16", "CRLF", "numbers", "case", "fenced", "JSON", "JSON in UTF-16"],
)
def test_a_file_saved_another_way_plays_the_same(run, saved):
    assert run(saved) == run(DUEL)


def test_a_file_in_windows_western_plays_the_same_and_the_guess_is_told(run):
    status, out, err = run(DUEL.encode("cp1252"))
    assert (status, out) == run(DUEL)[:2]
    assert "was read as Windows Western" in err


def test_unscripted_dice_follow_the_seed(run):
    def report(seed):
        return run(DUEL.replace("dice = { hit = [1] }", f"seed = {seed}"), as_json=False)

    reports = [report(seed) for seed in (1, 1, 2, 3, 4)]
    assert reports[0] == reports[1]
    assert len(set(reports)) > 2


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("", "the file is empty"),
        ("rules = ", "not valid TOML"),
        ('{"rules": "power",}', "not valid JSON"),
        ('// a note\n{"rules": "power"}', "not valid JSON"),
        ('{"rules": "power", "rules": "power"}', "'rules' is given twice"),
        ('{"rules": "power", "title": "\\ud83d"}', "\\ud83d is half of a character"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        ("seed = 1", "missing field `rules`"),
        ('rules = "chess"', "no game called 'chess'; try power"),
        (f"format = 2\n{SETUP}", "reads format 1"),
        (f"colour = 1\n{SETUP}", "unknown field `colour`"),
        (f"options = {{ pace = 1 }}\n{SETUP}", "options: unknown field `pace`"),
        (f"options = {{ pacing = 'fast' }}\n{SETUP}", "options, pacing: unknown value 'fast'"),
        (f"{SETUP}hul = 4", "ship 2: unknown field `hul`"),
        (f"{SETUP}shields = -1", "ship 2, shields: expected a whole number of at least 0"),
        (f"{SETUP}shields = 1000001", "ship 2, shields: expected a whole number of at most 1000000"),
        (f"{SETUP}shields = 1.5", "ship 2, shields: expected a whole number"),
        (f"{SETUP}torpedoes = ['quantum']", "ship 2, torpedoes 1: unknown value 'quantum'"),
        (f"{SETUP}class = 'Galaxy'", "ship 2, class: no stock class is called 'Galaxy'"),
        (SETUP.replace("crew = 40", ""), "ship 2: missing field `crew`"),
        (SETUP + "[[ship]]\n" * 199, "at most 200"),
        (SETUP.replace("hit = [1]", "hits = [1]"), "dice: unknown field `hits`"),
        (SETUP.replace("hit = [1]", "hit = [21]"), "a d20 cannot roll 21"),
        (f"{DUEL}[[post]]\nwho = 1", "post 3: unknown field `who`"),
        (f"{DUEL}[[post]]\nat = 14", "post 3, at: minute 14 comes before minute 15"),
        (f"{DUEL}[[post]]\nat = nan", "post 3, at"),
        (f"{DUEL}[[post]]\norders = 'hold'", "post 3: `orders` needs `by`"),
        (f"{DUEL}[[post]]\nwinner = 'Earth'", "post 3: `winner` needs `end = true`"),
        (f"{DUEL}[[post]]\nby = 'Raptor'\nend = true", "post 3: `by` and `end` need a post each"),
        (f"{DUEL}[[post]]\njoin = {{ name = 'Late' }}", "post 3, join: missing field `side`"),
        (f"{DUEL}[[post]]\ntext = '{'a' * 50_001}'", "50,000 characters"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_file_that_cannot_be_read_exits_2_and_names_the_place(run, file, words):
    status, out, err = run(file)
    assert (status, out) == (2, "")
    assert words in err


def test_a_file_past_the_size_limit_is_refused(run, monkeypatch):
    monkeypatch.setattr(limits, "BATTLE_FILE_BYTES", 2**20)
    assert run(DUEL + "#" * 2**20) == (2, "", "spacewars referee: -: a battle file can be 1 MB at most\n")


def test_the_command_reads_a_path_or_says_why_not(tmp_path):
    def command(name):
        code = "import sys, spacewars.cli; sys.exit(spacewars.cli.main())"
        words = [sys.executable, "-c", code, "referee", "--json", tmp_path / name]
        return subprocess.run(words, capture_output=True, text=True, check=False, cwd=ROOT)

    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    played, missing = command("duel.toml"), command("missing.toml")
    assert (played.returncode, len(json.loads(played.stdout)["posts"])) == (0, 2)
    assert missing.returncode == 2
    assert "missing.toml: No such file" in missing.stderr


def test_no_odd_value_in_any_field_crashes_the_referee(run):
    whole = tomllib.loads(DUEL) | {"options": {"pacing": "rounds", "repair_cap": 25}, "seed": 1}
    whole["ship"][0] |= {"id": "a", "torpedoes": ["spatial"], "borg": "assimilated", "enter_raised": True}
    whole["post"] += [
        {"set": {"Raptor.hull": 5, "Raptor.status": "warp", "Raptor.raised": False, "round": 2}},
        {"join": {"name": "Late", "side": "Earth", "class": "NX"}},
        {"leave": "Late"},
        {"back": "Late", "set": {"Late.crew": 1}},
        {"deadline": True},
        {"rewind": 3},
        {"end": True, "winner": "Earth", "dice": {"survival": [20]}},
    ]
    odd = [None, True, -1, 0, 2, 1.5, 1e308, float("nan"), 10**30, "", " ", "x", "\0", "Raptor", [], [[]], {}, {"": {}}]

    def places(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    chance, statuses = random.Random(1), set()
    for _ in range(800):
        file = copy.deepcopy(whole)
        node, key = chance.choice(list(places(file)))
        node[key] = chance.choice(odd)
        statuses.add(run(json.dumps(file), as_json=chance.random() < 0.5)[0])
    assert statuses == {0, 2}
