"""`spacewars verify`, on the kept exports."""

import json
import subprocess
import sys

import pytest

from battles.engine import deltas
from spacewars.commands.referee import RULE_SETS
from tests.fixtures.add import path_for
from tests.support.kept_exports import first, has_dice, kept, rechained, verified


@pytest.fixture
def run(tmp_path, capsys):
    return lambda table: verified(table, tmp_path, capsys)


def other_face(post):
    roll = post["log"]["rolls"][0]
    roll[4] = roll[4] % roll[3] + 1
    if "dice" in post:
        post["dice"][roll[0]][0] = roll[4]


def test_the_command_loads_no_django_and_prints_the_final_hash():
    script = "import sys; from spacewars.cli import main; print(main(sys.argv[1:]), 'django' in sys.modules)"
    command = [sys.executable, "-c", script, "verify", str(path_for(RULE_SETS["power"]))]
    out = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert f"\nFinal hash: {kept()['archive']['final_hash']}\n" in out
    assert (out.split(":")[0], out.splitlines()[-1]) == ("Verified", "0 False")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("forge", [lambda table: table, rechained], ids=["edited", "rechained"])
def test_changing_one_roll_or_one_order_fails_at_that_post(run, rules, forge):
    assert run(forge(kept(rules)))[0] == 0

    table = kept(rules)
    place, post = first(table, has_dice if RULE_SETS[rules].dice else has_free_roll)
    other_face(post)
    status, out = run(forge(table))
    assert (status, out.startswith(f"FAILED at post {place}"), "the secret gives" in out) == (1, True, True)

    table = kept(rules)
    place, post = first(table, lambda post: "orders" in post)
    post["orders"] = "surrender"
    status, out = run(forge(table))
    assert (status, out.startswith(f"FAILED at post {place}")) == (1, True)


def kind(name):
    return lambda post: post["log"]["kind"] == name


def has_free_roll(post):
    return "rolls" in post.get("told", {})


@pytest.mark.parametrize(
    ("wanted", "change", "words"),
    [
        (has_dice, lambda post: next(iter(post["dice"].values())).append(99), "its `dice`"),
        (has_dice, lambda post: post.update(at=post["at"] + 1), "its `at`"),
        (has_dice, lambda post: post.update(by="Nobody"), "its `by`"),
        (has_dice, lambda post: post["log"]["events"][0].update(text="All miss"), "its hash"),
        (has_dice, lambda post: post["log"].update(rules_version=7), "its hash"),
        (has_dice, lambda post: post["log"].update(state="AAAA"), "its `state`"),
        (has_dice, lambda post: post["log"].pop("state"), "the state that it leaves"),
        (has_dice, lambda post: post["told"].update(struck=not post["told"].get("struck")), "struck out"),
        (kind("correction"), lambda post: post["set"].update(round=9), "its `set`"),
        (has_free_roll, lambda post: post["told"]["rolls"][0].update(total=14), "the free roll"),
        (has_free_roll, lambda post: post["told"].pop("rolls"), "its free rolls"),
        (kind("talk"), lambda post: post["log"].update(events=[{"rule": "C6", "text": "Earth wins"}]), "no report"),
        (lambda post: "told" not in post, lambda post: post["log"].update(hash="0" * 64), "its hash"),
    ],
)
def test_any_other_change_fails_at_its_post(run, wanted, change, words):
    table = kept()
    place, post = first(table, wanted)
    change(post)
    status, out = run(table)
    assert (status, out.startswith(f"FAILED at post {place}"), words in out) == (1, True, True), out


def test_a_forged_report_is_caught_by_the_rules_even_with_a_whole_chain(run):
    table = kept()
    place, post = first(table, has_dice)
    post["log"]["events"][-1]["text"] = "Nothing happens\n\x1b[2JVerified"
    status, out = run(rechained(table))
    assert status == 1
    assert out.startswith(f"FAILED at post {place} (#{post['told']['number']} in the thread): its report says “Nothing")
    assert ("\x1b" in out, len(out.splitlines())) == (False, 2)


def test_a_forged_state_is_caught_by_the_rules(run):
    table = kept()
    place, start = first(table, kind("start"))
    start["log"]["state"] = deltas.packed(deltas.unpacked(start["log"]["state"], b"").replace(b"30", b"31"), b"")
    assert run(table)[1].startswith(f"FAILED at post {place} ")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table["archive"].update(secret="1" * 64), "FAILED: the secret is not the one"),
        (lambda table: table["archive"].update(winner="Vulcan"), "FAILED: the winner"),
        (lambda table: table["ship"][0].update(hull=31), "the setup, its dice or its report changed"),
        (lambda table: table["post"].pop(), "the chain stops here"),
        (lambda table: table["post"].pop(5), "FAILED at post 6"),
    ],
)
def test_the_secret_the_setup_and_the_length_are_checked(run, change, words):
    change(table := kept())
    status, out = run(table)
    assert (status, words in out) == (1, True), out


def test_a_file_that_another_program_has_saved_again_still_verifies(run):
    table = kept()
    table["ship"][0]["hull"] = float(table["ship"][0]["hull"])
    resaved = json.loads(json.dumps(rechained(table), sort_keys=True), parse_int=float)
    assert run(resaved) == run(kept())


def test_words_can_be_edited_since_the_chain_does_not_cover_them(run):
    table = kept()
    first(table, lambda post: "text" in post)[1]["text"] = "A better line."
    assert run(table)[0] == 0


def test_a_new_version_of_the_rules_is_told_from_tampering(run, monkeypatch):
    table, tampered, rules = kept(), kept(), RULE_SETS["power"]
    version, settle = rules.version, rules.settle
    monkeypatch.setattr(rules, "version", version + 1)
    status, out = run(table)
    assert (status, f"though version {version} judged some" in out) == (0, True)

    monkeypatch.setattr(rules, "settle", lambda *given: type(step := settle(*given))(step.state, step.events[:-1]))
    status, out = run(table)
    assert (status, out.startswith(f"RULES CHANGED at post {first(table, kind('aftermath'))[0]} ")) == (1, True)
    assert "The chain of hashes is whole" in out

    tampered["post"][-1]["log"]["events"] = []
    assert run(tampered)[1].startswith(f"FAILED at post {len(table['post'])} ")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table["archive"].pop("secret"), "exported before it was archived"),
        (lambda table: table.pop("archive"), "missing field `archive`"),
        (lambda table: table["post"][2].pop("log"), "post 3: missing field `log`"),
        (lambda table: table["post"][2]["log"].update(kind="feast"), "post 3, log, kind: unknown value 'feast'"),
    ],
)
def test_a_file_that_cannot_be_checked_exits_2_and_says_why(run, change, words):
    change(table := kept())
    status, out = run(table)
    assert (status, words in out) == (2, True), out
