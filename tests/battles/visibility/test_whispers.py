"""A whisper reaches its reader and a neutral GM. For anyone else it never happened."""

import pytest
from django.urls import reverse

from battles.forum import editing
from battles.gm import moderation
from battles.models import Membership, Seat
from battles.referee import gm
from battles.visibility import whispers
from spacewars.accounts import deletion
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import Page, read, without_tokens


def whisper(cast, thread, to):
    return post(cast.ada, thread, text="Psst\n/roll d20 quietly", to=to, character="Agent")


def choices(user, thread):
    page = read(user, thread.get_absolute_url())
    return {option["value"] for option in page.find("option")}


@pytest.mark.parametrize(("to", "readers"), [("gm", {"ada", "gwen"}), ("kor", {"ada", "gwen", "kor"})])
def test_a_whisper_is_read_by_those_it_is_for(cast, thread, to, readers):
    whisper(cast, thread, "gm" if to == "gm" else str(cast.kor.pk))
    names = ("ada", "amy", "kor", "sam", "gwen")
    assert {name for name in names if "Psst" in read(getattr(cast, name), thread.get_absolute_url()).text} == readers


@pytest.mark.parametrize("outsider", ["amy", "sam", "nobody"])
def test_a_whisper_changes_no_page_of_an_outsider(cast, thread, clock, outsider):
    client, url = signed_in(getattr(cast, outsider, None)), thread.get_absolute_url()
    cursor = Page(client.get(url)).value("cursor")
    urls = ["/", url, cast.campaign.get_absolute_url(), cast.ada.get_absolute_url(), f"{url}poll/?cursor={cursor}"]

    clock.wait(seconds=20)
    before = [without_tokens(client.get(url)) for url in urls]
    posted = whisper(cast, thread, str(cast.kor.pk))
    editing.edit(viewer(cast.ada, thread), posted, "Psst again")
    editing.delete(viewer(cast.ada, thread), whisper(cast, thread, "gm"))
    assert [without_tokens(client.get(url)) for url in urls] == before
    for hidden in (f"{url}?quote={posted.key}", f"/posts/{posted.key}/", f"/posts/{posted.key}/history/"):
        assert client.get(hidden).status_code == 404


def test_a_whisper_leaves_no_gap_in_the_numbers(cast, thread):
    first = post(cast.kor, thread, text="One")
    whisper(cast, thread, "gm")
    assert post(cast.kor, thread, text="Two").number == first.number + 1


def test_a_whisper_is_unread_for_its_reader(cast, thread):
    read(cast.kor, thread.get_absolute_url())
    whisper(cast, thread, str(cast.kor.pk))
    assert "1 new" in read(cast.kor, cast.campaign.get_absolute_url()).text


def test_quoting_a_whisper_whispers_back(cast, thread):
    posted = whisper(cast, thread, str(cast.kor.pk))
    assert read(cast.kor, f"{thread.get_absolute_url()}?quote={posted.key}").form()["to"] == str(cast.ada.pk)


@pytest.mark.parametrize("reader", ["gwen", "kor"])
def test_a_whisper_from_outside_the_campaign_can_be_answered(cast, thread, reader):
    user = getattr(cast, reader)
    post(cast.sam, thread, text="May I join?", to="gm" if reader == "gwen" else str(user.pk))
    post(user, thread, text="Welcome aboard", to=str(cast.sam.pk))
    assert "Welcome aboard" in read(cast.sam, thread.get_absolute_url()).text
    assert str(cast.sam.pk) not in choices(cast.amy, thread)


def test_a_factions_thread_offers_only_its_readers(cast):
    plans = cast.discussion(faction=cast.campaign.factions.first())
    assert choices(cast.ada, plans) == {"", "gm", "side", "several", str(cast.amy.pk), str(cast.gwen.pk)}


def test_a_new_thread_can_be_begun_in_a_campaign_with_more_members_than_are_offered(cast, monkeypatch):
    monkeypatch.setattr(whispers, "MOST_OFFERED", 1)
    assert signed_in(cast.ada).get(reverse("private-scene-new", args=[cast.campaign.pk])).status_code == 200


