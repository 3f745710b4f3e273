"""Change what a reader may not know, and every export of theirs stays the same, byte for byte."""

import json

import pytest

from battles.exports.formats import FORMATS
from battles.forum import editing
from battles.models import Post
from battles.referee import gm
from tests.support.cast import battle, post, viewer
from tests.support.leaks import SECRECY, forum_secrets
from tests.support.played import archive, exported, table_of
from tests.support.secrecy import Told

pytestmark = pytest.mark.usefixtures("ambush_is_registered")


def all_exports(user, thread, private=True):
    return {key: exported(user, thread, key, private=private).decode() for key in FORMATS}


def holding(words, user, thread, **options):
    return {key for key, text in all_exports(user, thread, **options).items() if words in text}


@pytest.mark.parametrize("rules", SECRECY)
def test_what_a_reader_may_not_know_changes_none_of_their_exports(cast, rules):
    thread = SECRECY[rules].begin(cast)

    def everything():
        """Markdown is made from the same entries as BBCode."""
        enemy = [exported(cast.ada, thread, key, private=True) for key in FORMATS if key != "markdown"]
        return [*enemy, exported(None, thread)]

    before = everything()
    for changes in (SECRECY[rules].secrets, forum_secrets):
        for secret in changes(cast, thread):
            if isinstance(secret, Told):
                before = everything()
                assert secret.but_not not in str(before)
            assert everything() == before, secret

    post(cast.amy, thread, text="Out loud.")
    gms = all_exports(cast.gwen, thread)
    assert {key for key, text in gms.items() if "Out loud." in text} == set(FORMATS) - {"csv"}
    assert (battle(thread).secret in str(gms), battle(thread).head in str(gms)) == (False, False)
    numbers = [item["log"]["number"] for item in table_of(cast.ada, thread)["post"]]
    assert numbers == list(range(1, len(numbers) + 1))


def test_hidden_units_and_their_dice_reach_their_own_side_and_at_last_the_archive(cast):
    thread = SECRECY["ambush"].begin(cast)
    post(cast.kor, thread, "dive deep", "Nothing to see.")
    post(cast.kor, thread, text="Truly nothing.")
    with_orders, without = table_of(cast.ada, thread)["post"][-2:]
    assert with_orders["log"] | {"number": 0} == without["log"] | {"number": 0}

    post(cast.ada, thread, "hold")
    for secret in ("Ghost", "dive deep", battle(thread).setup["boat"][1]["id"]):
        assert holding(secret, cast.ada, thread) == holding(secret, None, thread) == set()
        assert "json" in holding(secret, cast.gwen, thread)
    assert holding("dive deep", cast.kor, thread) == set(FORMATS) - {"csv"}
    assert holding("dive deep", None, archive(cast, thread)) == set(FORMATS) - {"csv"}


def test_an_archive_says_of_a_whisper_only_that_one_was_made(cast, clock):
    thread = cast.duel()
    clock.wait(minutes=2)
    whisper = post(cast.kor, thread, text="I mean to run.\n/roll d997", to="gm", character="Kor the Sly")
    post(cast.ada, thread, "raise shields", "A feint.\n/roll d991", to=str(cast.amy.pk))
    archive(cast, thread)

    link = table_of(cast.sam, thread, private=True)["post"][whisper.place - 1]
    log = {"number": whisper.place, "kind": "talk", "at": 120, "rules_version": battle(thread).rules.version}
    assert link == {"at": 2.0, "log": log | {"hash": whisper.action.hash}}
    files = {name: str(all_exports(getattr(cast, name), thread)) for name in ("ada", "amy", "kor", "gwen", "sam")}
    unasked = str(all_exports(cast.gwen, thread, private=False))
    for words, readers in (("I mean to", "kor gwen"), ("1d997", "kor gwen"), ("A feint", "ada amy gwen")):
        assert [name for name, text in files.items() if words in text] == readers.split()
        assert words not in unasked
    rolls = [roll for item in table_of(None, thread)["post"] for roll in item["log"].get("rolls", ())]
    assert ("free" not in json.dumps(rolls), holding("the Sly", None, thread)) == (True, set())


def test_deleted_edited_and_hidden_words_stay_out(cast):
    thread = cast.duel()
    editing.delete(viewer(cast.kor, thread), post(cast.kor, thread, text="Second thoughts."))
    editing.edit(viewer(cast.kor, thread), post(cast.kor, thread, text="First draft."), "Fair copy.")
    Post.objects.filter(pk=post(cast.sam, thread, text="Rude.\n/roll d6 Ruder", character="Rudest").pk).update(
        hidden=True
    )
    gm.end(viewer(cast.gwen, thread), "", "Enough.")
    archive(cast, thread)
    assert holding("Second thoughts", cast.kor, thread) == holding("First draft", cast.gwen, thread) == set()
    assert holding("Rude", cast.ada, thread) == holding("Rude", cast.gwen, thread, private=False) == set()
    assert holding("Ruder", cast.gwen, thread) == set(FORMATS)
