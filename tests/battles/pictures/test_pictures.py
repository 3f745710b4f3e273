"""Pictures in posts: attaching them, who sees them, and how long they are kept."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.engine.errors import Refusal
from battles.forum import editing
from battles.gm import moderation
from battles.models import Post
from battles.pictures import store, tasks
from battles.pictures.models import Picture, PictureFile
from battles.prose.markup import quoted, render
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import Page, fill, read
from tests.support.picture_readers import EVERYONE, seers
from tests.support.pictures import upload, uploaded

ADDRESS = "/pictures/0123456789abcdef-40x30.webp"


def test_only_the_sites_own_pictures_are_shown_and_their_words_stay_text():
    html = render(f'![b "><script>]({ADDRESS}) ![x](https://example.org/a.png) ![y](/admin/) `![z]({ADDRESS})`').html
    assert Page(html).find("img") == [
        {"src": ADDRESS, "alt": 'b "><script>', "width": "40", "height": "30", "loading": "lazy"}
    ]
    assert len(Page(render(f"[spoiler]![b]({ADDRESS})[/spoiler] [![i]({ADDRESS})](/rules/)").html).find("img")) == 2
    with pytest.raises(Refusal, match="20 pictures, and this has 21"):
        render(f"![a]({ADDRESS})" * 21)


def test_attaching_without_script_keeps_the_draft_and_then_posts(cast):
    thread, ada = cast.duel(), signed_in(cast.ada)
    draft = {"text": "Look.", "orders": "raise shields", "to": "gm", "token": "t", "alt": "The [new] hull"}
    page = Page(ada.post(f"/threads/{thread.pk}/preview/", draft | {"picture": upload(), "attach": ""}))
    picture = Picture.objects.get()
    assert page.textareas == {
        "text": f"Look.\n\n![The (new) hull]({picture.get_absolute_url()})",
        "orders": "raise shields",
    }
    assert page.form()["to"] == "gm"
    assert seers(cast, picture) == "ada"
    assert ada.post(f"/threads/{thread.pk}/post/", draft | page.textareas).status_code == 302
    assert seers(cast, picture) == "ada gwen"


def test_a_picture_sent_with_its_post_twice_makes_one_of_each(cast):
    thread, ada = cast.discussion(), signed_in(cast.ada)
    for token in ("same", "same", "next"):
        ada.post(f"/threads/{thread.pk}/post/", {"token": token, "picture": upload()})
    assert [picture.post for picture in Picture.objects.order_by("pk")] == list(thread.posts.order_by("pk")[1:])
    assert thread.posts.count() == 3


@pytest.mark.parametrize("where", ["composer", "edit", "discussion"])
def test_a_bad_picture_posts_nothing_and_loses_nothing(cast, where):
    thread, ada = cast.discussion(), signed_in(cast.ada)
    url = {
        "composer": f"/threads/{thread.pk}/post/",
        "edit": f"/posts/{thread.posts.get().key}/edit/",
        "discussion": cast.new_thread(),
    }[where]
    draft = {"title": "Sighting", "text": "Long labour."}
    page = Page(ada.post(url, draft | {"picture": SimpleUploadedFile("ship.png", b"%PDF-1.7")}))
    assert "That file is a PDF" in page.text
    assert page.textareas["text"] == "Long labour."
    page = Page(ada.post(url.replace("/post/", "/preview/"), draft | {"picture": upload(), "attach": ""}))
    assert Post.objects.get().text == "Hailing frequencies open."
    assert ada.post(url, draft | page.textareas).status_code == 302
    assert Picture.objects.get().post.text.startswith("Long labour.\n\n![A picture](")


@pytest.mark.parametrize("quoter", ["ada", "amy"])
def test_quoting_a_picture_elsewhere_shows_it_to_nobody_new(cast, quoter):
    picture, line = uploaded(cast.ada)
    cast.discussion(line, cast.campaign.factions.first())
    post(getattr(cast, quoter), cast.discussion(), text=quoted("ada", line))
    assert seers(cast, picture) == "amy ada gwen"


def test_nobody_can_post_anothers_unposted_picture(cast):
    picture, line = uploaded(cast.ada)
    post(cast.kor, cast.discussion(), text=line)
    assert seers(cast, picture) == "ada"


def test_a_picture_comes_and_goes_with_edits(cast):
    picture, line = uploaded(cast.ada)
    thread = cast.discussion(line)
    ada, first = viewer(cast.ada, thread), thread.posts.get()
    post(cast.kor, thread, text=quoted("ada", line))
    assert seers(cast, picture) == EVERYONE
    editing.edit(ada, first, f"It was `{line}`")
    assert seers(cast, picture) == "ada"
    editing.edit(ada, first, line)
    assert seers(cast, picture) == EVERYONE
    editing.delete(ada, first)
    assert seers(cast, picture) == "ada"


def test_a_hidden_posts_picture_is_hidden_with_it(cast):
    picture, line = uploaded(cast.ada)
    first = cast.discussion(line).posts.get()
    moderation.set_hidden(cast.campaign, cast.gwen.pk, first, True, "Not for this board.")
    assert seers(cast, picture) == "ada gwen"
    moderation.set_hidden(cast.campaign, cast.gwen.pk, first, False, "On second thoughts.")
    assert seers(cast, picture) == EVERYONE


def test_a_browser_keeps_its_copy_private_and_asks_again_each_time(cast):
    picture, line = uploaded(cast.ada)
    thread, kor, url = cast.discussion(line), signed_in(cast.kor), picture.get_absolute_url()
    first = kor.get(url)
    assert (first["Content-Type"], first["Cache-Control"]) == ("image/webp", "private, no-cache")
    assert first.content == bytes(picture.file.data)
    again = {"If-None-Match": first["ETag"]}
    assert kor.get(url, headers=again).status_code == 304
    editing.delete(viewer(cast.ada, thread), thread.posts.get())
    assert kor.get(url, headers=again).status_code == 404


def test_pictures_in_no_post_are_pruned_after_a_fortnight(cast, clock):
    (posted, kept), (_, dropped), _ = (uploaded(cast.ada) for _ in range(3))
    thread = cast.discussion(kept + dropped)
    fill(signed_in(cast.ada), "/pictures/portrait/", picture=upload())
    clock.wait(days=10)
    editing.edit(viewer(cast.ada, thread), thread.posts.get(), kept)
    left = []
    for days in (3, 2, 10):
        clock.wait(days=days)
        tasks.prune()
        left.append(PictureFile.objects.count())
    assert left == [4, 3, 2]
    assert seers(cast, posted) == EVERYONE


@pytest.mark.parametrize("full", ["bytes", "count"])
def test_a_full_account_is_refused_until_it_deletes_one(cast, full):
    picture, _ = uploaded(cast.ada)
    if full == "bytes":
        Picture.objects.update(size=store.QUOTA_BYTES)
    else:
        Picture.objects.bulk_create(Picture(owner=cast.ada, width=1, height=1, size=1) for _ in range(999))
    ada, kor = signed_in(cast.ada), signed_in(cast.kor)
    kor.post("/pictures/", {"delete": picture.key})
    assert "50 MB of pictures, or 1,000" in ada.post("/pictures/new/", {"picture": upload()}).json()["refusal"]
    assert kor.post("/pictures/new/", {"picture": upload()}).status_code == 200
    ada.post("/pictures/", {"delete": picture.key})
    assert ada.post("/pictures/new/", {"picture": upload(), "alt": "Ours"}).json()["text"].startswith("![Ours](")
    assert read(cast.ada, "/pictures/").find("img", alt="Ours")
