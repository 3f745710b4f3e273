from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Campaign, Post, Seat
from battles.referee import gm
from tests.support import fights
from tests.support.api import bot
from tests.support.cast import post, signed_in, viewer
from tests.support.played import imported


def shelf(user=None, **filters):
    response = signed_in(user).get("/archive/", filters)
    assert response.status_code == 200
    return [shelved.card.pk for shelved in response.context["shelf"]]


def test_finished_battles_are_found_by_campaign_game_faction_player_ship_and_date(cast, clock):
    duel = cast.duel(enterprise={"name": "Étoile du Nord"})
    post(cast.ada, duel, "raise shields")
    gm.replace_player(viewer(cast.gwen, duel), Seat.objects.get(player=cast.ada).key, cast.amy.pk, "Away.")
    fights.finish(cast, duel)
    clock.wait(days=10)
    landing = fights.finish(cast, fights.begin(cast, "ground"))
    cast.duel()
    gm.archive(viewer(cast.gwen, cast.muster()), "Nobody came.")

    both = [landing.pk, duel.pk]
    assert shelf() == shelf(campaign=cast.campaign.pk) == shelf(player="KOR") == shelf(player="ada") == both
    assert shelf(game="power") == shelf(faction="klingon") == shelf(player="amy") == [duel.pk]
    assert (
        shelf(ship="ÉTOILE") == shelf(until="2030-03-01") == shelf(since="2030-03-01", until="2030-03-10") == [duel.pk]
    )
    assert shelf(since="2030-03-02") == shelf(since="0001-01-01", until="9999-12-31", game="ground") == [landing.pk]
    assert shelf(faction="kling") == shelf(game="power", faction="Sith") == shelf(ship="%") == shelf(player="sam") == []


def test_a_bad_filter_is_named_and_finds_nothing(cast):
    fights.finish(cast, cast.duel())
    for bad, message in (({"since": "soon"}, "valid date"), ({"game": "chess"}, "no such game")):
        assert shelf(**bad) == []
        assert message in signed_in(None).get("/archive/", bad).text


def test_a_finished_battle_keeps_its_secrets_from_the_filters_until_it_is_archived(cast, hunt):
    post(cast.kor, hunt, "dive deep")
    post(cast.ada, hunt, "hold")
    fights.finish(cast, hunt)
    assert shelf(ship="Harrier") == shelf(player="ada") == [hunt.pk]
    assert shelf(ship="Ghost") == shelf(player="kor") == []
    assert "Ghost" not in signed_in(None).get("/archive/").text
    fights.archive(cast, hunt)
    assert shelf(ship="Ghost") == shelf(player="kor") == [hunt.pk]


def test_a_private_campaigns_battles_are_for_its_members(cast):
    thread = fights.archive(cast, cast.duel())
    Campaign.objects.update(private=True)
    assert (shelf(cast.amy), shelf(cast.sam), shelf(None, campaign=cast.campaign.pk)) == ([thread.pk], [], [])
    assert not any(name in signed_in(cast.sam).get("/archive/").text for name in ("Altair", "Klingon"))


def test_a_battle_that_is_rewound_leaves_the_shelf_and_comes_back_with_its_new_end(cast, clock):
    thread = cast.duel()
    start = Post.objects.latest("place")
    assert shelf() == []
    fights.finish(cast, thread, "Earth")
    assert shelf() == [thread.pk]
    gm.rewind(viewer(cast.gwen, thread), start.key, "Not yet.")
    assert shelf() == []
    clock.wait(days=2)
    fights.finish(cast, thread, "Klingon")
    assert shelf(since="2030-03-03") == [thread.pk]


def test_an_imported_battle_is_shelved_searched_replayed_and_reported_with_its_players_names(cast):
    thread = cast.duel(accuracy="dice")
    post(cast.ada, thread, "fire beam 4 at Raptor x3", "Quadrotriticale!")
    file = signed_in(None).get(f"/threads/{fights.archive(cast, thread).pk}/export/?format=json").getvalue()
    luck = signed_in(None).get(f"/threads/{thread.pk}/after-action/").context["debrief"].luck
    thread.delete()
    copy, client = imported(file, cast.campaign), signed_in(None)
    assert shelf(player="Ada") == shelf(ship="raptor") == [copy.pk]
    assert "Played by ada, kor" in client.get("/archive/").text
    assert "<mark>Quadrotriticale</mark>" in client.get("/search/?q=quadro").text
    assert client.get(f"/threads/{copy.pk}/after-action/").context["debrief"].luck == luck != []
    assert client.get(f"/threads/{copy.pk}/replay/?n=5").context["board_html"]


def test_an_import_with_no_board_is_shelved_and_replayed_as_a_story(cast):
    thread, client = fights.fight(fights.begin(cast, "tiles"), 2), signed_in(None)
    copy = imported(client.get(f"/threads/{thread.pk}/export/?format=json").getvalue(), cast.campaign)
    assert shelf() == [copy.pk]
    assert "with no board" in client.get(f"/threads/{copy.pk}/replay/").text
    assert client.get(f"/threads/{copy.pk}/after-action/").status_code == 200
    assert bot(cast.sam).get(f"/api/v1/battles/{copy.pk}").json()["view"] is None


def test_more_battles_take_no_more_queries(cast):
    counts = []
    for _ in range(2):
        fights.finish(cast, cast.duel())
        shelf()
        with CaptureQueriesContext(connection) as queries:
            shelf()
        counts.append(len(queries))
    assert counts[0] == counts[1]
