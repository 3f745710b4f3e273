import io
import json
from argparse import Namespace
from importlib import import_module
from typing import get_args

import pytest
from django.db import connection

from battles.engine import deltas, limits, records
from battles.engine.errors import FormatError, Refusal
from battles.exports import staging
from battles.forum import docks
from battles.models import Action, Battle, Campaign, Follow, Post, Snapshot, Thread
from battles.notices import spreading
from battles.notices.models import Notice
from battles.referee import gm, muster
from spacewars.commands.referee import RULE_SETS
from tests.support.cast import battle, post, signed_in, viewer
from tests.support.kept_exports import encoded, first, has_dice, kept, rechained
from tests.support.pages import Page, all_rows
from tests.support.played import archive, exported, imported, upload, whole_thread


def test_a_file_can_hold_every_kind_of_action():
    assert set(get_args(records.Kind)) == set(Action.Kind.values)


def test_a_gm_imports_a_read_only_archive_whose_authors_are_only_names(cast, clock):
    client = signed_in(cast.gwen)
    # Past the size that Django keeps in memory, and past its limit for a form's other fields.
    response = upload(client, cast.campaign, data := encoded(kept()) + b" " * 3_000_000)
    thread = Thread.objects.get()
    for answer in (response, upload(client, cast.campaign, data)):  # a second time adds nothing
        assert Page(answer).find("a", href=thread.get_absolute_url())
    assert (list(Thread.objects.all()), list(Campaign.objects.all())) == ([thread], [cast.campaign])

    page = whole_thread(cast.ada, thread)
    assert "Imported from a battle file of “Altair War”" in page.text
    assert "<b>ada</b>" in page.html
    assert not [link for link in page.find("a") if link["href"].startswith("/players/")]
    assert kept()["archive"]["final_hash"] in page.text
    assert cast.campaign.audit.get().deed == "imported a battle"

    before = all_rows()
    for deed in (
        lambda: post(cast.ada, thread, text="Me again."),
        lambda: muster.take_seat(viewer(cast.ada, thread), battle(thread).seats.first().key),
        lambda: gm.rewind(viewer(cast.gwen, thread), thread.posts.last().key, "No."),
    ):
        with pytest.raises(Refusal, match="archived"):
            deed()
    clock.wait(days=9)
    assert all_rows() == before
    assert not Notice.objects.exists()


def test_followers_are_not_told_of_an_imported_battle_however_recent(cast):
    thread = cast.duel()
    post(cast.ada, thread, text="Hailing.")
    data = exported(cast.ada, archive(cast, thread))
    Follow.objects.create(user=cast.amy, campaign=cast.campaign)
    imported(data, cast.campaign)
    spreading.spread()
    assert list(Notice.objects.filter(user=cast.amy).values_list("thread", flat=True)) == [thread.pk]


def test_prose_is_rendered_afresh_and_names_stay_text(cast):
    table = kept()
    _, told = first(table, lambda post: "text" in post)
    told["text"] = "<script>x</script> [url=javascript:x]a[/url] @ada **bold** ![a cat](/pictures/0-1x1.webp)\x00"
    told["told"] |= {"author": "<img src=x>\n\x00", "character": "<script>"}
    table["title"] = "<script>\x00"
    page = whole_thread(None, imported(encoded(table), cast.campaign))
    assert (page.unsafe(), page.find("img")) == ([], [])
    assert "<strong>bold</strong> a cat" in page.html
    assert not Notice.objects.exists()


def test_whispers_and_hidden_words_in_a_file_are_for_the_new_gms_alone(cast):
    thread = cast.duel()
    post(cast.ada, thread, text="For Kor’s ears.\n/roll d997", to=str(cast.kor.pk))
    post(cast.ada, thread, "raise shields", "For the GM’s ears.", to="gm")
    Post.objects.filter(pk=post(cast.ada, thread, text="Rude words.").pk).update(hidden=True)
    copy = imported(exported(cast.ada, archive(cast, thread), private=True), cast.campaign)
    private = ("For Kor’s ears.", "d997", "Whisper to kor", "For the GM’s ears.", "Rude words.")
    assert [words for words in private if words not in whole_thread(cast.gwen, copy).text] == []
    for user in (None, cast.ada, cast.kor):
        text = whole_thread(user, copy).text
        assert ([words for words in private if words in text], "raise shields" in text) == ([], True)


def test_a_muster_that_never_started_imports(cast):
    thread = cast.muster("tiles")
    for data in (exported(None, thread), exported(cast.gwen, thread), exported(None, archive(cast, thread))):
        copy = imported(data, cast.campaign)
        assert "The muster is open" in whole_thread(None, copy).text
        assert b"and no board" in exported(None, copy, "html")


