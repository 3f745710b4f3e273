import json
from pathlib import Path

import pytest

from battles.api import v1
from battles.forum import editing
from battles.games import GAMES
from battles.models import Campaign
from battles.referee import gm
from tests.support import fights
from tests.support.api import address, bot, failure, preview, send
from tests.support.cast import post, signed_in, viewer


def every_page(client, url, name):
    pages = [client.get(url).json()]
    while pages[-1]["next"]:
        pages.append(client.get(pages[-1]["next"]).json())
    return [item for page in pages for item in page[name]], pages[-1].get("cursor")


def test_my_battles_are_those_in_which_i_hold_a_seat(cast, monkeypatch):
    monkeypatch.setattr(v1, "A_PAGE", 1)
    old, first, second = fights.archive(cast, cast.duel()), cast.duel(pacing="rounds"), cast.duel(pacing="rounds")
    post(cast.ada, second, "hold")
    cast.muster()
    battles, _ = every_page(bot(cast.ada), "/api/v1/battles", "battles")
    assert [(battle["id"], battle["my_move"]) for battle in battles] == [(second.pk, False), (first.pk, True)]
    (archived,), _ = every_page(bot(cast.ada), "/api/v1/battles?archived=true", "battles")
    assert (archived["id"], archived["phase"], archived["winner"]) == (old.pk, "archived", "draw")
    assert bot(cast.gwen).get("/api/v1/battles").json() == {"battles": [], "next": None}


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_can_be_read_and_played_from_its_offers(cast, rules):
    thread = fights.fight(fights.begin(cast, rules), 2)
    for client in (bot(cast.ada), bot(cast.kor)):
        battle = client.get(address(thread)).json()
        if battle["my_move"]:
            break
    unit = next(seat["unit"] for seat in battle["seats"] if seat["mine"] and seat["awaited"])
    order = preview(client, thread, unit=unit).json()["offers"][0]["order"]
    posted = send(client, thread, unit=unit, orders=order)
    assert (posted.status_code, posted.json()["orders"]) == (201, order)
    assert client.get(address(thread)).json()["view"] != battle["view"]


def test_a_post_has_its_story_orders_and_throws(cast):
    thread = cast.duel(accuracy="dice")
    made = post(cast.ada, thread, "fire beam 4 at Raptor", "*Fire!*\n/roll 2d6 nerve", character="Reyes")
    *_, start, shot = bot(cast.sam).get(address(thread, "/posts")).json()["posts"]
    assert (start["author"], start["story"]) == (None, None)
    assert (shot["key"], shot["author"], shot["seat"], shot["orders"]) == (
        made.key,
        "ada",
        "Enterprise",
        made.action.orders,
    )
    assert (shot["story"]["html"][:17], shot["story"]["character"]) == ("<p><em>Fire!</em>", "Reyes")
    assert shot["story"]["rolls"][0]["total"] == made.free_rolls[0]["total"]
    throw = next(throw for event in shot["events"] for throw in event["throws"])
    assert (throw["sides"], throw["value"], throw["at_most"]) == (20, made.action.rolls[0][4], 17)


def test_posts_come_in_pages_and_then_only_as_they_are_made_edited_or_rewound(cast):
    thread, client = cast.duel(), bot(cast.kor)
    talk = post(cast.ada, thread, text="Hail.")
    shots = [post(cast.ada, thread, "fire beam 4 at Raptor") for _ in range(3)]

    def since(cursor):
        posts, cursor = every_page(client, address(thread, f"/posts?limit=2&since={cursor}"), "posts")
        return [post["key"] for post in posts], cursor

    keys, cursor = since("")
    assert keys == [item.key for item in thread.posts.order_by("place")]
    assert since(cursor) == ([], cursor)
    editing.edit(viewer(cast.ada, thread), talk, "Hail again.")
    gm.rewind(viewer(cast.gwen, thread), talk.key, "Too soon.")
    keys, cursor = since(cursor)
    assert keys == [talk.key, *(shot.key for shot in shots), thread.posts.latest("place").key]
    assert since(cursor) == ([], cursor)


def test_an_edit_behind_a_reader_who_is_between_pages_is_not_lost(cast):
    thread, client = cast.duel(), bot(cast.kor)
    early, _ = post(cast.ada, thread, text="One."), post(cast.ada, thread, text="Two.")
    first = client.get(address(thread, f"/posts?limit={early.place}")).json()
    editing.edit(viewer(cast.ada, thread), early, "One, edited.")
    cursor = client.get(first["next"]).json()["cursor"]
    assert [item["key"] for item in client.get(address(thread, f"/posts?since={cursor}")).json()["posts"]] == [
        early.key
    ]


def test_what_may_not_be_seen_answers_as_what_is_not_there(cast):
    thread, talk, client = cast.duel(), cast.discussion(), bot(cast.sam)
    whisper = post(cast.kor, thread, text="Psst.", to="gm")
    answers = [client.get(address(thread, f"/posts?after={whisper.key}")), client.get(address(talk))]
    Campaign.objects.update(private=True)
    answers += [client.get(address(thread, part)) for part in ("", "/posts", "/export", "0" * 30, "/nonsense")]
    answers += [send(client, thread, text="Hello?"), preview(client, thread)]
    assert {answer.content for answer in answers} == {answers[0].content}
    assert {failure(answer) for answer in answers} == {(404, "not_found", None, None)}


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "since=soon", f"since={'9' * 18}", "since=1%00"])
def test_a_bad_parameter_is_named(cast, query):
    response = bot(cast.ada).get(address(cast.duel(), f"/posts?{query}"))
    assert failure(response) == (400, "invalid", None, None)
    assert response.json()["error"]["message"].startswith(query.partition("=")[0])


def test_an_export_is_the_one_that_the_page_gives(cast):
    thread = fights.archive(cast, cast.duel())
    for kind in ("json", "markdown", "bbcode", "csv"):
        ours = bot(cast.ada).get(address(thread, f"/export?format={kind}"))
        theirs = signed_in(cast.ada).get(f"/threads/{thread.pk}/export/?format={kind}")
        assert ours.getvalue() == theirs.getvalue() != b""
    assert failure(bot(cast.ada).get(address(thread, "/export?format=pdf"))) == (400, "invalid", None, None)


def test_version_1_keeps_all_that_it_has_promised(client, db):
    """promised.json only ever grows."""
    document = client.get("/api/v1/openapi.json").json()
    routes = {
        f"{method.upper()} {path}": [parameter["name"] for parameter in route["parameters"]]
        for path, methods in document["paths"].items()
        for method, route in methods.items()
    }
    shapes = {name: list(shape["properties"]) for name, shape in document["components"]["schemas"].items()}
    assert routes | shapes == json.loads(Path(__file__).with_name("promised.json").read_text())
    page = client.get("/api/v1/").text
    assert all(f'id="{name}"' in page for name in shapes)
    assert all(route.split()[1] in page for route in routes)
