"""For every game: a played battle exports, verifies, plays, imports and replays the same."""

import json
import re
import zlib
from contextlib import suppress

import pytest

from battles.engine.battle_file import read_battle_file
from battles.engine.errors import Refusal
from battles.engine.playback import play_file
from battles.exports.verifying import verify
from battles.forum import members
from battles.games import GAMES
from battles.models import Action, Campaign, Post, Snapshot
from battles.practice import practice_battles
from battles.visibility.posts import COMPUTER
from spacewars.commands.referee import RULE_SETS
from tests.support.cast import battle, facts, post, signed_in, viewer
from tests.support.leaks import SECRECY
from tests.support.played import WHISPER, archive, exported, imported, played


@pytest.fixture
def elsewhere(cast):
    """Sam's campaign has the same name, so that the two battles' exports can be the same."""
    return members.found(Campaign(name=cast.campaign.name), cast.sam.pk)


def states(thread):
    stored = Snapshot.objects.filter(action__battle=thread.pk).order_by("action__number")
    return [(number, zlib.decompress(kept)) for number, kept in stored.values_list("action__number", "compressed")]


def story(thread):
    page = signed_in(None).get(thread.get_absolute_url() + "?page=1").text
    return re.findall(
        r'<div class="prose".*?>.*?</div>|<summary>.*?</summary>|<span class="lead">.*?<', page, re.DOTALL
    )


def last_facts(data):
    replayed = list(play_file(read_battle_file(data, RULE_SETS)))
    assert [(item.number, str(item.refusal)) for item in replayed if item.refusal] == []
    return replayed[-1].facts


@pytest.mark.parametrize("rules", GAMES)
def test_a_played_battle_exports_verifies_plays_imports_and_replays_the_same(cast, clock, elsewhere, rules):
    thread = played(cast, clock, rules, moves=2)

    # While it is live, the GM's file plays and imports with its boards, and a spectator's imports.
    live = exported(cast.gwen, thread)
    assert last_facts(live) == facts(thread)
    assert [state for _, state in states(imported(live, elsewhere))] == [state for _, state in states(thread)]
    watched = imported(exported(None, thread), elsewhere)
    assert exported(None, watched, "markdown").splitlines()[:-1] == exported(None, thread, "markdown").splitlines()[:-1]
    assert signed_in(None).get(watched.get_absolute_url()).status_code == 200
    assert len(json.loads(exported(None, watched))["post"]) == watched.length

    archive(cast, thread)
    data = exported(None, thread)
    verdict = verify(read_battle_file(data, RULE_SETS))
    assert (verdict.tampered, verdict.other_rules) == (None, None)
    assert verdict.posts == Action.objects.filter(battle=thread.pk).count()
    assert last_facts(data) == facts(thread)
    assert json.loads(data)["archive"]["final_hash"] == battle(thread).head

    copy = imported(data, elsewhere)
    assert states(copy) == states(thread)
    assert story(copy) == story(thread) != []
    for key in ("html", "csv", "bbcode"):
        assert exported(None, copy, key) == exported(None, thread, key)
    assert json.loads(exported(None, copy)) == json.loads(data)
    assert not Post.objects.filter(thread=copy, text__contains=WHISPER).exists()
    assert not Post.objects.filter(thread=copy, author__isnull=False).exists()


@pytest.mark.parametrize("rules", ["power", "initiative"])
def test_a_sandbox_against_the_computer_does_too(cast, clock, elsewhere, rules):
    original = SECRECY[rules].begin(cast)
    clock.wait(minutes=5)
    thread = practice_battles.fork(viewer(cast.ada, original), battle(original))
    for _ in range(3):
        with suppress(Refusal):  # it may be the computer's turn first, or be over already
            post(cast.ada, thread, "surrender")
        clock.wait(days=2)
    data = exported(cast.ada, thread)
    assert (battle(thread).phase, verify(read_battle_file(data, RULE_SETS)).tampered) == ("archived", None)
    assert last_facts(data) == facts(thread)
    copy = imported(data, elsewhere)
    assert states(copy) == states(thread)
    again, table = json.loads(exported(None, copy)), json.loads(data)
    assert (again["fork"], again["post"]) == (table["fork"], table["post"])
    assert COMPUTER in [seat["player"] for seat in again["archive"]["seats"]]


def test_the_battle_that_these_tests_play_has_nearly_every_kind_of_action(cast, clock):
    archive(cast, played(cast, clock, "power", moves=0, seed=2))
    unplayed = set(Action.Kind.values) - set(Action.objects.values_list("kind", flat=True))
    # test_battle_file_parity and test_salting have these.
    assert unplayed == {"muster", "time", "standing", "extend", "pace", "gm-view", "restore"}