def test_a_battle_fought_under_older_rules_keeps_its_own_boards(cast, monkeypatch):
    table, rules = kept(), RULE_SETS["power"]
    monkeypatch.setattr(rules, "version", rules.version + 1)
    monkeypatch.setattr(rules, "play", lambda *_: (_ for _ in ()).throw(Refusal("P1", "That order is gone")))
    thread = imported(encoded(table), cast.campaign)
    assert Snapshot.objects.count() == sum("state" in post["log"] for post in table["post"])
    assert "another version of the rules" in whole_thread(None, thread).text

    # Those states are the file's word, and one that no page could draw is refused.
    place, last = first(table, lambda post: post["log"]["kind"] == "aftermath")
    state = json.loads(bytes(battle(thread).state))
    next(iter(state["state"]["ships"].values()))["pursuing"] = "nobody"
    last["log"]["state"] = deltas.packed(encoded(state), b"")
    with pytest.raises(FormatError, match=f"post {place}, log, state: no board"):
        imported(encoded(table), cast.campaign)


def changed(change, forge=lambda table: table):
    def make():
        change(table := kept())
        return encoded(forge(table))

    return make


def last(table):
    return table["post"][-1]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "That file is empty"),
        (lambda: encoded(kept())[:-40], "not valid JSON"),
        (lambda: b"<!DOCTYPE html>", "not valid TOML"),
        (lambda: b'rules = "power"', "hand-written battle file"),
        (lambda: b'{\n"rules":\n' + b"[" * 100_000, "line 3: the file is nested too deeply"),
        (lambda: b"\n" + b"a." * 100_000 + b"a = 1", "line 2: the file is nested too deeply"),
        (lambda: b"{" + b"[]" * 4_000_000, "4,000,000 lists and tables"),
        (changed(lambda t: t["post"][1].update(set=json.loads("[" * 99 + "]" * 99))), "post 2, set 1: the file is nes"),
        (changed(lambda t: first(t, has_dice)[1].update(orders="hold")), "has been altered"),
        (changed(lambda t: last(t)["told"].update(posted="last week")), "told, posted: expected a time"),
        (changed(lambda t: last(t).update(text="[quote]" * 11 + "[/quote]" * 11)), "text: Quotes can be nested"),
        (changed(lambda t: last(t)["log"]["events"][0].update(text="\x00"), rechained), "a NUL character"),
        (changed(lambda t: last(t)["log"]["events"][0].update(weight="3"), rechained), "log, events"),
        (changed(lambda t: last(t)["log"].update(rules_version=99), rechained), "must upgrade"),
        (changed(lambda t: t["archive"].update(sides=[["A", "blue"], ["B", '"><']])), "archive, sides"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_imports_nothing(cast, make, words):
    client, before = signed_in(cast.gwen), all_rows()
    assert words in Page(upload(client, cast.campaign, make())).text
    assert all_rows() | {"Import": []} == before


def test_an_oversized_upload_is_refused_before_it_is_read(cast):
    class Unread(io.BytesIO):
        def read(self, *_):
            raise AssertionError("the body was read")

    client, length = signed_in(cast.gwen, enforce_csrf_checks=True), str(2 * limits.BATTLE_FILE_BYTES)
    response = upload(client, cast.campaign, b"{}", CONTENT_LENGTH=length, **{"wsgi.input": Unread()})
    assert (response.status_code, "50 MB at most" in response.text) == (413, True)
    assert upload(client, cast.campaign, encoded(kept())).status_code == 403  # with no CSRF token
    assert not Battle.objects.exists()


def test_nothing_shows_until_the_last_row_is_in_and_a_failure_leaves_nothing(cast, monkeypatch):
    monkeypatch.setattr(staging, "BATCH", 10)
    client, before, answers = signed_in(cast.gwen), all_rows(), []

    def fail_third_batch(execute, sql, *more):
        if sql.startswith('INSERT INTO "battles_post"') and Post.objects.count() == 20:
            answers.append(client.get(Thread.objects.get().get_absolute_url()).status_code)
            raise OSError("the disk is full")
        return execute(sql, *more)

    with pytest.raises(OSError, match="disk"), connection.execute_wrapper(fail_third_batch):
        imported(encoded(kept()), cast.campaign)
    assert (answers, all_rows()) == ([404], before)


def test_what_a_killed_import_left_is_cleared_by_a_later_one(cast, clock):
    dock = Campaign.objects.create(name="An import", private=True, invite_code=f"{docks.MARK}0")
    imported(encoded(kept()), dock)
    clock.outage(days=2)
    thread = imported(encoded(kept()), cast.campaign)
    assert (list(Thread.objects.all()), list(Campaign.objects.all())) == ([thread], [cast.campaign])


def test_the_command_imports_into_a_campaign_by_name_or_number(cast, tmp_path, capsys):
    def run(campaign, name="battle.json"):
        arguments = Namespace(file=str(tmp_path / name), campaign=campaign)
        return import_module("spacewars.commands.import").run(arguments), "".join(capsys.readouterr())

    (tmp_path / "battle.json").write_bytes(encoded(kept()))
    assert run("Vega") == (1, "spacewars import: there is no campaign 'Vega'\n")
    assert run("altair war", "lost.json")[0] == 2
    assert run("altair war") == run(str(cast.campaign.pk))
    assert run("altair war") == (0, f"http://127.0.0.1:8000{Thread.objects.get().get_absolute_url()}\n")
