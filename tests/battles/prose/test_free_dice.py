import re

import pytest

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.forum import editing
from battles.models import Post
from battles.prose.markup import render
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import HTMX, Page, all_rows, read
from tests.support.played import exported


@pytest.mark.parametrize(
    ("text", "expression", "label"),
    [
        ("/roll 2d6+1", "2d6+1", ""),
        ("  /ROLL D20 to bluff", "1d20", "to bluff"),
        ("/roll: 2d6 + 1d4 − 2, for morale", "2d6+1d4-2", "for morale"),
        ("He aims.\n/roll d%\nHe fires.", "1d100", ""),
        ("> you would not dare\n/roll 100d1000", "100d1000", ""),
        ("[spoiler]\n/roll d6 luck[/spoiler]", "1d6", "luck"),
        ("/roll d6 [b]luck[/b]", "1d6", ""),
        ("[spoiler][b]/roll d6 luck[/b][/spoiler]", "1d6", "luck"),
        ("/r 1d20+5", "1d20+5", ""),
        ("/roll 1d20 + -2 - -3", "1d20-2+3", ""),
        ("/roll 1d20+5 [str] + 2 (prof) to hit", "1d20+5+2", "str, prof, to hit"),
        ("/roll 1d6 [left] + 1d6 [right]", "1d6+1d6", "left, right"),
        ("/roll 2d6 fire + 1d4 cold - 1 armour", "2d6+1d4-1", "fire, cold, armour"),
        ("/roll 1d20 plus 5 minus 1", "1d20+5-1", ""),
        ("/roll (2d6 + 1) * 3 credits", "(2d6+1)×3", "credits"),
        ("/roll 2x1d6x10", "2×1d6×10", ""),
        ("/roll 2d20kh advantage", "2d20kh1", "advantage"),
        ("/roll 2D20KL1+3", "2d20kl1+3", ""),
        *((f"/roll 4d6{keep}", "4d6kh3", "") for keep in ("k3", " kh3", "d1", "dl", "pl1", ", drop the lowest")),
        ("/roll 4d6dh1", "4d6kl3", ""),
        ("/roll 5d10 keep highest 2 to hit", "5d10kh2", "to hit"),
        ("/roll 4df+2 Fight", "4dF+2", "Fight"),
        ("/roll d20 - perception", "1d20", "perception"),
        ("/roll d20+3 vs DC 15, for the X-2 probe", "1d20+3", "vs DC 15, for the X-2 probe"),
        ("/roll d20 to press the advantage", "1d20", "to press the advantage"),
        ("/roll d20 keep watch", "1d20", "keep watch"),
        ("/roll d20 # +2 is for 1d4 rounds", "1d20", "+2 is for 1d4 rounds"),
        ("/roll d20 чтобы попасть + 2", "1d20+2", "чтобы попасть"),
    ],
)
def test_a_roll_is_read_as_typed(text, expression, label):
    assert [(call.expression, call.label) for call in render(text).calls] == [(expression, label)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((f"/roll {typed}", "is not a roll") for typed in ("", "dice", "7", "2d", "2d6x", "2d6+")),
        *((f"/roll {typed}", "2 to 1,000 sides") for typed in ("0d6", "1d1", "1d0", "1d1001")),
        *((f"/roll 3d6{rest}", "is not understood") for rest in ("!", " !", "/2", " / 2", ">4", " >= 4", "r1", " r1")),
        *(
            (f"/roll d20{rest}", "is not understood")
            for rest in (" + dex", "-dex", " d6", " 5", " (+5)", "*1.5", "+1,5")
        ),
        *((f"/roll d20 {rest}", "is not understood") for rest in ("to hit, +2 cover", "and 1d6", "hit x2", "[+2]")),
        *((f"/roll 4d6 {rest}", "is not understood") for rest in ("keep 3", "exploding", "reroll 1s", "kh3 kl1")),
        *((f"/roll d20+2 {rest}", "2d20kh1") for rest in ("adv", "with advantage", "(disadvantage)")),
        ("/roll d20 [b]+5[/b]", "stops at the tag"),
        ("/roll (d6+1", "bracket is left open"),
        *((f"/roll 2d6{keep}", "keep from 1 to 2") for keep in ("kh3", "kh0", "dl2")),
        ("/roll d1000*1000000*2", "1,000,000,000 at most"),
        ("/roll 60d6+41d6", "100 dice, and this has 101"),
        ("/roll d6+1000001", "1,000,000 at most"),
        ("/roll d" + "9" * 5000, "200 characters"),
        ("/roll d6\n" * 21, "20 /roll lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_roll_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        render(text)


@pytest.mark.parametrize(
    "text",
    [
        *("> /roll d6", "[quote]\n/roll d6\n[/quote]", "[quote]\n\n- /roll d6\n\n[/quote]", "`/roll d6`"),
        *("```\n/roll d6\n```", "Type /roll d6", "[quote]\n/roll d8 [quote]a[/quote]\n/roll d6\n[/quote]"),
    ],
)
def test_a_roll_in_a_quote_code_or_a_sentence_is_only_text(text):
    prose = render(text)
    assert prose.calls == ()
    assert "/roll d6" in prose.html


def test_the_total_is_the_sum_that_is_shown():
    rolled = render("/roll 2d6-1d4+3").calls[0].roll(Dice(b"s" * 32, 1))
    a, b, c = map(int, re.fullmatch(r"\[([1-6]), ([1-6])\] − \[([1-4])\] \+ 3", rolled.working).groups())
    assert rolled.total == a + b - c + 3


@pytest.mark.parametrize(
    ("typed", "working", "total"),
    [
        ("4d6kh2", "[(1), 3, (2), 6]", 9),
        ("4d6kl1 x 10", "[1, (3), (2), (6)] × 10", 10),
        ("3dF", "[−, +, 0]", 0),
        ("2 + (2d6 - 1) * 3", "2 + ([1, 3] − 1) × 3", 11),
        ("-d6 + 3", "− [1] + 3", 2),
    ],
)
def test_the_working_shows_each_die(typed, working, total):
    call = render(f"/roll {typed}").calls[0]
    rolled = call.roll(Dice(b"", 1, script={"free": [1, 3, 2, 6]}))
    assert (rolled.working, rolled.total) == (working, total)
    assert render(f"/roll {call.expression}").calls[0].sum == call.sum  # which is how `verify` reads it


def test_a_roll_is_shown_where_it_was_written_and_a_spoiler_hides_it(cast, thread):
    posted = post(cast.ada, thread, text="One\n/roll d4 open\nTwo\n[spoiler]/roll d6 shut[/spoiler]\nThree")
    for _ in range(2):
        html = read(cast.kor, thread.get_absolute_url()).html
        assert re.findall(
            r"One(?=<br>)|Two|Three|Rolled 1d\d <bdi>\w+|<summary>Spoiler|</details>(?=\s*Three)", html
        ) == [
            *("One", "Rolled 1d4 <bdi>open", "Two", "<summary>Spoiler", "Rolled 1d6 <bdi>shut", "</details>", "Three")
        ]
        signed_in(cast.ada).post(f"/posts/{posted.key}/edit/", {"text": posted.text + "!"})


def test_a_post_whose_roll_was_read_another_way_can_still_be_edited(cast, thread):
    posted = post(cast.ada, thread, text="/roll d20")
    Post.objects.filter(pk=posted.pk).update(text="Teh shot.\n/roll d20 + dex", html="<p>Teh shot.</p>")
    signed_in(cast.ada).post(f"/posts/{posted.key}/edit/", {"text": "The shot.\n/roll d20 + dex"})
    shown = read(cast.kor, thread.get_absolute_url()).text
    assert "The shot." in shown
    assert f"Rolled 1d20: {posted.free_rolls[0]['working']}" in shown


def test_a_resent_post_rolls_once_and_all_see_the_same(cast, thread):
    first, second = (post(cast.ada, thread, text="/roll 20d1000\n/roll 20d1000", token="same") for _ in range(2))
    assert (first.pk, first.free_rolls) == (second.pk, second.free_rolls)
    assert first.free_rolls[0]["working"] != first.free_rolls[1]["working"]
    for user in (cast.ada, None):
        assert first.free_rolls[0]["working"] in read(user, thread.get_absolute_url()).text


def test_a_preview_rolls_nothing(cast, thread):
    client, before = signed_in(cast.ada), all_rows()
    response = client.post(f"/threads/{thread.pk}/preview/", {"text": "/roll 2d6"}, headers=HTMX)
    assert "is rolled when you post" in Page(response).text
    assert all_rows() == before


@pytest.mark.parametrize("change", [{"text": "Never mind."}, {"text": "/roll 20d1000 to sing"}, {"delete": ""}])
def test_a_roll_stands_when_its_post_is_changed(cast, thread, change):
    posted = post(cast.ada, thread, text="/roll 20d1000 to bluff")
    assert signed_in(cast.ada).post(f"/posts/{posted.key}/edit/", change).status_code == 302
    shown = read(cast.kor, thread.get_absolute_url()).text
    label = " to bluff" if "to sing" in change.get("text", "") else ""
    assert f"20d1000{label}: {posted.free_rolls[0]['working']}" in shown
    assert shown.count("20d1000") == 1


@pytest.mark.parametrize("text", ["/roll d20+5", "/roll d20\n/roll d20"])
def test_an_edit_rolls_no_dice(cast, thread, text):
    posted = post(cast.ada, thread, text="/roll d20")
    client = signed_in(cast.ada)
    before = all_rows()
    page = Page(client.post(f"/posts/{posted.key}/edit/", {"text": text}))
    assert "An edit rolls no dice" in page.text
    assert page.textareas["text"] == text
    assert all_rows() == before


@pytest.mark.parametrize("left", ["", "All is well."], ids=["deleted", "edited away"])
def test_a_label_goes_with_its_words_and_the_roll_stands(cast, left):
    thread = cast.duel()
    posted = post(cast.ada, thread, text="[spoiler]\n/roll 1d20 the traitor\n[/spoiler]", character="Rude")
    found = read(None, "/search/?q=traitor").text
    assert ("[spoiler]" in found, "the traitor" in found) == (True, False)
    if left:
        editing.edit(viewer(cast.ada, thread), posted, left)
    else:
        editing.delete(viewer(cast.ada, thread), posted)
    shown = read(None, thread.get_absolute_url()).text + exported(None, thread).decode()
    assert ("Rolled 1d20:" in shown, "traitor" in shown, "Rude" in shown) == (True, False, bool(left))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Hello.\n/w Kor at dawn", "/w"),
        ("/gmroll 1d20", "/gmroll"),
        ("[members]Psst[/members]", "[members]"),
        ("[HIDE=5]Psst[/HIDE]", "[HIDE]"),
    ],
)
def test_what_is_private_elsewhere_is_refused_by_its_name(text, named):
    with pytest.raises(Refusal, match=re.escape(f"“{named}” hides nothing")):
        render(text)
    assert render(f"`{text.splitlines()[-1]}` and 5 /w 6").html


def test_a_roll_needs_no_space_and_is_not_halved_in_silence():
    assert [call.expression for call in render("/roll1d6\n/rolld8\n/rolling on").calls] == ["1d6", "1d8"]
    with pytest.raises(Refusal, match="“half” is not understood"):
        render("/roll 1d2 half")
