"""Each format, as the program that opens it would read it."""

import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from battles.exports import as_page, formats, portable
from battles.exports.dialects import BBCODE, MARKDOWN
from battles.exports.formats import FORMATS, Options, write
from battles.exports.rewriting import rewritten
from battles.models import Action, Thread
from battles.prose.markup import render
from battles.prose.pictures import without_pictures
from battles.visibility import export
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import Page
from tests.support.played import archive, exported
from tests.support.queries import sql_run

NAMES = ["<script>x</script>", "=1+1", "[b]x[/b]", "@everyone", "*x* _y_ `z`", "# x", "1. x", "[x](http://a.b)", "&lt;"]
OTHER_FORUM = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def visible(html):
    return Page(html).text.replace("\u200b", "")


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_names_stay_text_in_every_format(cast):
    thread = cast.duel({"name": "=1+1"}, {"name": "<script>"}, accuracy="dice")
    Thread.objects.update(title='[b]"@everyone"[/b] </title><script>')
    post(cast.ada, thread, 'fire beam 4 at "<script>"')
    for name in NAMES:
        post(cast.kor, thread, text="Qapla’!", character=name)
    post(cast.kor, thread, text="/roll d6 @everyone")

    page = Page(exported(None, thread, "html").decode())
    assert (len(page.find("script")), len(page.find("style"))) == (1, 1)
    assert [name for name in NAMES if name not in page.text] == []
    for key, forum in (("markdown", OTHER_FORUM.render), ("markdown", lambda text: render(text).html)):
        html = forum(exported(None, thread, key).decode())
        assert [name for name in NAMES if name not in visible(html)] == []
        assert "<script>" not in html
    bbcode = exported(None, thread, "bbcode").decode()
    assert "[b][\u200bb]x[\u200b/b][/b]" in bbcode
    assert "@everyone" not in bbcode + exported(None, thread, "markdown").decode()
    rows = rows_of(exported(None, thread, "csv"))
    assert (rows[0]["Seat"], rows[-1]["For"]) == ("'=1+1", "'@everyone")


@pytest.mark.parametrize(
    ("written", "bbcode", "markdown"),
    [
        ("**Fire** [i]now[/i]\nand ~~run~~", "[b]Fire[/b] [i]now[/i]\nand [s]run[/s]", "**Fire** *now*  \nand ~~run~~"),
        ("[color=red]Alert[/color]", "[color=red]Alert[/color]", "Alert"),
        ("[quote=Kor]No.[/quote]\n\nYes.", "[quote][b]Kor[/b]\n\nNo.[/quote]\n\nYes.", "> **Kor**\n>\n> No.\n\nYes."),
        ("[spoiler=Plan]Ram.[/spoiler]", "[b]Plan[/b]\n[spoiler]Ram.[/spoiler]", "> **Plan**\n>\n> Ram."),
        ("[list][*]a[*]b[/list]", "[list]\n[*]a\n[*]b\n[/list]", "- a\n- b"),
        ("3. a\n   - b", "[list=1]\n[*]a\n\n[list]\n[*]b\n[/list]\n[/list]", "3. a\n   \n   - b"),
        ("[log](https://a.example/x_(y))", "[url=https://a.example/x_%28y%29]log[/url]", "[log](https://a.example/x_%28y%29)"),
        ("[rules](/rules/)", "[url=http://127.0.0.1:8000/rules/]rules[/url]", "[rules](http://127.0.0.1:8000/rules/)"),
        ("````\n[/code] ```\n````", "[code][\u200b/code] ```[/code]", "``````\n[/code] ```\n``````"),
        ("a|b\n-|-\n1|2", "a | b\n1 | 2", "| a | b |\n| --- | --- |\n| 1 | 2 |"),
        ("# Log\n\n---", "[b]Log[/b]\n\n―――", "#### Log\n\n---"),
    ],
)  # fmt: skip
def test_prose_in_either_markup_is_written_in_one(written, bbcode, markdown):
    html = portable.html(render(written).html)
    assert (rewritten(html, BBCODE), rewritten(html, MARKDOWN)) == (bbcode, markdown)


