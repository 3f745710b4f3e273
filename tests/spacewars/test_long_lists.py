"""No list page grows with its rows. `make bench` asks the same of 100 times as many."""

from battles.models import Campaign
from tests.support.cast import post
from tests.support.lists import Lists, grown
from tests.support.pages import read


def test_no_list_page_grows_in_queries_or_size(cast):
    lists = Lists(cast)
    lists.lengthen_to(105)
    before = lists.weigh()
    lists.lengthen_to(315)
    assert grown(before, lists.weigh()) == []


def test_what_is_past_the_first_page_can_still_be_reached(cast):
    lists = Lists(cast)
    lists.lengthen_to(120)
    campaign, last = cast.campaign.get_absolute_url(), cast.campaign.memberships.latest("pk").user
    assert last.username in read(None, f"{campaign}members/?page=3").text
    found = read(None, f"{campaign}members/?name=N00119").text
    assert (last.username in found, "n00118" in found) == (True, False)
    assert "Muted" not in read(cast.ada, f"{campaign}members/?silenced").text
    assert read(cast.ada, "/battles/").find("a", href="?page=2")

    talk = lists.talk.get_absolute_url()
    assert not read(cast.ada, talk).find("option", value=str(last.pk))
    post(cast.ada, lists.talk, text="Psst.", to=str(last.pk))
    cast.campaign.memberships.update(muted_until=None)
    post(last, lists.talk, text="Here I am.")
    assert read(cast.ada, talk).find("option", value=str(last.pk))
    newest = Campaign.objects.latest("pk")
    assert "selected" in read(None, f"/search/?q=x&campaign={newest.pk}").find("option", value=str(newest.pk))[0]
