from defusedxml import ElementTree

from battles.archive.feeds import ENTRIES
from battles.forum import editing
from battles.gm import moderation
from battles.models import Campaign, Thread
from tests.support.cast import post, signed_in, viewer
from tests.support.long_battle import lengthen

ATOM = "{http://www.w3.org/2005/Atom}"


def fetch(cast, user=None, **headers):
    return signed_in(user).get(f"/campaigns/{cast.campaign.pk}/feed/", headers=headers)


def entries(cast, user=None):
    feed = ElementTree.fromstring(fetch(cast, user).content)
    return [(item.findtext(f"{ATOM}title"), item.findtext(f"{ATOM}summary")) for item in feed.iter(f"{ATOM}entry")]


def test_the_feed_has_the_latest_stories_and_reports_newest_first(cast, clock):
    thread = cast.duel()
    clock.wait(minutes=1)
    post(cast.ada, thread, "fire beam 4 at Raptor", "**Fire!**", character="Reyes")
    title, summary = entries(cast)[0]
    assert title == "Battle of Altair #5: Reyes"
    assert "<strong>Fire!</strong>" in summary
    assert "Raptor" in summary
    lengthen(thread, 90)
    assert len(entries(cast)) == ENTRIES


def test_even_the_gm_is_fed_only_what_a_stranger_may_read(cast, hunt):
    cast.discussion("secret plans", cast.campaign.factions.first())
    post(cast.kor, hunt, "dive secret", "secret whisper", to="gm")
    post(cast.ada, hunt, "dive secret", "secret aside", to="gm")
    moderation.set_hidden(cast.campaign, cast.gwen.pk, post(cast.sam, hunt, text="secret abuse"), True, "Rude.")
    editing.delete(viewer(cast.ada, hunt), post(cast.ada, hunt, text="secret regret"))
    assert entries(cast, cast.gwen) == entries(cast)
    assert "Round 1 resolves" in fetch(cast).text
    assert not any(word in fetch(cast, cast.gwen).text for word in ("secret", "Ghost"))


def test_a_private_campaign_has_no_feed(cast):
    Campaign.objects.update(private=True)
    assert [fetch(cast, user).status_code for user in (None, cast.gwen)] == [404, 404]


def test_characters_that_xml_cannot_hold_are_left_out_and_markup_stays_text(cast):
    assert entries(cast) == []
    cast.discussion("Odd \ufffe\uffff \x85 ]]> <b>words")
    Thread.objects.update(title="A\x01 <b>&\x0b")
    Campaign.objects.update(name="War\x1b", about="Form\x0cfeed")
    ((title, summary),) = entries(cast)
    assert title == "A <b>& #1: ada"
    assert "&lt;b&gt;words" in summary


def test_a_reader_is_told_when_nothing_has_changed(cast):
    thread = cast.discussion()
    tag = fetch(cast)["ETag"]
    assert fetch(cast, if_none_match=tag).status_code == 304
    post(cast.kor, thread, text="News.")
    assert fetch(cast, if_none_match=tag).status_code == 200
