"""Every export that a release has written must open in every later one."""

import json

import pytest

from battles.engine.battle_file import read_battle_file
from battles.exports.formats import FORMATS
from battles.exports.verifying import verify
from battles.games import GAMES
from battles.models import Snapshot
from spacewars.commands.referee import RULE_SETS
from tests.fixtures.add import FOLDER, path_for
from tests.support.cast import battle, signed_in
from tests.support.played import exported, imported


def test_the_present_rules_of_every_game_have_a_kept_export():
    missing = [rules_id for rules_id, game in GAMES.items() if not path_for(game.rules).exists()]
    assert missing == [], "run `python -m tests.fixtures.add`"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_kept_export_still_verifies_imports_and_opens(cast, path):
    data = path.read_bytes()
    file = read_battle_file(data, RULE_SETS)
    tampered = verify(file).tampered
    assert tampered is None, f"{tampered}. If a rule or its report has changed, raise the rule set's version"

    thread = imported(data, cast.campaign)
    assert battle(thread).head == file.archive.final_hash
    assert Snapshot.objects.count() == sum(bool(post.log.state) for post in file.posts)
    assert "Captain Reyes" in signed_in(None).get(f"{thread.get_absolute_url()}?page=1").text
    written = {key: exported(None, thread, key) for key in FORMATS}
    assert b"<template" in written["html"]
    assert [post["log"]["hash"] for post in json.loads(written["json"])["post"]] == [p.log.hash for p in file.posts]
