"""Pictures of things: portraits, emblems and ship art."""

import pytest

from battles.forum import deletion
from battles.models import Campaign
from battles.pictures.models import Picture
from battles.referee import muster
from ships.officers.models import Officer
from ships.shipyard.models import ShipDesign
from spacewars.accounts.models import User
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import Page, fill, read
from tests.support.picture_readers import EVERYONE, seers
from tests.support.pictures import upload, uploaded


def chosen(user, url, **more):
    assert fill(signed_in(user), url, picture=upload(), **more).status_code == 302
    return Picture.objects.latest("pk")


def shown(user, url):
    return [image["src"] for image in read(user, url).find("img")]


def test_a_portrait_is_on_the_profile_and_posts_until_it_is_replaced_or_removed(cast):
    thread, ada = cast.discussion(), signed_in(cast.ada)
    first = chosen(cast.ada, "/pictures/portrait/")
    assert (first.alt, first.width, first.height) == ("Portrait of ada", 30, 30)
    second = chosen(cast.ada, "/pictures/portrait/")
    assert (seers(cast, first), seers(cast, second)) == ("", EVERYONE)
    assert (
        shown(None, thread.get_absolute_url())
        == shown(None, cast.ada.get_absolute_url())
        == [second.get_absolute_url()]
    )
    fill(ada, "/pictures/portrait/", alt="Ada, in dress uniform")
    assert Picture.objects.get().alt == "Ada, in dress uniform"
    ada.post("/pictures/portrait/", {"remove": ""})
    assert shown(None, thread.get_absolute_url()) == []
    assert "Choose a picture first" in Page(fill(ada, "/pictures/portrait/")).text


def test_a_portrait_does_not_sign_orders_that_bear_no_name(cast):
    portrait, thread = (
        chosen(cast.kor, "/pictures/portrait/").get_absolute_url(),
        cast.muster("initiative", surprise="mixed"),
    )
    for user, name, side in ((cast.ada, "Dart", "Earth"), (cast.kor, "Claw", "Klingon")):
        muster.enlist(viewer(user, thread), {"name": name, "side": side, "hull": 70, "perception": 999})
    muster.start(viewer(cast.ada, thread))
    report = f"/posts/{post(cast.kor, thread, 'hold').key}/report/"
    assert (shown(cast.kor, report), shown(cast.ada, report)) == ([portrait], [])


@pytest.mark.parametrize("kind", ["emblem", "banner", "officer", "class"])
def test_a_campaigns_pictures_are_as_private_as_it_is_and_go_with_it(cast, kind):
    home = cast.campaign.get_absolute_url()
    character = cast.character(None, "Lt. Ro")
    Officer.objects.create(campaign=cast.campaign, character=character, job="pilot")
    choose_at, seen_at = {
        "emblem": (f"factions/{cast.campaign.factions.first().pk}/emblem/", ""),
        "officer": (f"characters/{character.pk}/portrait/", "officers/"),
        "banner": ("banner/", ""),
        "class": ("ship-classes/picture/?name=NX", "ship-classes/"),
    }[kind]
    picture = chosen(cast.gwen, home + choose_at)
    assert shown(None, home + seen_at) == [picture.get_absolute_url()]
    assert seers(cast, picture) == EVERYONE
    Campaign.objects.update(private=True)
    assert seers(cast, picture) == "kor amy ada gwen"
    deletion.delete_campaign(cast.campaign)
    assert not Picture.objects.exists()


def test_a_designs_picture_is_shared_when_the_design_is(cast):
    design = ShipDesign.objects.create(owner=cast.ada, name="Wasp", text=".L.\nBRE")
    picture = chosen(cast.ada, f"{design.get_absolute_url()}picture/")
    assert seers(cast, picture) == "ada"
    ShipDesign.objects.update(shared=True)
    assert seers(cast, picture) == EVERYONE
    assert shown(None, design.get_absolute_url()) == [picture.get_absolute_url()]


def test_a_classs_picture_follows_a_new_name_and_goes_with_the_class(cast):
    gwen, classes = signed_in(cast.gwen), f"/campaigns/{cast.campaign.pk}/ship-classes/"
    fill(gwen, f"{classes}edit/?copy=NX", name="Tug")
    picture = chosen(cast.gwen, f"{classes}picture/?name=Tug")
    fill(gwen, f"{classes}edit/?name=Tug", name="Barge")
    assert shown(None, classes) == [picture.get_absolute_url()]
    gwen.post(f"{classes}edit/?name=Barge", {"delete": ""})
    assert not Picture.objects.exists()


def test_a_deleted_account_takes_its_portrait_with_it(cast):
    chosen(cast.sam, "/pictures/portrait/")
    cast.sam.delete()
    assert not Picture.objects.exists()


def test_the_operator_can_take_a_portrait_down_and_is_shown_no_posts_picture(cast):
    portrait, root = chosen(cast.sam, "/pictures/portrait/"), User.objects.create_superuser("root")
    private, _ = uploaded(cast.ada, "Secret plans")
    listed = read(root, "/admin/pictures/picture/").text
    assert "Portrait of sam" in listed
    assert "Secret plans" not in listed
    signed_in(root).post(f"/admin/pictures/picture/{portrait.pk}/delete/", {"post": "yes"})
    assert Picture.objects.get() == private
