"""Who has gone quiet, nudging them, and being away."""

from datetime import timedelta

from django.utils import timezone

from tests.support.cast import post, signed_in
from tests.support.notices import listed
from tests.support.pages import Page, fill, read


def dashboard(cast):
    context = signed_in(cast.gwen).get("/gm/").context
    return [str(member.user) for member in context["quiet_players"]], [str(one) for one in context["stalled_scenes"]]


def test_the_dashboard_shows_who_is_quiet_and_what_has_stalled_and_a_nudge_goes_once_a_day(cast, clock):
    korrd = cast.character(cast.kor, "Korrd")
    scene = cast.scene(cast.kor, speaker=korrd)
    post(cast.ada, scene, text="Well?", next_speaker=str(korrd.pk))
    assert dashboard(cast) == ([], [])
    clock.wait(days=8)
    talk = cast.discussion()
    post(cast.kor, talk, text="Psst.", to=str(cast.ada.pk))
    assert dashboard(cast) == (["kor", "amy"], ["Parley"])

    url = f"{cast.campaign.get_absolute_url()}nudge/"
    for sent in ({"thread": scene.pk}, {"thread": scene.pk}, {"player": "amy"}, {"player": "sam"}):
        signed_in(cast.gwen).post(url, sent)
    assert [sum("nudges" in text for text in listed(user)) for user in (cast.kor, cast.amy, cast.ada, cast.sam)] == [
        1,
        1,
        0,
        0,
    ]


def test_being_away_shows_wherever_one_is_awaited_offers_a_stand_in_and_ends_by_itself(cast, clock):
    korrd = cast.character(cast.kor, "Korrd")
    scene, duel, kor = cast.scene(cast.kor, speaker=korrd), cast.duel(pacing="rounds"), signed_in(cast.kor)
    post(cast.ada, scene, text="Well?", next_speaker=str(korrd.pk))
    assert "from tomorrow" in fill(kor, "/accounts/away/", until="2001-01-01").text
    fill(kor, "/accounts/away/", until=timezone.localdate() + timedelta(days=10))
    places = [scene.get_absolute_url(), duel.get_absolute_url(), "/gm/", cast.kor.get_absolute_url()]
    assert all("way until" in read(cast.gwen, url).text for url in places)

    (offer,) = read(cast.kor, "/accounts/away/").find("a", **{"aria-label": "Hand over Raptor in Battle of Altair"})
    assert Page(kor.get(offer["href"])).value("days") == "10"
    clock.wait(days=10)
    assert not any("way until" in read(cast.gwen, url).text for url in places)
