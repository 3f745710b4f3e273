"""Downloading one's data, and deleting one's account."""

import io
import json
import zipfile

import pytest
from django.apps import apps
from django.urls import reverse

from battles.api.models import Token
from battles.forum import editing, members
from battles.games import GAMES
from battles.gm import moderation
from battles.models import Action, AuditEntry, Campaign, Complaint, Post, Seat
from battles.pictures.models import Picture
from battles.practice import practice_battles
from battles.referee import gm, handover, muster
from battles.search.index import STORIES, matching
from battles.search.terms import read_terms
from spacewars.accounts.models import Mail, User
from spacewars.accounts.personal_data import NOT_THEIRS, PARTS
from tests.support.cast import ENTERPRISE, PASSWORD, battle, delete_as_operator, post, signed_in, told, viewer
from tests.support.pages import Page, all_rows, fill, read
from tests.support.pictures import upload, uploaded

DATA, DELETE = "/accounts/data/", "/accounts/delete/"


@pytest.fixture
def duel(cast):
    """Ada, under a name that is easy to search for, has left a trace of every kind. Her own words all have “xyzzy”."""
    cast.ada.username, cast.ada.email = "lovelace", "lovelace@example.org"
    cast.ada.save()
    thread, (_, picture) = cast.duel(accuracy="dice"), uploaded(cast.ada, "xyzzy")
    story = f"xyzzy one, @kor\n\n{picture}\n/roll 2d6 xyzzy"
    shot = post(cast.ada, thread, "fire photon at Raptor x2", story, character="Lovelace")
    editing.edit(viewer(cast.ada, thread), shot, story.replace("one", "two"))
    post(cast.ada, thread, text="xyzzy whisper", to=str(cast.kor.pk), character="Captain xyzzy")
    post(cast.ada, thread, "ask gm xyzzy?")
    moderation.complain(viewer(cast.kor, thread), shot, "Rude.")
    taunt = post(cast.kor, thread, text="plugh", to=str(cast.ada.pk))
    moderation.complain(viewer(cast.ada, thread), taunt, "xyzzy report")
    moderation.dismiss(cast.campaign, cast.gwen.pk, Complaint.objects.get(post=taunt))
    signed_in(cast.ada).post(reverse("portrait"), {"picture": upload(), "alt": "xyzzy"})
    Token.issue(cast.ada.pk, "xyzzy", may_post=True)
    Mail.objects.create(to=[cast.ada.email], subject="", body="")
    return thread


def leave(user, prose="keep", password=PASSWORD, **heirs):
    return fill(signed_in(user), DELETE, prose=prose, password=password, **heirs)


def tables_with(word):
    return sorted(name for name, rows in all_rows().items() if word in str(rows).lower())


def test_every_relation_to_an_account_is_downloaded_or_has_a_reason_not_to_be():
    """A new one goes in spacewars/accounts/personal_data.py. If it copies a name or prose, deletion.py clears it."""
    relations = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_concrete_fields
        if field.related_model is User
    }
    assert relations - {f"{part.model}.{part.owner}" for part in PARTS} - set(NOT_THEIRS) == set()


def test_no_row_can_stop_an_account_being_deleted():
    ways = {field.on_delete.__name__ for field in User._meta.get_fields(include_hidden=True) if field.one_to_many}
    assert ways == {"CASCADE", "SET_NULL"}


def test_the_download_has_what_is_the_players_and_nothing_else(cast, duel):
    assert "Incorrect password" in Page(fill(signed_in(cast.ada), DATA, password="guess")).text
    response = fill(signed_in(cast.ada), DATA, password=PASSWORD)
    assert response["Content-Disposition"] == 'attachment; filename="spacewars-lovelace-2030-03-01.zip"'
    copy = zipfile.ZipFile(io.BytesIO(response.getvalue()))
    parts = {name.removesuffix(".json"): json.loads(copy.read(name)) for name in copy.namelist() if ".json" in name}

    assert parts["profile"][0]["email"] == "lovelace@example.org"
    assert [part["orders"] for part in parts["posts"] if "xyzzy two" in part["text"]] == ["fire photon at Raptor x2"]
    assert [part["whispered_to"] for part in parts["posts"] if part["text"] == "xyzzy whisper"] == ["kor"]
    assert "xyzzy one" in parts["earlier-versions"][0]["text"]
    assert parts["reports"][0]["reason"] == "xyzzy report"
    assert [copy.read(f"pictures/{part['key']}.webp")[8:12] for part in parts["pictures"]] == [b"WEBP"] * 2
    secrets = ("plugh", "Rude.", cast.ada.password, duel.battle.secret, cast.campaign.invite_code, cast.kor.email)
    secrets += (Token.objects.get().digest,)
    assert [secret for secret in secrets if secret in json.dumps(parts)] == []


