from dataclasses import replace

import pytest

from battles import games
from battles.models import Post
from battles.referee import gm
from tests.support import fights
from tests.support.cast import battle, post, signed_in, viewer
from tests.support.long_battle import lengthen
from tests.support.pages import Page

QUERIES = 8


def step(user, thread, **query):
    response = signed_in(user).get(f"/threads/{thread.pk}/replay/", query)
    assert response.status_code == 200
    return response


def walk(user, thread, **query):
    """Every moment, by the page's own Next link, as a browser with no JavaScript would."""
    client, response = signed_in(user), step(user, thread, n=1, **query)
    yield response
    while address := Page(response).find("a", id="step-next")[0].get("href"):
        yield (response := client.get(address))


def hull(response, name):
    return next(ship.hull for ship in response.context["moment"].visible.view.ships.values() if ship.name == name)


class OnlyReads:
    """A rule set that can read a state, and do nothing to one."""

    def __init__(self, rules):
        for name in ("id", "dice", "state_type", "state_format", "view", "seats", "standing"):
            setattr(self, name, getattr(rules, name))


@pytest.mark.parametrize("rules", games.GAMES)
def test_every_game_replays_from_its_stored_states_to_the_board_that_it_ended_with(cast, rules, monkeypatch):
    thread = fights.archive(cast, fights.fight(fights.begin(cast, rules), 2))
    live = signed_in(None).get(thread.get_absolute_url()).context["panels"].visible.view
    game = games.GAMES[rules]
    monkeypatch.setitem(games.GAMES, rules, replace(game, rules=OnlyReads(game.rules)))

    moments = [response.context["moment"] for response in walk(None, thread)]
    assert [moment.entry.key for moment in moments] == [item.key for item in thread.posts.order_by("place")]
    assert moments[0].visible is None
    assert moments[-1].visible.view == live != step(None, thread).context["moment"].visible.view
    assert signed_in(None).get(f"/threads/{thread.pk}/after-action/").context["chart"]


def test_talk_keeps_the_board_of_the_move_before_and_a_rewind_puts_it_back(cast):
    thread = cast.duel()
    quiet = post(cast.kor, thread, text="Fire if you dare.")
    shot = post(cast.ada, thread, "fire beam 4 at Raptor")
    talk = post(cast.kor, thread, text="You dared.")
    gm.rewind(viewer(cast.gwen, thread), quiet.key, "Too soon.")
    hulls = [
        hull(step(None, thread, at=item.key), "Raptor") for item in (quiet, shot, talk, Post.objects.latest("place"))
    ]
    assert hulls == [100, 92, 92, 100]
    assert "Rewound" in step(None, thread, at=shot.key).text


def test_it_opens_where_the_fight_began_and_any_number_finds_a_moment(cast):
    thread = cast.duel()
    last = post(cast.ada, thread, text="Hello.")
    post(cast.kor, thread, text="Psst.", to="gm")
    assert step(None, thread).context["moment"].entry.kind == "start"
    numbers = [step(cast.kor, thread, n=n).context["moment"].entry.number for n in ("0", "2", "999999", "-1", "9" * 40)]
    assert numbers == [1, 2, last.number, last.number - 1, last.number - 1]
    assert "mustering" in step(None, cast.muster()).text


def test_a_live_battle_replays_as_its_viewer_knew_it_and_an_archived_one_as_anyone_did(cast, hunt):
    sealed = post(cast.kor, hunt, "dive deep")
    whisper = post(cast.kor, hunt, text="Between us.", to="gm")
    post(cast.ada, hunt, "dive shallow")

    def known(user, **query):
        told = "".join(response.text for response in walk(user, hunt, **query))
        return [secret for secret in ("Ghost", "dive deep", "dive shallow", "Between us") if secret in told]

    assert (known(None), known(cast.ada)) == ([], ["dive shallow"])
    assert known(cast.kor) == ["Ghost", "dive deep", "Between us"]
    assert known(cast.gwen, side="Earth") == ["dive shallow"]
    for query in ({"side": "Klingon"}, {"at": sealed.key}, {"at": whisper.key}):
        assert signed_in(cast.ada).get(f"/threads/{hunt.pk}/replay/", query).status_code == 404

    fights.archive(cast, hunt)
    assert known(None) == ["Ghost", "dive deep", "dive shallow"]
    assert known(cast.kor, side="Earth") == ["dive shallow"]
    assert known(None, side="Klingon") == ["Ghost", "dive deep"]
    for _, address in step(None, hunt, at=sealed.key).context["sides"]:
        assert signed_in(None).get(address).status_code == 200


def test_without_javascript_play_turns_its_own_pages_and_stops_at_the_end(cast):
    thread, client, seen = cast.duel(), signed_in(None), []
    post(cast.ada, thread, "raise shields")
    response = client.get(Page(step(None, thread, n=1)).find("a", id="step-play")[0]["href"])
    while seen.append(response.context["moment"].number) or "Refresh" in response:
        response = client.get(response["Refresh"].partition("url=")[2])
    assert seen == list(range(2, battle(thread).thread.listed + 1))


def test_a_step_takes_the_same_queries_however_long_the_battle(cast, django_assert_num_queries):
    thread = cast.duel()
    post(cast.ada, thread, "fire beam 4 at Raptor", "Fire!")
    client = signed_in(cast.ada)
    for length in (10, 300):
        lengthen(thread, length)
        with django_assert_num_queries(QUERIES):
            assert client.get(f"/threads/{thread.pk}/replay/?n={length - 1}").context["moment"].number == length - 1
