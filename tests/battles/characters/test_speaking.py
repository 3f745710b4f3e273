"""Who may speak as a character, and what becomes of the character."""

import pytest

from battles.engine.errors import Refusal
from battles.forum import members
from battles.models import Character, Membership, Seat
from battles.referee import muster
from spacewars.accounts.deletion import delete_account
from tests.support.cast import ENTERPRISE, post, signed_in, told, viewer
from tests.support.pages import Page, fill, read


def chosen(user, thread):
    return read(user, thread.get_absolute_url()).form()["speaker"]


def test_a_name_links_ones_own_character_is_refused_for_anothers_and_otherwise_signs_as_text(cast):
    reyes, scene = cast.character(cast.ada, "Imani Reyes", rank="Capt."), cast.scene()
    for typed in ("imani  reyes", "CAPT. Imani Reyes"):
        said = post(cast.ada, scene, text="Hail.", character=typed)
        assert (said.speaker, said.character) == (reyes, "Capt. Imani Reyes")
        for other in (cast.kor, cast.gwen):
            with pytest.raises(Refusal, match="another player’s character"):
                post(other, scene, text="I yield.", character=typed)
    with pytest.raises(Refusal, match="no longer yours"):
        post(cast.kor, scene, text="I yield.", speaker=str(reyes.pk))
    said = post(cast.kor, scene, text="Psst.", character="A voice")
    assert (said.speaker, said.character, Character.objects.count()) == (None, "A voice", 1)


def test_the_speaker_is_remembered_for_each_thread(cast):
    reyes, vey = (str(cast.character(cast.ada, name).pk) for name in ("Reyes", "Vey"))
    bridge, mess, log = cast.scene(), cast.scene(), cast.scene()
    post(cast.ada, bridge, text="Ahead.", speaker=reyes)
    post(cast.ada, mess, text="Tea.", speaker=vey)
    post(cast.ada, mess, text="Back soon.", out_of_character=True)
    assert [chosen(cast.ada, thread) for thread in (bridge, mess, log)] == [[reyes], [vey], [""]]


def test_a_refused_post_keeps_its_speaker_and_makes_no_character(cast):
    scene, ada = cast.scene(), signed_in(cast.ada)
    sent = {"speaker": "new", "character": "Vey", "text": "/roll nonsense", "token": "t"}
    form = Page(ada.post(f"{scene.get_absolute_url()}post/", sent)).form()
    assert (form["speaker"], form["character"], Character.objects.count()) == (["new"], "Vey", 0)


def test_a_gm_makes_one_while_writing_lends_it_and_hands_it_over(cast):
    scene, gwen = cast.scene(), signed_in(cast.gwen)
    gwen.post(f"{scene.get_absolute_url()}post/", {"speaker": "new", "character": "The Envoy", "text": "Peace."})
    envoy = Character.objects.get(player=None)
    url, as_envoy = f"{envoy.get_absolute_url()}pass-on/", {"text": "Words.", "speaker": str(envoy.pk)}
    assert "No member is called sam" in fill(gwen, url, how="lend", to="sam").text

    fill(gwen, url, how="lend", to="Amy")
    assert post(cast.amy, scene, **as_envoy).speaker == post(cast.gwen, scene, **as_envoy).speaker == envoy
    fill(gwen, url, how="recall")
    with pytest.raises(Refusal):
        post(cast.amy, scene, **as_envoy)
    fill(gwen, url, how="give", to="kor")
    assert post(cast.kor, scene, **as_envoy).speaker == envoy
    with pytest.raises(Refusal):
        post(cast.gwen, scene, **as_envoy)
    assert told(cast.amy, "story") == ["The Envoy is lent to you.", "You no longer speak for The Envoy."]
    assert (told(cast.kor, "story"), told(cast.gwen, "story")) == (["The Envoy is now yours to play."], [])


def test_old_posts_keep_the_name_that_they_were_signed_with(cast):
    reyes = cast.character(cast.ada, "Reyes", rank="Lt.")
    scene = cast.scene(speaker=reyes)
    fill(signed_in(cast.ada), f"{reyes.get_absolute_url()}edit/", rank="Adm.")
    post(cast.ada, scene, text="Later.", speaker=str(reyes.pk))
    assert [said.character for said in scene.posts.order_by("place")] == ["Lt. Reyes", "Adm. Reyes"]


def test_each_of_a_gms_ships_has_a_captain_of_its_own(cast):
    thread = cast.muster()
    cast.character(None, "Ross", rank="Adm.", ship="Ark")
    for name in ("Ark", "Bolt", "Comet"):
        muster.enlist(viewer(cast.gwen, thread), ENTERPRISE | {"name": name})
    names = [seat.character for seat in Seat.objects.order_by("pk")]
    assert (names[0], len(set(names))) == ("Adm. Ross", 3)


def test_a_gms_notes_are_for_gms_who_do_not_compete_with_the_character(cast):
    earth, klingon = cast.campaign.factions.all()
    reyes = cast.character(cast.ada, "Reyes", faction=earth, gm_notes="A changeling.")
    url = reyes.get_absolute_url()
    fill(signed_in(cast.ada), f"{url}edit/", biography="Born on [[Mars]].", gm_notes="")
    assert ["changeling" in read(user, url).text for user in (cast.gwen, cast.ada, None)] == [True, False, False]
    members.assign(Membership.objects.get(user=cast.gwen), klingon, is_gm=True)
    assert "changeling" not in read(cast.gwen, url).html + read(cast.gwen, f"{url}edit/").html


def test_whose_post_it_is_tells_their_player_and_ends_when_they_write(cast):
    korrd = cast.character(cast.kor, "Korrd")
    scene, home = cast.scene(cast.kor, speaker=korrd), cast.campaign.get_absolute_url()
    post(cast.ada, scene, text="Well?", next_speaker=str(korrd.pk))
    assert told(cast.kor, "story") == ["It is Korrd’s post."]
    assert ["Waiting for you" in read(user, home).text for user in (cast.kor, cast.ada)] == [True, False]
    post(cast.kor, scene, text="No.", speaker=str(korrd.pk))
    assert "Waiting for you" not in read(cast.kor, home).text


def test_a_deleted_players_characters_retire_and_lose_their_words_if_asked(cast):
    reyes = cast.character(cast.ada, "Reyes", biography="My life.", biography_html="My life.")
    scene = cast.scene(speaker=reyes, text="Aloud. [private=kor]Hush.[/private]")
    post(cast.kor, scene, text="To you both.", to=f"{cast.ada.pk},{cast.amy.pk}")
    delete_account(cast.ada, erase_prose=True)
    sheet, thread = read(None, reyes.get_absolute_url()).text, read(cast.kor, scene.get_absolute_url()).text
    assert ("Retired" in sheet, "My life" in sheet, "Hush" in thread) == (True, False, False)
    assert "Whisper to a former player, amy" in thread
