"""Opening discussions and battles, and the muster's pages."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from battles.games import GAMES
from battles.models import Battle, Campaign, Character, Phase, Seat, Thread
from tests.support.cast import battle, signed_in
from tests.support.pages import Page, fill, read


@pytest.fixture
def new_battle(cast):
    return f"{cast.campaign.get_absolute_url()}battles/new/"


def press(user, thread, **button):
    return Page(signed_in(user).post(f"/threads/{thread.pk}/muster/", button, follow=True))


def enlist(user, thread, name, side, **more):
    return fill(signed_in(user), f"/threads/{thread.pk}/enlist/", name=name, side=side, **more)


def test_a_newcomer_opens_a_discussion_and_so_joins(cast):
    url = cast.new_thread("Out of character")
    page = read(None, fill(signed_in(cast.sam), url, title="Hello", text="[b]All[/b]\x00 hands").url)
    assert "<b>All</b> hands" in page.html
    assert cast.campaign.memberships.filter(user=cast.sam, active=True).exists()


def test_a_battle_opens_with_the_forms_own_defaults(cast, new_battle):
    response = fill(signed_in(cast.ada), new_battle, title="Altair", text="Two ships meet.")
    opened = Battle.objects.get()
    assert (opened.phase, opened.deadline_hours) == (Phase.MUSTER, 48)
    assert opened.sides == [["Earth", "blue"], ["Klingon", "red"]]
    assert opened.setup["options"].items() >= {"pacing": "sealed", "repair_cap": 25}.items()
    assert "Two ships meet." in read(None, response.url).text


def test_a_battle_can_have_no_deadline_and_no_repair_cap(cast, new_battle):
    fill(signed_in(cast.ada), new_battle, title="Altair", deadline_hours="", repair_cap="")
    opened = Battle.objects.get()
    assert (opened.deadline_hours, opened.setup["options"]["repair_cap"]) == (None, None)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        *(
            ({"sides": sides}, "2 to 8 sides")
            for sides in ("Earth", "Earth\nEARTH", "Earth\nDraw", "\n".join("abcdefghi"))
        ),
        ({"step_minutes": 0}, "greater than or equal to 1"),
        ({"title": "x" * 121}, "120 characters"),
    ],
)
def test_a_bad_battle_is_refused_and_its_scene_kept(cast, new_battle, change, reason):
    page = Page(fill(signed_in(cast.ada), new_battle, **{"title": "Altair", "text": "Two ships meet."} | change))
    assert reason in page.text
    assert page.textareas["text"] == "Two ships meet."
    assert not Thread.objects.exists()


@pytest.mark.parametrize(("rules", "key"), [(rules, key) for rules, game in GAMES.items() for key in game.scenarios])
def test_each_stock_scenario_opens_with_its_options_and_starts(cast, new_battle, rules, key):
    scenario = GAMES[rules].scenarios[key]
    fill(signed_in(cast.gwen), f"{new_battle}?rules={rules}&scenario={key}", sides="Not\nThese")
    thread = Thread.objects.get(title=scenario.title)
    assert battle(thread).setup["options"].items() >= scenario.setup["options"].items()
    seats = read(cast.gwen, thread.get_absolute_url()).find("button", name="take")
    assert {seat["value"] for seat in seats} >= set(Seat.objects.values_list("key", flat=True))
    for seat in seats:
        press(cast.gwen, thread, take=seat["value"])
    press(cast.gwen, thread, start="")
    assert battle(thread).phase == Phase.RUNNING
    assert {side for side, _ in battle(thread).sides} == set(Seat.objects.values_list("side", flat=True))


@pytest.mark.parametrize(
    ("path", "model"), [("/campaigns/new/", Campaign), ("{1}", Thread), ("{0}battles/new/", Thread)]
)
def test_a_double_click_makes_one_and_a_fresh_form_another(cast, path, model):
    url, ada, before = (
        path.format(cast.campaign.get_absolute_url(), cast.new_thread()),
        signed_in(cast.ada),
        model.objects.count(),
    )
    words = {"name": "Rim", "title": "Rim", "text": "/roll d20"}
    form = Page(ada.get(url)).form() | words
    assert ada.post(url, form).url == ada.post(url, form).url
    assert model.objects.count() == before + 1
    fill(ada, url, **words)
    assert model.objects.count() == before + 2


@pytest.mark.django_db(transaction=True)
def test_the_two_requests_of_a_double_click_may_arrive_together(cast, new_battle):
    clients, together = [signed_in(cast.ada) for _ in range(2)], Barrier(2)
    form = Page(clients[0].get(new_battle)).form() | {"title": "Altair"}

    def click(client):
        together.wait()
        try:
            return client.post(new_battle, form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        urls = list(pool.map(click, clients))
    assert urls == [Thread.objects.get().get_absolute_url()] * 2


def test_two_players_muster_and_the_opener_starts(cast):
    thread = cast.muster()
    enlist(cast.ada, thread, "Columbia", "Earth", ship_class="NX", character="Capt. Reyes")
    assert not read(cast.ada, thread.get_absolute_url()).find("button", name="start")
    enlist(cast.kor, thread, "Somraw", "Klingon", ship_class="Raptor")
    assert "Only the GM, or whoever opened" in press(cast.kor, thread, start="").text
    page = press(cast.ada, thread, start="")
    assert battle(thread).phase == Phase.RUNNING
    assert page.form()["speaker"] == [str(Character.objects.get(name="Capt. Reyes").pk)]
    assert "under way" in Page(enlist(cast.amy, thread, "Late", "Earth")).text


@pytest.mark.parametrize(
    ("name", "side", "reason"),
    [("COLUMBIA", "Earth", "Two ships are called"), ("Spy", "Klingon", "already fight for"), ("X", "Borg", "valid")],
)
def test_a_refused_ship_comes_back_in_its_form(cast, name, side, reason):
    thread = cast.muster()
    enlist(cast.ada, thread, "Columbia", "Earth")
    page = Page(enlist(cast.ada, thread, name, side))
    assert reason in page.text
    assert (page.value("name"), Seat.objects.count()) == (name, 1)


def test_a_seat_is_left_taken_and_withdrawn(cast):
    thread = cast.muster()
    enlist(cast.kor, thread, "Somraw", "Klingon")
    key = Seat.objects.get().key
    assert "not free" in press(cast.sam, thread, take=key).text
    press(cast.kor, thread, leave=key)
    unit = press(cast.sam, thread, take=key).find("button", name="withdraw")[0]["value"]
    assert "Only its holder" in press(cast.kor, thread, withdraw=unit).text
    assert Seat.objects.get().player == cast.sam
    press(cast.sam, thread, withdraw=unit)
    assert not Seat.objects.exists()
