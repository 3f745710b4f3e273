"""After a restore no roll is one that players have seen, and the battle still verifies."""

import json

import pytest

from battles.engine.battle_file import read_battle_file
from battles.exports.verifying import verify
from battles.referee import salting
from spacewars.commands.referee import RULE_SETS
from tests.support.cast import battle, post
from tests.support.pages import read
from tests.support.played import archive, exported, imported
from tests.support.world import undone


def roll(cast, thread):
    return post(cast.ada, thread, text="/roll 6d1000").free_rolls[0]["working"]


@pytest.mark.parametrize("kind", ["muster", "duel"])
def test_each_restore_of_one_backup_rolls_afresh(cast, kind):
    thread = getattr(cast, kind)()
    with undone():
        seen = [roll(cast, thread) for _ in range(3)]
    for _ in range(2):
        with undone():
            salting.ask_of_all()
            seen += [roll(cast, thread) for _ in range(2)]
    assert len(set(seen)) == 7


def test_the_salt_is_secret_until_the_archive_and_then_proves_the_rolls(cast, clock):
    thread = cast.duel(accuracy="dice")
    for _ in range(2):
        post(cast.ada, thread, "fire beam 1 at Raptor", "/roll 6d1000")
        salting.ask_of_all()
        clock.wait(minutes=15)
    post(cast.kor, thread, "fire beam 1 at Enterprise", "/roll 6d1000")
    salt, page = battle(thread).salt, read(cast.gwen, thread.get_absolute_url())
    assert (page.text.count("restored from a backup"), salt in page.html) == (2, False)
    live = exported(cast.gwen, thread)
    assert (salt.encode() in live, verify(read_battle_file(live, RULE_SETS)).tampered) == (False, None)

    archive(cast, thread)
    salting.ask_of_all()
    clock.wait(seconds=5)
    whole = exported(None, thread)
    assert verify(read_battle_file(whole, RULE_SETS)).tampered is None
    assert verify(read_battle_file(whole.replace(salt.encode(), b"0" * 64), RULE_SETS)).tampered
    assert json.loads(exported(None, imported(whole, cast.campaign, cast.gwen.pk))) == json.loads(whole)