def test_a_whispered_story_leaves_its_orders_in_the_open(cast):
    thread = cast.duel()
    posted = post(cast.ada, thread, "raise shields", "Psst", to="gm", character="Agent")
    page = read(cast.kor, thread.get_absolute_url())
    assert [words in page.text for words in ("raise shields", "Psst", "Agent")] == [True, False, False]
    for path in ("quote", "history"):
        assert signed_in(cast.kor).get(f"/posts/{posted.key}/{path}/").status_code == 404


def test_a_gm_who_competes_reads_no_whispers(cast):
    thread = cast.duel()
    Membership.objects.filter(user=cast.kor).update(is_gm=True)
    whisper(cast, thread, "gm")
    assert "Psst" not in read(cast.kor, thread.get_absolute_url()).text


def reaches(user, thread):
    """By any way in."""
    client = signed_in(user)
    pages = [thread.get_absolute_url(), "/search/?q=psst", "/gm/"]
    pages += [f"/posts/{key}/quote/" for key in thread.posts.values_list("key", flat=True)]
    return any("Psst" in client.get(page).text for page in pages)


def test_a_gm_in_a_faction_is_not_neutral_and_leaving_it_opens_nothing(cast, thread):
    gwen = Membership.objects.filter(user=cast.gwen)
    gwen.update(faction=cast.campaign.factions.last())
    assert "gm" not in choices(cast.ada, thread)
    whisper(cast, thread, str(cast.amy.pk))
    assert not reaches(cast.gwen, thread)
    gwen.update(faction=None)
    assert not reaches(cast.gwen, thread)
    whisper(cast, thread, str(cast.amy.pk))
    assert reaches(cast.gwen, thread)
    gwen.update(faction=cast.campaign.factions.last())
    assert not reaches(cast.gwen, thread)


def test_the_composer_names_every_reader_and_a_later_gm_reads_nothing_old(cast, thread):
    url, client = thread.get_absolute_url(), signed_in(cast.ada)
    page = Page(client.get(url))
    assert all(f"Whisper to {who}" in page.text for who in ("amy (and GM gwen)", "the GM (gwen)", "gwen"))
    Membership.objects.filter(user=cast.kor).update(is_gm=True, faction=None)
    Seat.objects.filter(player=cast.kor).update(player=None)
    client.post(f"{url}post/", page.form() | {"text": "Psst", "to": cast.amy.pk})
    assert [reaches(user, thread) for user in (cast.gwen, cast.kor)] == [True, False]
    assert "amy (and GM gwen, kor)" in Page(client.get(url)).text


def test_the_gms_view_opens_only_whispers_that_name_its_holder(cast):
    thread = cast.duel()
    Membership.objects.filter(user=cast.kor).update(is_gm=True)
    whisper(cast, thread, str(cast.amy.pk))
    gm.open_gm_view(viewer(cast.kor, thread), "A dispute.")
    assert not reaches(cast.kor, thread)
    assert "amy (and GM gwen, kor)" in read(cast.ada, thread.get_absolute_url()).text


@pytest.mark.parametrize("how", ["hidden", "erased"])
def test_a_withdrawn_posts_character_leaves_the_export_and_the_board(cast, how):
    thread = cast.duel()
    posted = post(cast.kor, thread, text="Hello.", character="A rude name")
    gm.end(viewer(cast.gwen, thread), "", "Time.")
    pages = [thread.get_absolute_url(), f"/threads/{thread.pk}/export/?format=json"]
    assert all(b"A rude name" in signed_in(None).get(page).getvalue() for page in pages)
    if how == "hidden":
        moderation.set_hidden(cast.campaign, cast.gwen.pk, posted, True, "Rude.")
    else:
        deletion.leave(cast.kor, {}, erase_prose=True)
    assert not any(b"A rude name" in signed_in(None).get(page).getvalue() for page in pages)


def test_a_whisper_stays_one_when_its_reader_is_deleted(cast, thread):
    whisper(cast, thread, str(cast.amy.pk))
    cast.amy.delete()
    assert "Psst" not in read(None, thread.get_absolute_url()).text
    assert "Whisper to a former player" in read(cast.ada, thread.get_absolute_url()).text
