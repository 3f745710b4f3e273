import re

import pytest

from battles.exports.formats import BOOK_FORMATS
from battles.models import Thread
from tests.support.cast import post, signed_in
from tests.support.pages import Page
from tests.support.pictures import upload, uploaded
from tests.support.routes import story
from tests.support.routes.route import AUDIENCES


def book(user, url, key="html", **query):
    response = signed_in(user).get(f"{url}export/", {"format": key, **query})
    assert response.status_code == 200
    return response.getvalue().decode()


@pytest.mark.parametrize("key", BOOK_FORMATS)
def test_a_scene_an_episode_and_a_campaign_each_make_a_book(cast, key):
    episode = cast.campaign.episodes.create(title="One")
    scene, duel = cast.scene(speaker=cast.character(cast.ada, "Reyes"), episode=episode), cast.duel()
    post(cast.kor, scene, text="Back in five.", out_of_character=True)
    post(cast.ada, duel, "fire beam 4 at Raptor", "Open fire.")
    Thread.objects.filter(pk=duel.pk).update(episode=episode)
    cast.discussion("Elsewhere.")

    words = ["Reyes", "The doors open.", "Back in five.", "Open fire.", "Raptor", "Elsewhere."]
    for whole, holds in ((scene, 3), (episode, 5), (cast.campaign, 6)):
        text = book(cast.kor, whole.get_absolute_url(), key)
        assert [word for word in words if word in text] == words[:holds]
    assert "Back in five." not in book(cast.kor, scene.get_absolute_url(), key, ooc=0)


def test_a_book_holds_its_portraits_and_pictures_and_needs_no_site(cast):
    reyes = cast.character(cast.ada, "Reyes")
    signed_in(cast.ada).post(f"{reyes.get_absolute_url()}portrait/", {"picture": upload()})
    scene = cast.scene(speaker=reyes)
    post(cast.ada, scene, text=uploaded(cast.ada)[1], speaker=str(reyes.pk))
    text = book(None, scene.get_absolute_url())
    page = Page(text)
    assert len(re.findall("data:image/webp;base64,[A-Za-z0-9]", text)) == 2
    assert [use["href"] for use in page.find("use") if "face" in use["href"]] == [f"#{page.find('image')[0]['id']}"] * 2
    assert not re.findall('(?:src|href)="/', text)


@pytest.mark.database
def test_a_book_holds_only_what_its_reader_may_know_and_secrets_only_when_asked(cast):
    story.targets(cast, "public")
    readers = {"spectator": cast.sam, "enemy": cast.kor, "ally": cast.amy, "owner": cast.ada, "gm": cast.gwen}
    found = set()
    for visitor, user in readers.items():
        allowed = {secret for secret, audience in story.SECRETS.items() if visitor in AUDIENCES[audience]}
        for whole in (cast.campaign, cast.campaign.episodes.get()):
            for key in BOOK_FORMATS:
                assert "-secret" not in book(user, whole.get_absolute_url(), key).replace("\\", "")
                text = book(user, whole.get_absolute_url(), key, private=1).replace("\\", "")
                held = {secret for secret in story.SECRETS if secret in text}
                assert held <= allowed
                found |= held
    assert found == story.SECRETS.keys() - {"hidden-secret", "application-secret"}
