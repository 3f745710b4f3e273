"""Signing up and in, the first administrator, and profiles."""

import pytest
from django.core.management import call_command
from django.test import Client

from spacewars.accounts.first_run import first_run_link
from spacewars.accounts.models import Invitation, SitePolicy, User
from tests.support.cast import PASSWORD, post, signed_in
from tests.support.pages import Page, fill, read, sign_in

SIGN_UP, INVITATIONS, PROFILE = "/accounts/signup/", "/accounts/invitations/", "/accounts/profile/"
pytestmark = pytest.mark.usefixtures("db", "clock")


def sign_up(client, name, **more):
    client.post(SIGN_UP, {"username": name, "password1": PASSWORD} | more)
    return User.objects.filter(username=name).first()


def following(link):
    client = Client()
    client.get(link)
    return client


def is_signed_in(client):
    return client.get(PROFILE).status_code == 200


@pytest.fixture
def admin():
    """Of a site that is by invitation only."""
    client = signed_in(User.objects.create_superuser("root"))
    client.post(INVITATIONS, {"do": "policy", "invitation_only": "on"})
    return client


def invite(admin):
    page = Page(admin.post(INVITATIONS, {"do": "invite", "note": "For Zed"}, follow=True))
    return page.find("input", readonly=None)[0]["value"]


def test_the_models_need_no_new_migration(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


def test_a_new_site_has_no_account():
    assert not User.objects.exists()


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("", "UTC"), ("../Vulcan", "UTC")])
def test_open_sign_up_makes_a_plain_player_in_the_browsers_zone(client, sent, kept):
    user = sign_up(client, "zed", time_zone=sent, is_superuser="on")
    assert (user.time_zone, user.is_staff, user.is_superuser) == (kept, False, False)
    assert is_signed_in(client)


@pytest.mark.parametrize(
    ("name", "password"), [("ADA", PASSWORD), ("Referee", PASSWORD), ("GM", PASSWORD), ("<b>", PASSWORD), ("zed", "1")]
)
def test_sign_up_refuses_a_misleading_name_or_a_weak_password(cast, client, name, password):
    assert sign_up(client, name, password1=password) is None


def test_a_closed_site_turns_away_the_uninvited(admin, client):
    assert "by invitation" in Page(client.get(SIGN_UP)).text
    assert client.get(f"{INVITATIONS}guessed/").status_code == 404
    assert sign_up(client, "zed") is None


def test_an_invitation_makes_one_account(admin):
    link = invite(admin)
    first, second = following(link), following(link)
    assert sign_up(first, "zed", password1="weak") is None
    assert not sign_up(first, "zed").is_staff
    assert sign_up(second, "yan") is None
    assert Client().get(link).status_code == 404


def test_an_invitation_lasts_two_weeks(admin, clock):
    link = invite(admin)
    clock.outage(days=14, seconds=-1)
    late = Client()
    assert late.get(link).url == SIGN_UP
    clock.outage(seconds=1)
    assert sign_up(late, "zed") is None
    assert Client().get(link).status_code == 404


def test_a_revoked_invitation_stops_even_someone_who_has_opened_it(admin):
    guest = following(invite(admin))
    admin.post(INVITATIONS, {"revoke": Invitation.objects.get().code})
    assert sign_up(guest, "zed") is None


def test_revoking_nonsense_revokes_nothing(admin):
    invite(admin)
    assert admin.post(INVITATIONS, {"revoke": "\x00"}).status_code == 302
    assert Invitation.objects.count() == 1


def test_the_administrator_can_open_sign_up_again(admin, client):
    admin.post(INVITATIONS, {"do": "policy"})
    assert sign_up(client, "zed")


def test_the_first_run_link_makes_one_administrator():
    link = first_run_link()
    first, second = following(link), following(link)
    assert "Become the administrator" in Page(first.get(SIGN_UP)).text
    assert sign_up(first, "root").is_superuser
    assert first.get("/admin/").status_code == 200
    assert not sign_up(second, "late").is_superuser
    User.objects.get(username="root").delete()
    assert first_run_link() is None
    assert Client().get(link).status_code == 404


def test_the_first_run_link_works_on_a_closed_site():
    SitePolicy.objects.create(pk=1, invitation_only=True)
    assert sign_up(following(first_run_link()), "root").is_superuser


def test_a_forged_or_old_first_run_link_does_nothing(client, clock):
    link = first_run_link()
    for forged in (link[:-3] + "/", "/accounts/first-run/admin/", "/accounts/first-run/a:%00:%C3%A9/"):
        assert client.get(forged).status_code == 404
    clock.outage(days=7, seconds=1)
    assert client.get(link).status_code == 404
    assert not sign_up(client, "zed").is_superuser


def test_someone_signed_in_claims_the_site_by_a_button_not_a_visit(cast):
    link, ada, admins = first_run_link(), signed_in(cast.ada), User.objects.filter(is_superuser=True)
    assert ada.get(link).status_code == 200
    assert not admins.all()
    ada.post(link)
    assert signed_in(cast.kor).post(link).status_code == 404
    assert list(admins.all()) == [cast.ada]


@pytest.mark.parametrize("name", ["ada", "Ada", "ada@example.org"])
def test_a_player_signs_in_by_name_or_address(cast, client, name):
    assert sign_in(client, name).url == "/"
    assert is_signed_in(client)


def test_signing_in_never_leads_to_another_site(cast, client):
    assert sign_in(client, "ada", "/accounts/login/?next=//elsewhere.example/").url == "/"


def test_guessing_locks_an_account_for_a_while(cast, client, clock):
    for _ in range(5):
        sign_in(client, "ada", password="guess")
    assert "Too many failed login attempts" in Page(sign_in(client, "ada")).text
    assert not is_signed_in(client)
    clock.wait(minutes=6)
    sign_in(client, "ada")
    assert is_signed_in(client)


def test_the_admin_has_no_way_round_the_sign_in_limit(client):
    User.objects.create_superuser("root", password=PASSWORD)
    response = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert not is_signed_in(client)
    assert sign_in(client, "root", "/accounts/login/?next=/admin/").url == "/admin/"


def test_a_profile_shows_what_its_owner_wrote_as_text(cast):
    about = "<script>x</script>\r\n" + "a\r\n" * 990 + "a"  # 2,000 as a browser counts
    assert fill(signed_in(cast.ada), PROFILE, about=about, time_zone="Asia/Tokyo").status_code == 302
    page = read(None, cast.ada.get_absolute_url())
    assert "<script>x</script>" in page.text
    assert "Asia/Tokyo" in page.text
    assert page.unsafe() == []


def test_times_are_in_each_viewers_zone(cast):
    url, ada = cast.discussion().get_absolute_url(), signed_in(cast.ada)
    fill(ada, PROFILE, time_zone="Asia/Tokyo")
    assert fill(ada, PROFILE, time_zone="Vulcan/ShiKahr").status_code == 200
    assert "Fri 21:00" in read(cast.ada, url).text
    assert "Fri 12:00" in read(None, url).text


def test_a_profile_lists_only_battles_that_the_viewer_can_open(cast):
    post(cast.ada, cast.duel(), "raise shields")
    url = cast.ada.get_absolute_url()
    assert "Battle of Altair" in read(cast.sam, url).text
    cast.campaign.private = True
    cast.campaign.save()
    assert "Battle of Altair" not in read(cast.sam, url).text
    assert "Battle of Altair" in read(cast.kor, url).text


def test_no_two_sections_of_the_admin_share_a_name(admin):
    assert admin.get("/admin/").text.count(">Accounts</a>") == 1