def test_a_picture_becomes_its_description():
    written = 'See ![the "<b>" map](/pictures/0123456789abcdef-9x9.webp).'
    assert "<img" in render(written).html
    assert portable.html(render(written).html) == "<p>See the &quot;&lt;b&gt;&quot; map.</p>"
    assert without_pictures(written) == 'See the "<b>" map.'


def test_out_of_character_posts_can_be_left_out_but_not_their_orders(cast):
    thread = cast.duel()
    post(cast.ada, thread, text="Brb, dinner.", out_of_character=True)
    post(cast.ada, thread, "raise shields", "Is this legal?", out_of_character=True)
    for key in ("html", "bbcode", "markdown"):
        whole_story, bare = (exported(None, thread, key, out_of_character=kept) for kept in (True, False))
        assert [words in whole_story for words in (b"dinner", b"legal?", b"raise shields")] == [True, True, True]
        assert [words in bare for words in (b"dinner", b"legal?", b"raise shields")] == [False, False, True]


def test_the_csv_has_every_die_of_the_log_with_its_target_number(cast):
    thread = cast.duel(accuracy="dice")
    shot = post(cast.ada, thread, "fire beam 4 at Raptor x3")
    rows = rows_of(exported(None, archive(cast, thread), "csv"))
    logged = [(f"d{roll[3]}", str(roll[4])) for action in Action.objects.all() for roll in action.rolls]
    assert sorted((row["Dice"], row["Roll"]) for row in rows) == sorted(logged)
    passed = "yes" if shot.action.rolls[0][4] <= 17 else "no"
    assert [rows[0][column] for column in ("Post", "Author", "Rule", "At most", "Passed")] == [
        "5",
        "ada",
        "P7",
        "17",
        passed,
    ]


def test_a_download_is_named_for_its_battle_and_takes_its_options(cast):
    thread = cast.duel()
    Thread.objects.update(title='Éclair "at" bay\r\n/..')
    post(cast.ada, thread, text="Psst.", to="gm")
    client, url = signed_in(cast.ada), f"{thread.get_absolute_url()}export/"
    assert {button["value"] for button in Page(client.get(url)).find("button", name="format")} == set(FORMATS)
    response = client.get(url, {"format": "markdown"})
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9clair-at-bay.md"
    assert b"Psst" not in response.getvalue()
    assert b"Psst" in client.get(url, {"format": "markdown", "private": "1"}).getvalue()
    assert client.get(url, {"format": "pdf"}).status_code == 404


@pytest.mark.parametrize("key", FORMATS)
def test_an_export_reads_a_batch_at_a_time_and_stops_where_it_was_asked_for(cast, monkeypatch, key):
    thread = cast.duel()
    for number in range(6):
        post(cast.ada, thread, text=f"Line {number}.\n/roll d6")
    at_once = exported(None, thread, key)
    monkeypatch.setattr(export, "BATCH", 2)
    monkeypatch.setattr(formats, "CHUNK_CHARACTERS", 1)
    with sql_run() as queries:
        chunks = write(viewer(None, thread), key, Options())
        begun = next(chunks)
    assert not [sql for sql in queries if sql.endswith("LIMIT 2")]
    post(cast.ada, thread, text="Too late.\n/roll d6")
    assert begun + b"".join(chunks) == at_once


def test_a_long_battles_page_keeps_the_boards_that_fit_spread_over_its_length(cast, clock, monkeypatch):
    thread = cast.duel()
    for order in ["raise shields", "lower shields"] * 8:
        post(cast.ada, thread, order)
        clock.wait(hours=1)
    boards = re.findall(r"<template.*?</template>", page := exported(None, thread, "html").decode(), re.DOTALL)
    assert (len(boards), "/static/" in page) == (17, False)
    monkeypatch.setattr(as_page, "BOARD_CHARACTERS", 5 * len(boards[0]))
    posts = exported(None, thread, "html").decode().split("<article")[4:]
    drawn = [place for place, item in enumerate(posts) if "<template" in item]
    assert (len(drawn), drawn[0], drawn[-1] > 11) == (5, 0, True)
    assert sum("<i data-skipped" in post for post in posts) == 12
