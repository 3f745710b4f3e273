"""`ask gm …` (C12)."""

import pytest

from battles.engine.errors import Refusal
from battles.forum import editing
from battles.models import Action, Post
from battles.notices.kinds import NoticeKind
from battles.prose.markup import quoted
from battles.referee import gm
from battles.visibility.audience import witnessing
from tests.support.cast import RAPTOR, facts, post, signed_in, told, viewer
from tests.support.pages import Page, fill, read

QUESTION = "can I hide behind the moon?"


def asked():
    return Post.objects.get(asking__in=("open", "answered"))


@pytest.mark.parametrize("typed", ["ask gm {}", "- Ask the GM: {}", "1. ASK\u00a0GM, {}\r\n"])
def test_a_question_among_the_orders_is_whispered_and_costs_no_turn(cast, typed):
    thread = cast.duel(pacing="rounds")
    post(cast.ada, thread, typed.format(QUESTION))
    assert (asked().text, asked().to) == (QUESTION, "gm")
    assert QUESTION in read(cast.gwen, "/gm/").text
    assert QUESTION not in read(cast.kor, thread.get_absolute_url()).text
    assert told(cast.gwen, NoticeKind.GM) == ["A player has a question for the GM."]
    post(cast.ada, thread, "hold")


def test_the_other_lines_are_played_under_their_own_numbers_and_a_resend_asks_once(cast):
    thread = cast.duel()
    with pytest.raises(Refusal, match="Line 2"):
        post(cast.ada, thread, f"ask gm {QUESTION}\nfly away")
    assert not Post.objects.exclude(asking="").exists()
    for _ in range(2):
        post(cast.ada, thread, f"ask gm {QUESTION}\nraise shields", token="same")
    assert (asked().text, Action.objects.get(kind="orders").orders.strip()) == (QUESTION, "raise shields")
    check = signed_in(cast.ada).post(f"/threads/{thread.pk}/check/", {"orders": f"hold\nask gm {QUESTION}"})
    assert "a whisper to the GM" in Page(check).text


def test_an_empty_question_is_refused(cast):
    with pytest.raises(Refusal, match="Line 1: Write your question"):
        post(cast.ada, cast.duel(), "ask gm")


def test_a_whispered_question_gets_a_whispered_answer_with_its_roll(cast):
    thread = cast.duel()
    post(cast.ada, thread, f"ask gm {QUESTION}")
    assert fill(signed_in(cast.gwen), f"/posts/{asked().key}/answer/", reason="On a 15.\n/roll 1d20").url == "/gm/"
    answer = Post.objects.get(asking="answer")
    assert (answer.counterpart, asked().counterpart, len(answer.free_rolls)) == (asked().key, answer.key, 1)
    assert "On a 15." in read(cast.ada, thread.get_absolute_url()).text
    assert "On a 15." not in read(cast.kor, thread.get_absolute_url()).text
    assert QUESTION not in read(cast.gwen, "/gm/").text
    assert told(cast.ada, NoticeKind.GM) == ["The GM has answered your question."]
    assert "answered already" in fill(signed_in(cast.gwen), f"/posts/{asked().key}/answer/", reason="No.").text


def test_an_answer_that_corrects_is_public_and_does_not_point_at_the_whisper(cast):
    thread = cast.duel()
    post(cast.ada, thread, f"ask gm {QUESTION}")
    url = f"/posts/{asked().key}/answer/?unit=Enterprise"
    fill(signed_in(cast.gwen), url, reason="It scrapes you.", **{"fact:Enterprise.hull": 90})
    seen = read(cast.kor, thread.get_absolute_url())
    assert (facts(thread)["Enterprise.hull"], asked().asking) == (90, "answered")
    assert ("It scrapes you." in seen.text, asked().key in seen.html) == (True, False)


def test_a_question_in_a_discussion_is_answered_there(cast):
    thread = cast.discussion()
    post(cast.kor, thread, text=f"A thought.\n\nask gm {QUESTION}")
    fill(signed_in(cast.gwen), f"/posts/{asked().key}/answer/", reason="Yes.")
    assert "Answered: see the ruling" in read(None, thread.get_absolute_url()).text


def test_a_gm_who_plays_still_gets_the_question(cast):
    thread = cast.duel()
    gm.reinforce(viewer(cast.gwen, thread), RAPTOR | {"name": "Talon"}, "Pirates.", cast.gwen.pk)
    post(cast.ada, thread, f"ask gm {QUESTION}")
    assert QUESTION in read(cast.gwen, "/gm/").text


def test_a_first_post_or_an_edit_can_ask_and_a_quote_of_it_does_not(cast):
    thread = cast.discussion("We land.\nask gm Is the air safe?")
    first = thread.posts.get()
    reply = post(cast.kor, thread, text=quoted("ada", first.text) + "Good question.\n`ask gm` is how.")
    assert (first.asking, reply.asking, len(told(cast.gwen, "gm"))) == ("open", "", 1)
    editing.edit(viewer(cast.kor, thread), reply, "**ask gm** And the water?")
    assert len(told(cast.gwen, "gm")) == 2
    assert all(asked in read(cast.gwen, "/gm/").text for asked in ("Is the air safe?", "And the water?"))
    editing.edit(viewer(cast.kor, thread), reply, "Never mind.")
    assert "Never mind." not in read(cast.gwen, "/gm/").text


def test_answering_the_whisper_that_went_with_sealed_orders_stirs_no_allys_page(cast):
    post(cast.ada, cast.duel(), f"ask gm {QUESTION}")
    Post.objects.filter(asking="open").update(witnesses=witnessing([("Earth",)], has_open_words=False).witnesses)
    before = asked().changed_at
    fill(signed_in(cast.gwen), f"/posts/{asked().key}/answer/", reason="Yes.")
    assert (asked().asking, asked().changed_at) == ("answered", before)