@pytest.mark.parametrize("prose", ["keep", "erase"])
def test_the_name_goes_and_the_prose_if_asked_but_orders_and_rolls_stay(cast, duel, prose):
    log, dice = list(Action.objects.values_list()), Post.objects.exclude(free_rolls=[]).get().free_rolls[0]
    cursor = read(cast.kor, duel.get_absolute_url()).value("cursor")
    assert tables_with("lovelace") == ["Mail", "Notice", "Post", "Seat", "User"]
    client = signed_in(cast.ada)
    assert fill(client, DELETE, prose=prose, password=PASSWORD).url == "/"
    assert client.get(DATA).url.startswith("/accounts/login/")

    assert tables_with("lovelace") == []
    assert told(cast.kor, "mention") == ["A former player mentions you.", "A former player whispers to you."]
    assert list(Action.objects.order_by("pk").values_list())[: len(log)] == sorted(log)
    page = read(cast.kor, duel.get_absolute_url()).text
    assert all(words in page for words in ("A former player", "fire photon at Raptor x2", "plugh"))
    assert "fire photon" in signed_in(cast.kor).get(reverse("thread-poll", args=[duel.pk]), {"cursor": cursor}).text
    found = Page(signed_in(cast.kor).get("/search/", {"q": "xyzzy"})).text
    is_indexed = Post.objects.filter(matching(STORIES, read_terms("xyzzy"))).exists()
    assert ("xyzzy two" in found) == is_indexed == (prose == "keep")
    if prose == "erase":
        assert (tables_with("xyzzy"), Picture.objects.count()) == ([], 0)
        assert Post.objects.exclude(free_rolls=[]).get().free_rolls == [dice | {"label": ""}]
    else:
        assert "xyzzy two" in page
        assert signed_in(None).get(Picture.objects.get().get_absolute_url()).status_code == 200
    for url in (cast.campaign.get_absolute_url(), "/gm/", reverse("audit-log", args=[cast.campaign.pk])):
        read(cast.gwen, url)


def test_seats_come_free_or_go_home_and_every_battle_opens(cast, clock):
    running, borrowed, lent, finished, mustering = *(cast.duel() for _ in range(4)), cast.muster()
    clock.wait(minutes=1)
    muster.enlist(viewer(cast.ada, mustering), ENTERPRISE)
    gm.end(viewer(cast.gwen, finished), "Earth", "Time.")

    def hand_over(thread, giver, taker, days):
        unit = battle(thread).setup["ship"][0]["id"]
        handover.hand_over(viewer(giver, thread), unit, taker.pk, days)

    hand_over(lent, cast.ada, cast.amy, 3)
    hand_over(borrowed, cast.ada, cast.amy, None)
    hand_over(borrowed, cast.amy, cast.ada, 3)
    practice_battles.start(cast.ada.pk, GAMES["power"])
    assert leave(cast.ada).status_code == 302
    assert list(Campaign.objects.all()) == [cast.campaign]

    threads = (running, borrowed, lent, finished, mustering)
    earth = [
        Seat.objects.values_list("player", "owner", "back_at").get(battle=thread.pk, side="Earth") for thread in threads
    ]
    assert earth == [(player, None, None) for player in (None, cast.amy.pk, cast.amy.pk, None, None)]
    assert "The seat of Enterprise is free" in read(cast.kor, running.get_absolute_url()).text
    clock.wait(days=4)
    for thread in threads:
        for reader in (None, cast.kor, cast.gwen):
            read(reader, thread.get_absolute_url())
    muster.take_seat(viewer(cast.amy, running), Seat.objects.get(battle=running.pk, side="Earth").key)
    post(cast.amy, running, "raise shields")


def test_nothing_goes_without_the_password_and_a_choice(cast, duel):
    before = all_rows()
    assert "Incorrect password" in Page(leave(cast.ada, "erase", password="guess")).text
    assert "required" in Page(leave(cast.ada, prose=None)).text
    assert all_rows() == before


def test_guessing_the_password_here_is_limited(cast):
    for _ in range(6):
        leave(cast.ada, password="guess")
    assert "Too many" in Page(leave(cast.ada)).text


def test_a_campaigns_only_gm_names_the_next(cast):
    alone, heir = members.found(Campaign(name="Solitaire"), cast.gwen.pk), f"heir_{cast.campaign.pk}"
    assert [select["name"] for select in read(cast.gwen, DELETE).find("select")] == [heir]
    for nobody in ("", cast.sam.pk, cast.gwen.pk):
        assert leave(cast.gwen, **{heir: nobody}).status_code == 200
    assert leave(cast.gwen, **{heir: cast.amy.pk}).status_code == 302
    assert [member.user for member in cast.campaign.memberships.filter(is_gm=True)] == [cast.amy]
    assert AuditEntry.objects.get().subject == cast.amy
    read(cast.amy, alone.get_absolute_url())


def test_the_only_administrator_stays_until_there_is_another(cast):
    User.objects.filter(pk__in=[cast.sam.pk, cast.amy.pk]).update(is_superuser=True, is_staff=True)
    assert leave(cast.amy).status_code == 302
    client = signed_in(cast.sam)
    assert "only administrator" in Page(client.post(DELETE, {"prose": "keep", "password": PASSWORD})).text
    assert client.post(f"/admin/accounts/user/{cast.sam.pk}/delete/", {"post": "yes"}).status_code == 403
    assert User.objects.filter(pk=cast.sam.pk).exists()


def test_an_account_that_the_operator_deletes_goes_the_same_way(cast, duel):
    delete_as_operator("accounts/user", cast.ada.pk)
    assert tables_with("lovelace") == []
    assert "The seat of Enterprise is free" in read(cast.kor, duel.get_absolute_url()).text
