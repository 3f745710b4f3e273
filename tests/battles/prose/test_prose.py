"""Markdown and BBCode, as forum players type them."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.prose.markup import quoted, render
from tests.support.pages import Page

SAMPLES = tomllib.loads((Path(__file__).parent / "prose.toml").read_text())["case"]


def html(text):
    return render(text).html.replace(' rel="nofollow ugc noopener noreferrer"', "").replace("\n", "")


def within(text, word):
    """The tags that are open around a word."""
    open_tags = []
    for closes, name in re.findall(r"<(/?)(\w+)", html(text).partition(word)[0]):
        if closes:
            open_tags.pop()
        elif name not in ("br", "hr"):
            open_tags.append(name)
    return set(open_tags) - {"p"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** ~~c~~ `d`", "<p><em>a</em> <strong>b</strong> <s>c</s> <code>d</code></p>"),
        ("one\ntwo\r\n\r\nthree", "<p>one<br>two</p><p>three</p>"),
        ("# Log", "<h3>Log</h3>"),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("> said\nreply", "<blockquote><p>said</p></blockquote><p>reply</p>"),
        ("[map](https://a.example/x)", '<p><a href="https://a.example/x">map</a></p>'),
        ("[[b]map[/b]](/rules/)", '<p><a href="/rules/"><b>map</b></a></p>'),
        ("[s](https://a.example)", '<p><a href="https://a.example">s</a></p>'),
        ("see https://a.example/x.", '<p>see <a href="https://a.example/x">https://a.example/x</a>.</p>'),
        ("http://a.org/_b_/*/c*d", '<p><a href="http://a.org/_b_/*/c*d">http://a.org/_b_/*/c*d</a></p>'),
        ("www.a.org/_b_ _c_", '<p><a href="https://www.a.org/_b_">www.a.org/_b_</a> <em>c</em></p>'),
        ("_http://a.org/_b_/c_.", '<p><em><a href="http://a.org/_b_/c">http://a.org/_b_/c</a></em>.</p>'),
        ("سلام\n\n- a\n\n> b", '<p>سلام</p><ul dir="auto"><li>a</li></ul><blockquote dir="auto"><p>b</p></blockquote>'),
        ("```python\nx = 1\n```", "<pre><code>x = 1</code></pre>"),
        ("[b]a[/b] [I]b[/i] [u]c[/U] [S]d[/S]", "<p><b>a</b> <i>b</i> <u>c</u> <s>d</s></p>"),
        ("[b][i]a *b*[/i][/b]", "<p><b><i>a <em>b</em></i></b></p>"),
        ("[url]https://a.example/a_b_c[/url]", '<p><a href="https://a.example/a_b_c">https://a.example/a_b_c</a></p>'),
        ('[URL="a.example/?x=1&y=2"]map[/URL]', '<p><a href="https://a.example/?x=1&amp;y=2">map</a></p>'),
        ("[color=Red]a[/color]", '<p><b class="ink-red">a</b></p>'),
        ("[colour=#00f]a[/colour]", '<p><b class="ink-blue">a</b></p>'),
        ("[spoiler]a[/spoiler]", "<details><summary>Spoiler</summary>a</details>"),
        ("[spoiler=The end]a[/spoiler]", "<details><summary>The end</summary>a</details>"),
        ("[list]\n[*]a\n[*]b\n[/list]", "<ul><li>a</li><li>b</li></ul>"),
        ("[LIST=1][*]a[/*][*]b[/LIST]", '<ol type="1"><li>a</li><li>b</li></ol>'),
        ("[list][*]a[list][*]b[/list][*]c[/list]", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("[quote]a[/quote]", "<blockquote>a</blockquote>"),
        ("1. a\n2. b\n5. c", '<ol><li>a</li><li value="2">b</li><li value="5">c</li></ol>'),
        ("- pears\n- 3 apples", "<ul><li>pears</li><li>3 apples</li></ul>"),
        ("see www.a.example/x, now", '<p>see <a href="https://www.a.example/x">www.a.example/x</a>, now</p>'),
        ("@_moth_ and @moth_ _and @ada_", "<p>@_moth_ and @moth_ <em>and @ada</em></p>"),
        ("one\u2028two\x0cthree", "<p>one<br>two<br>three</p>"),
        # phpBB
        ("[b:1x2y3z4w]a[/b:1x2y3z4w]", "<p><b>a</b></p>"),
        ("[list:1x2y3z4w][*:1x2y3z4w]a[/*:m:1x2y3z4w][/list:u:1x2y3z4w]", "<ul><li>a</li></ul>"),
        ("[size=85]a[/size][size=100]b[/size]", '<p><b class="size-small">a</b>b</p>'),
        ("[attachment=0]my map.png[/attachment]", "<p>(Attachment: my map.png)</p>"),
        ("x [code]a\n\n# *b*[b][/code] y", "<p>x </p><pre><code>a# *b*[b]</code></pre> y"),
        ("[email]kor@a.example[/email]", '<p><a href="mailto:kor@a.example">kor@a.example</a></p>'),
        # XenForo
        ("[HEADING=1]a[/HEADING]\n[INDENT]b[/INDENT]", '<h3>a</h3><div class="indent">b</div>'),
        ("[USER=44]@Reyes[/USER] [ICODE]*a*[/ICODE] [PLAIN][b][/PLAIN]", "<p>@Reyes <code>*a*</code> [b]</p>"),
        ("[SIZE=7]a[/SIZE]", '<p><b class="size-huge">a</b></p>'),
        ("[URL='https://a.example']a[/URL]", '<p><a href="https://a.example">a</a></p>'),
        (
            "[URL=https://a.example][IMG]https://b.example/c.png[/IMG][/URL]",
            '<p><a href="https://a.example">https://b.example/c.png</a></p>',
        ),
        (
            "[TABLE]\n[TR]\n[TH colspan=2]a[/TH]\n[/TR]\n[/TABLE]",
            '<table><tbody><tr><th colspan="2">a</th></tr></tbody></table>',
        ),
        # MyBB
        ("[align=right][size=x-large]a[/size][/align]", '<div class="align-right"><b class="size-large">a</b></div>'),
        ("[img=50x50]https://a.example/b[/img]", '<p><a href="https://a.example/b">https://a.example/b</a></p>'),
        # SMF
        ("[list type=decimal]\n[li]a[/li]\n[li]b[/li]\n[/list]", '<ol type="1"><li>a</li><li>b</li></ol>'),
        ("[glow=red,2,300]a[/glow][br]H[sub]2[/sub] [time]0[/time]", "<p>a<br>H<sub>2</sub> 1970-01-01 00:00 UTC</p>"),
        # ProBoards
        (
            '[div align="center"][font color="e61919"]a[/font][/div]',
            '<div class="align-center"><b class="ink-red">a</b></div>',
        ),
        ('[a href="https://a.example"]a[/a] [strike]b[/strike]', '<p><a href="https://a.example">a</a> <s>b</s></p>'),
        ('[img src="https://a.example/b" alt="Map"]', '<p><a href="https://a.example/b">Map</a></p>'),
        # Discourse
        ('[details="Plan"]\na\n[/details]', "<details><summary>Plan</summary>a</details>"),
        ('[date=2030-03-01 time=18:00 timezone="UTC"]', "<p>2030-03-01 18:00 UTC</p>"),
    ],
)
def test_markup_becomes_html(text, expected):
    assert html(text) == expected


@pytest.mark.parametrize(
    "opener",
    [
        *(
            "=Capt. Reyes",
            '="Capt. Reyes"',
            '="Capt. Reyes" post_id=7',
            " author=Capt. Reyes link=x",
            "=Capt. Reyes;41",
        ),
        *('="Capt. Reyes, post:3, topic:12, full:true"', "='Capt. Reyes' pid='24'", '="Capt. Reyes":1x2y3z4w'),
        *(' author="@Capt. Reyes" source="/post/1/thread" timestamp="1"', "=“Capt. Reyes”"),
    ],
)
def test_a_quote_is_named_as_other_forums_write_it(opener):
    assert html(f"[QUOTE{opener}]\na\n[/QUOTE]") == "<blockquote><cite>Capt. Reyes</cite>a</blockquote>"


@pytest.mark.parametrize(
    ("opener", "tag"),
    [
        *zip("bius", "bius", strict=True),
        ("color=red", "b"),
        ("url=a.example", "a"),
        ("quote", "blockquote"),
        ("spoiler", "details"),
    ],
)
@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
def test_a_tag_spans_paragraphs_and_stops_where_it_is_closed(opener, tag, gap):
    text = f"before\n\n[{opener}]{gap}one\n\ntwo\n\nthree{gap}[/{opener.partition('=')[0]}]\n\nafter"
    assert [within(text, word) for word in ("before", "one", "two", "three", "after")] == [set(), *[{tag}] * 3, set()]


@pytest.mark.parametrize(
    "text",
    [
        *("[b]unclosed", "unopened[/quote]", "[*]no list", "[color=nonesuch]a[/color]", "[img]a[/img]"),
        *("[b]a[/b sic]", "[list of the dead]a[/list]", "[url of the log]a[/url]", "[Log]: stardate", "[Kor](angry)"),
        *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<!-- aside -->", "[x](javascript:alert(1))"),
        *("~~~ Later ~~~", "[td]no table[/td]", "[GM] Roll for it", "[Note] to self", "[left] and [code] alone"),
    ],
)
def test_what_is_not_markup_stays_as_it_was_typed(text):
    page = Page(html(text))
    assert (page.text, page.tags) == (text, [("p", {})])


@pytest.mark.parametrize(
    "text",
    [
        *("[private=gm]x[/private]", "[PRIVATE]x", "[hide]x[/hide]", "[HIDE-REPLY]x[/HIDE-REPLY]", "[gm]x[/gm]"),
        *('[note="Kor"]x[/note]', "[whisper=Kor]x", "[Private to GM: x]", "[quote][secret]x[/secret][/quote]"),
        "/roll d6 [private]x[/private]",
    ],
)
def test_a_tag_that_means_private_elsewhere_is_refused(text):
    with pytest.raises(Refusal, match="send it as a whisper"):
        render(text)


@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: case["text"][:30])
def test_stories_as_people_paste_and_type_them(case):
    try:
        prose = render(case["text"])
    except Refusal:
        assert case.get("may_refuse")
        return
    page = Page(prose.html)
    assert [words for words in case.get("shows", ()) if words not in page.text] == []
    assert [words for words in case.get("hides", ()) if words in page.text] == []
    assert [link["href"] for link in page.find("a")] == case.get("links", [])
    assert len(prose.calls) == case.get("rolls", 1 if "total" in case else 0)
    if "total" in case:
        totals = [prose.calls[0].roll(Dice(b"", 1, script={"free": [face]})).total for face in (1, 1000)]
        assert totals == case["total"]


@pytest.mark.parametrize("text", ["`[b]a[/b] *b*`", "```\n[b]a[/b] *b*\n```"])
def test_code_keeps_both_markups_as_text(text):
    assert "<code>[b]a[/b] *b*</code>" in html(text)


@pytest.mark.parametrize(
    "text",
    [
        "[url=javascript:alert(1)]word[/url]",
        "[url=JaVa\tScript:alert(1)]word[/url]",
        "[url=data:text/html,x]word[/url]",
        '[url=https://a.example/"onclick="x]word[/url]',
        "[color=red;background:url(//a.example)]word[/color]",
        '[quote="<script>x</script>"]word[/quote]',
        "[spoiler=<img src=//a.example>]word[/spoiler]",
        '[list=1" onclick="x][*]word[/list]',
        "![word](https://a.example/x.png)",
        "| word |\n|--:|\n| b |",
    ],
)
def test_hostile_markup_is_harmless_and_keeps_its_words(text):
    page = Page(render(text).html)
    assert page.unsafe() == []
    assert "word" in page.text


@pytest.mark.parametrize(
    "text",
    [
        "| w1 | w2 |\n|-|-|\n| w3 | w4 | w5 |\n| w6 |",
        "| w1 | w2 |\n|-|-|\n| w3 | w4 ||w5",
        "```w1 w2\nw3\n```",
        "    w1\n\nw2\n---\nw3",
        "[list][* w1][*]w2[/list]",
        "[list]w1[*]w2[/list]w3",
    ],
)
def test_no_words_are_lost(text):
    assert re.findall(r"w\d", Page(html(text)).text) == re.findall(r"w\d", text)


def test_a_table_ends_at_its_last_row():
    text = "| a | b |\n|-|-|\n| one | two |\nthree | four\n| five |\nafter"
    assert [within(text, word) for word in ("one", "four", "five")] == [{"table", "tbody", "tr", "td"}] * 3
    assert within(text, "after") == set()


PIECES = st.sampled_from(
    [
        *(f"[{slash}{tag}]" for tag in ("b", "i", "quote", "spoiler", "list", "*", "color") for slash in ("", "/")),
        *("[color=red]", "[url=a.example]", "[/url]", "[quote=Kor]", "[", "]", "](/x)", "*", "**", "~~", "~~~", "`"),
        *("\n", "\n\n", "\n> ", "\n- ", "\n# ", "\n```\n", "\n|-|-|\n", "|", "<script>", "<", "&", "\\", "\x00", " "),
        *("[code]", "[/code]", "[center]", "[/center]", "[table][tr][td]", "[/td]", "[/table]", "[hr]", "@_", "\n1. "),
        *["; WORD "] * 10,
    ]
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(PIECES, max_size=20))
def test_any_mixture_is_safe_keeps_its_words_and_can_be_quoted(pieces):
    text = "".join(pieces)
    page = Page(render(text).html)
    assert page.unsafe() == []
    assert page.text.count("WORD") == text.count("WORD")
    assert render(quoted("Kor", f"{text}\n/roll 1d6")).calls == ()


@pytest.mark.parametrize(
    "text",
    ["a\n/roll d6", "[/quote]\n/roll d6", "/roll d6\n[quote]", "```\nunclosed", "| a |\n|-|\n| b |", "- a", "> a"],
)
def test_a_quote_holds_all_of_a_post_and_none_of_the_reply(text):
    draft = quoted('K*or] "the" [Bold', text) + "reply\n/roll 2d8"
    assert [call.expression for call in render(draft).calls] == ["2d8"]
    assert within(draft, "reply") == set()
    assert "K*or) 'the' (Bold" in Page(html(draft)).text


@pytest.mark.parametrize(
    "nest",
    [
        lambda n: "[quote]" * n + "a" + "[/quote]" * n,
        lambda n: ">" * n + " a",
        lambda n: ">" * (n - 1) + "[quote]a[/quote]",
    ],
    ids=["bbcode", "markdown", "mixed"],
)
def test_quotes_nest_ten_deep(nest):
    assert html(nest(10)).count("<blockquote>") == 10
    for depth in (11, 500):
        with pytest.raises(Refusal, match=r"10 deep|40 BBCode"):
            render(nest(depth))


def test_a_post_has_50000_characters_and_a_line_break_is_one():
    text = ("a" * 99 + "\r\n") * 499 + "a" * 100
    assert len(render(text).text) == 50_000
    with pytest.raises(Refusal, match="can have 50,000 characters, and this has 50,001"):
        render(text + "a")


def test_a_short_text_cannot_make_a_vast_page():
    with pytest.raises(Refusal, match="formatting"):
        render(f"[list][*][url=a.example/{'a' * 1900}]{'[*]a' * 1000}[/url][/list]")
    ragged = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "|\n" * 250 + "\n") * 3
    assert render(ragged).html.count("<td") < 11_000
