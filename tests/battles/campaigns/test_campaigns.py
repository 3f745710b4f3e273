"""Campaigns, their factions and their members."""

import pytest
from django.urls import reverse

from battles.forum import members
from battles.models import Campaign, Faction, Membership, Thread
from tests.support.cast import delete_as_operator, signed_in
from tests.support.pages import Page, fill, read, sign_in


@pytest.fixture
def url(cast):
    return cast.campaign.get_absolute_url()


@pytest.fixture
def earth(cast):
    return cast.campaign.factions.get(name="Earth")


@pytest.fixture
def private(cast, url):
    fill(signed_in(cast.gwen), f"{url}settings/", joining="private")


def member(cast, user):
    return cast.campaign.memberships.get(user=user)


def can_open(user, thing):
    return signed_in(user).get(thing.get_absolute_url()).status_code == 200


def press(user, url, **data):
    return Page(signed_in(user).post(url, data, follow=True)).text


def test_whoever_starts_a_campaign_is_its_gm(cast):
    response = fill(signed_in(cast.sam), "/campaigns/new/", name="Rim\nWar", factions="Borg\r\n\r\nVulcan\r\nVULCAN")
    campaign = Campaign.objects.get(name="Rim War")
    assert response.url == campaign.get_absolute_url()
    assert list(campaign.memberships.values_list("user", "is_gm")) == [(cast.sam.pk, True)]
    assert [faction.colour for faction in campaign.factions.all()] == ["blue", "red"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name": " \u200b"}, "required"),
        ({"factions": "\n".join(map(str, range(25)))}, "24 factions"),
        ({"factions": "x" * 61}, "60 characters"),
        ({"about": "x" * 2001}, "2000 characters"),
    ],
)
def test_a_bad_campaign_is_refused(cast, change, reason):
    assert reason in Page(fill(signed_in(cast.sam), "/campaigns/new/", **{"name": "Rim"} | change)).text
    assert Campaign.objects.count() == 1


@pytest.mark.usefixtures("private")
def test_a_private_campaign_is_listed_only_to_its_members(cast):
    cast.muster()
    assert ["Altair" in read(user, "/").text for user in (None, cast.sam, cast.kor)] == [False, False, True]


@pytest.mark.usefixtures("private")
def test_a_private_campaign_stays_so_until_another_way_of_joining_is_chosen(cast, url):
    gwen = signed_in(cast.gwen)
    fill(gwen, f"{url}settings/", name="Rim")
    gwen.post(f"{url}settings/", {"name": "Rim War"})
    assert Campaign.objects.values_list("name", "private").get() == ("Rim War", True)
    fill(gwen, f"{url}settings/", joining="application")
    assert Campaign.objects.values_list("joining", "private").get() == ("application", False)


@pytest.mark.usefixtures("private")
def test_the_invitation_link_lets_a_newcomer_in_once_they_accept(cast, client, url):
    link = read(cast.gwen, f"{url}settings/").find("input", id="invite-link")[0]["value"]
    welcome = Page(client.get(link))
    assert "Join Altair War" in welcome.text
    back = sign_in(client, "sam", welcome.find("a", **{"class": "button"})[-1]["href"]).url
    assert not Page(client.get(back)).find("a", href=url)
    assert not can_open(cast.sam, cast.campaign)
    assert client.post(back).url == url
    assert can_open(cast.sam, cast.campaign)
    assert not member(cast, cast.sam).is_gm
    assert client.get(back).url == url


def test_a_replaced_link_is_dead(cast, url):
    press(cast.gwen, f"{url}settings/", new_link="")
    assert signed_in(cast.sam).post(cast.campaign.invite_link).status_code == 404


def test_a_player_chooses_a_faction_once_even_by_leaving_and_coming_back(cast, url, earth):
    plans = cast.discussion(faction=earth)
    assert "only a GM can change it" in press(cast.kor, f"{url}join/", faction=earth.pk)
    press(cast.kor, f"{url}leave/")
    assert "only a GM can change it" in press(cast.kor, f"{url}join/", faction=earth.pk)
    assert not can_open(cast.kor, plans)
    press(cast.sam, f"{url}join/", faction=earth.pk)
    assert can_open(cast.sam, plans)


def test_a_player_who_left_can_come_back_to_their_own_faction(cast, url, earth):
    plans = cast.discussion(faction=earth)
    press(cast.amy, f"{url}leave/")
    assert not can_open(cast.amy, plans)
    assert "only a GM" not in press(cast.amy, f"{url}join/", faction=earth.pk)
    assert can_open(cast.amy, plans)


def test_a_gm_can_keep_the_choice_of_factions(cast, url, earth):
    gwen = signed_in(cast.gwen)
    fill(gwen, f"{url}settings/", open_factions=None)
    assert "the GM assigns factions" in press(cast.sam, f"{url}join/", faction=earth.pk)
    fill(gwen, f"{url}members/{cast.kor.pk}/", faction=earth.pk)
    assert list(earth.members.order_by("pk").values_list("user__username", flat=True)) == ["ada", "amy", "kor"]


