"""The game of docs/adding-a-game.md, registered as its guide says and played through the pages."""

from pathlib import Path

import pytest
from django.apps import AppConfig

from battles.engine.battle_file import read_battle_file
from battles.exports.verifying import verify
from battles.games import GAMES
from battles.models import Thread
from battles.referee import gm
from tests.support.cast import battle, facts, signed_in, viewer
from tests.support.pages import Page, fill, read
from tests.support.played import exported, seeded
from tests.support.turns import Hand


@pytest.fixture(autouse=True)
def _race_is_installed(settings):
    app = AppConfig.create("docs.race")
    jinja, django = settings.TEMPLATES
    settings.TEMPLATES = [jinja, django | {"DIRS": [Path(app.path, "templates")]}]
    app.ready()
    yield
    del GAMES["race"]


def test_two_players_race_to_an_archive_that_verifies(cast, clock):
    ada, kor = signed_in(cast.ada), signed_in(cast.kor)
    with seeded(1):
        url = fill(ada, f"/campaigns/{cast.campaign.pk}/battles/new/?rules=race", title="To the comet").url
    fill(ada, f"{url}enlist/", name="Hare", side="Earth")
    fill(kor, f"{url}enlist/", name="Tortoise", side="Klingon")
    ada.post(f"{url}muster/", {"start": ""})
    thread = Thread.objects.get()

    hand = Hand(cast.ada, thread).press("Helm/Burn")
    assert hand.turn.menu.amount_of.suggested == 3
    assert hand.send("give", "Helm/Burn", "2").lines == ["burn 2"]
    assert [(button.label, button.is_offered) for button in hand.turn.buttons] == [("Burn", False), ("Repeat", True)]
    assert "It is not your turn" in Page(kor.post(f"{url}post/", {"orders": "burn 1"})).text
    assert "A burn is of 1 to 5" in Page(ada.post(f"{url}post/", {"orders": "burn 9"})).text
    for turn in range(60):
        clock.wait(minutes=1)
        if battle(thread).phase == "running":
            assert (ada, kor)[turn % 2].post(f"{url}post/", {"orders": "- BURN 2."}).status_code == 302
    winner = battle(thread).winner
    assert facts(thread)[{"Earth": "Hare.flown", "Klingon": "Tortoise.flown"}[winner]] == 10

    gm.archive(viewer(cast.gwen, thread), "Well flown.")
    for page in (url, f"{url}after-action/"):
        assert f"{winner} wins" in read(None, page).text
    assert "square 0" in read(None, f"{url}replay/").text
    assert "otherwise the racer stalls" in read(None, "/rules/race/").text
    assert verify(read_battle_file(exported(None, thread), {"race": GAMES["race"].rules})).tampered is None


def test_the_computer_answers_in_practice(cast):
    ada = signed_in(cast.ada)
    assert "Comet race" in ada.get("/explore/").text
    url = ada.post("/practice/race/").url
    ada.post(f"{url}post/", {"orders": "burn 1"})
    assert "Turn 3" in read(cast.ada, url).text
