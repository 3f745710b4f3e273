import pytest

from battles.engine.errors import Refusal
from battles.models import Application, Campaign, Character
from battles.referee import muster
from tests.support.cast import ENTERPRISE, post, signed_in, told, viewer
from tests.support.pages import Page, fill, read


@pytest.fixture
def url(cast):
    Campaign.objects.update(joining="application", questions=["Why us?"])
    return f"{cast.campaign.get_absolute_url()}apply/"


def apply(user, url, **more):
    return fill(signed_in(user), url, **{"name": "Zheng", "question-why-us": "The *ships*."} | more)


def answer(user, verdict="", note=""):
    address = f"{Application.objects.latest('pk').get_absolute_url()}application/"
    return signed_in(user).post(address, {"verdict": verdict, "note": note})


def is_member(cast, user):
    return cast.campaign.memberships.filter(user=user, active=True).exists()


@pytest.mark.parametrize("joining", ["application", "invitation"])
def test_only_an_invitation_or_a_gm_lets_anyone_in(cast, joining):
    thread, sam, home = cast.muster(), signed_in(cast.sam), cast.campaign.get_absolute_url()
    Campaign.objects.update(joining=joining)
    sam.post(f"{home}join/")
    sam.post(f"{home}join/", {"faction": cast.campaign.factions.first().pk})
    fill(sam, cast.new_thread("Out of character"), title="Hello", text="May I?")
    with pytest.raises(Refusal, match=f"joined by {joining}"):
        muster.enlist(viewer(cast.sam, thread), ENTERPRISE)
    assert not is_member(cast, cast.sam)
    sam.post(f"/campaigns/invite/{cast.campaign.invite_code}/")
    assert is_member(cast, cast.sam)


def test_each_side_is_told_and_acceptance_fills_the_position(cast, url):
    klingon = cast.campaign.factions.last()
    position = cast.campaign.positions.create(title="Helm", ship="Bortas", faction=klingon)
    apply(cast.sam, url, opening=position.pk)
    assert "Application by sam" in read(cast.gwen, "/gm/").text
    answer(cast.sam, "accepted")
    assert "Say what should change" in Page(answer(cast.gwen, "returned")).text
    answer(cast.gwen, "returned", "More, please.")
    assert ("Application by" in read(cast.gwen, "/gm/").text, is_member(cast, cast.sam)) == (False, False)
    answer(cast.sam)
    answer(cast.gwen, "accepted")
    assert "settled already" in Page(answer(cast.gwen, "declined")).text

    zheng = Character.objects.get()
    assert (zheng.status, zheng.position, zheng.ship, zheng.faction) == ("active", "Helm", "Bortas", klingon)
    assert (cast.sam.memberships.get().faction, cast.campaign.positions.count()) == (klingon, 0)
    assert told(cast.sam, "story") == ["A GM asks for changes to your application.", "Your application is accepted."]
    assert told(cast.gwen, "gm") == ["sam applies to play Zheng.", "sam has sent their application again."]


def test_a_declined_character_never_speaks_and_leaves_the_name_free(cast, url):
    apply(cast.sam, url)
    answer(cast.gwen, "declined")
    declined = Character.objects.get()
    with pytest.raises(Refusal):
        post(cast.sam, cast.discussion(), text="Still here.", speaker=str(declined.pk))
    assert signed_in(cast.sam).post(f"{declined.get_absolute_url()}edit/", {"status": "active"}).status_code == 404
    assert ("Zheng" in read(None, url.replace("apply", "cast")).text, is_member(cast, cast.sam)) == (False, False)
    assert apply(cast.sam, url).status_code == 302


def test_a_taken_name_or_a_second_application_is_refused_and_the_answers_are_kept(cast, url):
    cast.character(cast.ada, "Reyes")
    refused = Page(apply(cast.sam, url, name="reyes"))
    assert ("already a character" in refused.text, refused.textareas["question-why-us"]) == (True, "The *ships*.")
    apply(cast.sam, url)
    second = signed_in(cast.sam).post(url, {"name": "Another", "question-why-us": "Again."})
    assert ("application here already" in second.text, Character.objects.count()) == (True, 2)