def test_another_campaigns_faction_is_out_of_reach(cast, url):
    foreign = members.found(Campaign(name="Rim"), cast.sam.pk, ["Borg"]).factions.get()
    press(cast.sam, f"{url}join/", faction=foreign.pk)
    press(cast.gwen, f"{url}members/{cast.kor.pk}/", faction=foreign.pk)
    press(cast.gwen, f"{url}boards/new/", name="Plans", read_by="faction", write_by="all", faction=foreign.pk)
    assert signed_in(cast.gwen).post(f"{url}factions/{foreign.pk}/", {"remove": ""}).status_code == 404
    assert (foreign.members.count(), foreign.boards.count()) == (0, 1)


@pytest.mark.parametrize("button", ["join", "leave"])
def test_a_button_pressed_after_the_login_expired_leads_back_to_the_campaign(cast, client, url, button):
    assert sign_in(client, "ada", client.post(f"{url}{button}/").url).url == url


def test_a_factions_thread_is_for_its_members_and_a_neutral_gm(cast, url, earth):
    fill(signed_in(cast.ada), cast.new_thread("Earth’s war room"), title="Ambush", text="At dawn")
    people = (cast.ada, cast.amy, cast.gwen, cast.kor, cast.sam, None)
    assert ["Ambush" in read(user, url).text for user in people] == [True] * 3 + [False] * 3
    fill(signed_in(cast.gwen), f"{url}members/{cast.gwen.pk}/", faction=member(cast, cast.kor).faction_id)
    assert not can_open(cast.gwen, Thread.objects.get())


@pytest.mark.parametrize("who", ["kor", "sam"])
def test_plans_for_a_faction_that_is_not_yours_are_not_posted_in_public(cast, url, earth, who):
    sent = {"title": "Ambush", "text": "At dawn"}
    assert "At dawn" in signed_in(getattr(cast, who)).post(cast.new_thread("Earth’s war room"), sent).text
    assert not Thread.objects.exists()


def test_a_gm_adds_renames_and_deletes_a_faction(cast, url):
    gwen = signed_in(cast.gwen)
    assert "already a faction" in Page(fill(gwen, f"{url}factions/new/", name="EARTH")).text
    fill(gwen, f"{url}factions/new/", name="Borg", colour="green")
    edit = f"{url}factions/{Faction.objects.get(name='Borg').pk}/"
    fill(gwen, edit, name="Collective")
    assert Faction.objects.get(name="Collective").colour == "green"
    fill(gwen, edit, remove="")
    assert [item.name for item in Faction.objects.all()] == ["Earth", "Klingon"]


def test_a_faction_with_threads_stays_so_that_they_stay_private(cast, url, earth):
    plans = cast.discussion(faction=earth)
    fill(signed_in(cast.gwen), f"{url}factions/{earth.pk}/", remove="")
    assert (can_open(cast.amy, plans), can_open(cast.kor, plans)) == (True, False)


@pytest.mark.parametrize(("path", "data"), [("leave/", {}), ("members/{}/", {}), ("members/{}/", {"remove": ""})])
def test_the_last_gm_must_hand_over_first(cast, url, path, data):
    step_down = url + path.format(cast.gwen.pk)
    assert "A campaign needs a GM" in press(cast.gwen, step_down, **data)
    assert member(cast, cast.gwen).is_gm
    fill(signed_in(cast.gwen), f"{url}members/{cast.ada.pk}/", is_gm="on")
    press(cast.gwen, step_down, **data)
    press(cast.gwen, f"{url}join/")
    assert [item.user for item in Membership.objects.filter(is_gm=True)] == [cast.ada]


@pytest.mark.usefixtures("private")
def test_a_removed_member_is_shut_out_unless_they_hold_a_seat(cast, url):
    duel, gwen = cast.duel(), signed_in(cast.gwen)
    fill(gwen, f"{url}members/{cast.amy.pk}/", remove="")
    assert "kor holds a seat" in Page(fill(gwen, f"{url}members/{cast.kor.pk}/", remove="")).text
    assert (can_open(cast.amy, duel), can_open(cast.kor, duel)) == (False, True)


def test_long_lists_have_pages(cast, url, clock):
    for _ in range(31):
        clock.outage(seconds=3)
        cast.discussion()
    url = cast.board("Battles").get_absolute_url()
    assert [read(None, f"{url}?page={page}").text.count("Mess hall") for page in (1, 2, "x")] == [20, 11, 20]


def test_the_operator_can_delete_a_whole_campaign(cast, earth):
    cast.duel()
    cast.discussion(faction=earth)
    delete_as_operator("battles/campaign", cast.campaign.pk)
    assert (Campaign.objects.count(), Thread.objects.count()) == (0, 0)


def test_forms_start_from_the_players_faction_and_a_spare_colour(cast):
    thread = cast.muster()
    sides = [read(user, thread.get_absolute_url()).form()["side"] for user in (cast.ada, cast.kor)]
    assert sides == ["Earth", "Klingon"]
    assert read(cast.gwen, reverse("faction-new", args=[cast.campaign.pk])).form()["colour"] == "green"


def test_the_way_back_from_a_practice_battle_lists_it_and_no_forum(cast):
    sam = signed_in(cast.sam)
    battle = sam.post("/practice/power/").url
    page = Page(sam.get(Campaign.objects.get(practice_of=cast.sam).get_absolute_url()))
    assert (battle in page.html, "Episodes" in page.text) == (True, False)
    assert read(cast.sam, "/").find("a", href=battle)
