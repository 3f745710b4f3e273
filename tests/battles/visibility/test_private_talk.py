"""Whispers to several or to a side, and private lines, by every way in which words get about."""

import pytest

from battles.engine.errors import Refusal
from battles.exports import formats
from battles.forum import editing, members
from battles.models import Membership
from battles.notices.models import Notice
from battles.referee import gm
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import Page, read

SECRET = "tribbles"


def everything_shown(user, thread, said):
    address, home, client = thread.get_absolute_url(), thread.campaign.get_absolute_url(), signed_in(user)
    urls = [address, f"{address}poll/?cursor=0-0", f"{address}?quote={said.key}", home, "/notices/", "/"]
    urls += [f"/posts/{said.key}/{page}/" for page in ("quote", "history", "report", "flag")]
    urls += [f"/search/?q={SECRET[:5]}", f"/api/v1/battles/{thread.pk}/posts", f"{home}feed/", f"{address}replay/"]
    shown = [client.get(url).text for url in urls]
    for kind in formats.FORMATS if viewer(user, thread).battle else ():
        shown.append(formats.download(viewer(user, thread), kind, formats.Options()).getvalue().decode())
    return "".join(shown) + str(list(Notice.objects.filter(user=user).values_list("text")))


@pytest.mark.parametrize(
    ("text", "to", "readers"),
    [
        (f"@kor @amy @sam Aloud. [private=kor]{SECRET} @amy[/private]", "", "gwen ada kor"),
        (f"Aloud.\n\n[private=Korrd, AMY]\n**{SECRET}**\n[/private]", "", "gwen ada amy kor"),
        (f"Aloud. [private=GM]{SECRET}[/private]", "", "gwen ada"),
        (f"@kor {SECRET}", "side", "gwen ada amy"),
        (f"@sam {SECRET}", "several", "gwen ada amy kor"),
    ],
)
def test_it_reaches_those_named_and_nobody_else(cast, text, to, readers):
    cast.character(cast.kor, "Korrd of Qam-Chee")
    thread = cast.discussion() if to == "side" else cast.duel()
    said = post(cast.ada, thread, text=text, to=f"{cast.amy.pk},{cast.kor.pk}" if to == "several" else to)
    editing.edit(viewer(cast.ada, thread), said, f"{text} More.")
    if to != "side":
        gm.end(viewer(cast.gwen, thread), "draw", "Time.")
        gm.archive(viewer(cast.gwen, thread), "Done.")
    people = (cast.gwen, cast.ada, cast.amy, cast.kor, cast.sam, None)
    assert " ".join(str(user) for user in people if SECRET in everything_shown(user, thread, said)) == readers


def test_a_readers_quote_leaves_private_lines_out_and_a_whisper_is_answered_to_all_its_readers(cast):
    scene, kor = cast.scene(), signed_in(cast.kor)
    lines = post(cast.ada, scene, text=f"Aloud. [private=kor]{SECRET}[/private]")
    assert SECRET not in kor.get(f"/posts/{lines.key}/quote/").text
    whisper = post(cast.ada, scene, text="Psst.", to=f"{cast.amy.pk},{cast.kor.pk}")
    form = read(cast.kor, f"{scene.get_absolute_url()}?quote={whisper.key}").form()
    kor.post(f"{scene.get_absolute_url()}post/", form)
    assert scene.posts.latest("place").recipient_name == "ada, amy"


def test_nothing_shows_that_there_are_private_lines_or_that_they_were_edited(cast):
    scene = cast.scene()
    said = post(cast.ada, scene, text=f"One.\n\n[private=kor]{SECRET}[/private]\n\nTwo.")
    plain = post(cast.ada, scene, text="One.\n\nTwo.")
    assert said.html == plain.html
    before = read(cast.amy, scene.get_absolute_url()).text.replace("New since your last visit", "")
    editing.edit(viewer(cast.ada, scene), said, "One.\n\n[private=kor]Others[/private]\n\nTwo.")
    assert read(cast.amy, scene.get_absolute_url()).text == before
    assert "Others" in read(cast.kor, scene.get_absolute_url()).text


def test_readers_are_fixed_as_it_is_written(cast):
    scene, reyes = cast.scene(), cast.character(cast.amy, "Reyes")
    post(cast.ada, scene, text=f"Aloud. [private=Reyes]{SECRET}[/private]")
    post(cast.ada, scene, text=SECRET, to="side")
    reyes.player = cast.kor
    reyes.save()
    members.assign(Membership.objects.get(user=cast.kor), cast.campaign.factions.first(), is_gm=False)
    assert [read(user, scene.get_absolute_url()).text.count(SECRET) for user in (cast.amy, cast.kor)] == [2, 0]


@pytest.mark.parametrize("text", ["[private=kor]Oops", "[private]Oops[/private]", "A [private=Nobody]Oops[/private]"])
def test_private_lines_that_would_miss_are_refused_and_never_posted_openly(cast, text):
    scene = cast.scene()
    with pytest.raises(Refusal):
        post(cast.ada, scene, text=text)
    assert scene.posts.count() == 1


def test_a_whisper_to_several_with_nobody_ticked_is_refused(cast):
    answer = signed_in(cast.ada).post(f"{cast.scene().get_absolute_url()}post/", {"text": "Psst.", "to": "several"})
    assert ("Tick those" in answer.text, Page(answer).form()["to"]) == (True, "several")
