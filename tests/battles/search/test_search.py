import pytest
from django.core.management import call_command
from django.db import connection
from django.http import Http404
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from battles.forum import editing
from battles.gm import moderation
from battles.models import Campaign, Post, Seat
from battles.referee import gm
from battles.search import views
from battles.search.models import PostWords
from battles.search.snippets import snippet
from battles.search.terms import read_terms
from battles.visibility.posts import post_by_key, visible_post
from tests.support import fights
from tests.support.cast import Cast, post, signed_in, viewer
from tests.support.long_battle import lengthen
from tests.support.pages import Page


def ask(words, user=None, **more):
    response = signed_in(user).get("/search/", {"q": words, **more})
    assert response.status_code == 200
    return response


def found(words, user=None, **more):
    context = ask(words, user, **more).context
    keys = [item.entry.key for item, _ in context.get("results", ())]
    assert len(keys) == len(context.get("page") or ()), "the count takes in posts that are not shown"
    return keys


def test_words_phrases_accents_and_alphabets_match_alike_on_every_database(cast):
    story = (
        "“All hands—brace!” The **TORPEDOES** hit the Café’s deck. Огонь по NX-01; see example.org, _now_. Cre\u0300me"
    )
    key = post(cast.kor, cast.discussion(), text=story).key
    hits = ["torpedo", "deck HANDS", '"all hands"', "“hands brace”", "cafe", "CAFÉ", "cafe\u0301", "café's", "crème"]
    hits += ["огонь", "ОГО", "nx-01", "example", "now", "brace -phaser", '"all hands', "brace\x00", "brace ( * )"]
    misses = ["pedo", "torpedo phaser", '"hands all"', '"torpedo"', "brace -deck", 'brace -"all hands"', "to"]
    misses += ["brace OR phaser", "text:brace", "NEAR(all hands)"]
    assert [words for words in hits if found(words) != [key]] == []
    assert [words for words in misses if found(words)] == []


@pytest.mark.parametrize(
    ("story", "hits", "misses"),
    [
        ("🤔hmmm™", ["hmmm"], []),
        ("Наряди ёлку, мой друг", ["елку", "ЁЛКУ", "мой"], ["мои"]),
        ("Łódź, Ærø, Straße, İzmir, ΟΔΌΣ", ["lodz", "aero", "strasse", "izmir", "οδος"], []),
        ("敌人的舰队正在靠近", ["舰队", "靠近 敌人", "舰"], ["队舰", "舰队 -靠近"]),
        ("ｶﾞンダムが来る, กองเรือมา, 함대가 온다", ["来る", "เรือ", "함대"], ["る来"]),
        ("می\u200cخواهم بروم", ["می\u200cخواهم", "میخواهم", "ميخواهم"], []),
        ("السَّلَامُ שָׁלוֹם", ["السلام", "שלום"], []),
        ("काम करो", ["काम"], ["कीमा", "कम"]),
        ("a b " * 10_000 + "b c " + "x" * 3000, ['"b b c"', "x" * 150], ['"a c"']),
    ],
    ids=["emoji", "Russian", "Europe", "Chinese", "Asia", "Persian", "vowels", "Hindi", "long"],
)
def test_every_language_is_found_alike_on_every_database(cast, story, hits, misses):
    key = post(cast.kor, cast.discussion(), text=story).key
    assert [words for words in hits if found(words) != [key]] == []
    assert [words for words in misses if found(words)] == []
    assert [words for words in hits[:1] if "<mark>" not in ask(words).text] == []


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*"\"'*-:&|!()<>\\%_^{}+\x00²\u0301ⅷ ", "AND", "NOT", "open"]) | st.text(max_size=3)))
def test_nothing_typed_breaks_a_search(cast, pieces):
    assert Page(ask("".join(pieces))).unsafe() == []


def test_a_search_that_cannot_be_made_says_why(cast):
    assert "at least one word" in ask("-warp ***").text
    assert "12 words or phrases, and this has 13" in ask(" ".join("abcdefghijklm")).text
    assert "at most 200 characters" in ask("a" * 201).text
    assert "Nothing that you can read" in ask("warp").text


def test_the_index_follows_edits_deletions_hiding_and_bulk_inserts(cast):
    thread = cast.duel()
    mine = post(cast.ada, thread, "raise shields", "Tribbles everywhere.")
    editing.edit(viewer(cast.ada, thread), mine, "Quadrotriticale everywhere.")
    assert (found("tribbles"), found("quadrotriticale")) == ([], [mine.key])
    moderation.set_hidden(cast.campaign, cast.gwen.pk, mine, True, "Spoilers.")
    assert found("everywhere") == found("everywhere", cast.gwen) == []
    moderation.set_hidden(cast.campaign, cast.gwen.pk, mine, False, "Not so.")
    lengthen(thread, mine.place + 3)
    assert len(found("everywhere")) == 4
    editing.delete(viewer(cast.ada, thread), mine)
    assert len(found("everywhere", cast.ada)) == 3
    thread.delete()
    assert found("everywhere") == []
    if connection.vendor == "sqlite":
        connection.cursor().execute("INSERT INTO search_index (search_index, rank) VALUES ('integrity-check', 1)")


def test_the_index_survives_a_migration_that_rebuilds_the_table(transactional_db):
    cast = Cast.make()
    thread = cast.discussion("Before the refit.")
    narrow = PostWords._meta.get_field("words")
    wide = narrow.clone()
    wide.null, wide.model = True, PostWords
    wide.set_attributes_from_name("words")
    with connection.schema_editor() as editor:
        editor.alter_field(PostWords, narrow, wide)
        editor.alter_field(PostWords, wide, narrow)
    post(cast.kor, thread, text="During the refit.")
    call_command("migrate", verbosity=0)
    post(cast.kor, thread, text="After the refit.")
    assert len(found("refit")) == 3


def readable(user, one):
    try:
        words = visible_post(*post_by_key(user and user.pk, one.key)).words
    except Http404:
        return False
    return bool(words and "marker" in words.text)


def test_each_searcher_finds_exactly_the_words_that_they_can_read_in_the_threads(cast, hunt):
    talk, gwen = cast.discussion("marker"), viewer(cast.gwen, hunt)
    cast.discussion("marker", cast.campaign.factions.first())
    for thread in (talk, hunt):
        post(cast.kor, thread, text="marker", to="gm")
        post(cast.kor, thread, text="marker", to=str(cast.amy.pk))
    editing.edit(viewer(cast.kor, hunt), post(cast.kor, hunt, "dive deep"), "marker")  # a story on sealed orders
    post(cast.ada, hunt, "hold", "marker", to="gm")
    ours, theirs = (Seat.objects.filter(side=side).first().key for side in ("Earth", "Klingon"))
    changes = [
        lambda: None,
        lambda: gm.replace_player(gwen, theirs, cast.amy.pk, "A defector."),
        lambda: gm.replace_player(gwen, ours, cast.gwen.pk, "I will play."),
        lambda: gm.open_gm_view(viewer(cast.gwen, hunt), "A dispute."),
        lambda: fights.archive(cast, hunt),
        lambda: Campaign.objects.update(private=True),
    ]
    marked, answers = list(Post.objects.filter(text="marker")), set()
    for change in changes:
        change()
        for user in (None, cast.amy, cast.kor, cast.gwen):
            answers.add(answer := frozenset(found("marker", user)))
            assert answer == {item.key for item in marked if readable(user, item)}
    assert len(answers) > 6


def test_a_search_can_be_narrowed_to_a_campaign_a_thread_or_an_author(cast):
    first, second = cast.discussion("Warp one."), cast.discussion("Warp two.")
    reply = post(cast.kor, second, text="Warp nine.")
    assert found("warp", author="KOR") == [reply.key]
    assert found("warp", thread=first.pk) == [first.posts.get().key]
    assert len(found("warp", campaign=cast.campaign.pk)) == 3
    plans = cast.discussion("Warp away.", cast.campaign.factions.first())
    assert ask("warp", thread=plans.pk).context["within"] is None


def test_results_come_in_pages_at_the_same_cost(cast, monkeypatch):
    monkeypatch.setattr(views, "MOST_FOUND", 30)
    thread = cast.duel()
    first = post(cast.ada, thread, "raise shields", "Steady.")
    with CaptureQueriesContext(connection) as few:
        ask("steady")
    count = len(few)
    lengthen(thread, first.place + 40)
    with CaptureQueriesContext(connection) as many:
        response = ask("steady")
    assert len(many) == count
    assert "The best 30 of the newest posts" in response.text
    assert Page(response).find("a", href="?q=steady&page=2")
    newest = set(thread.posts.order_by("-place").values_list("key", flat=True)[:31])
    assert len(newest & {*found("steady"), *found("steady", page=2)}) == 30


@pytest.mark.parametrize(
    ("html", "words", "expected"),
    [
        ("<p>The <b>Tor</b>pedoes hit</p>", "torpedo", "The <mark>Torpedoes</mark> hit"),
        ("<p>Caf\u00e9 &lt;i&gt; &amp; cafe</p>", "cafe", "<mark>Café</mark> &lt;i&gt; &amp; <mark>cafe</mark>"),
        ("<p>all</p><p>hands, all</p>", '"all hands" -x', "<mark>all hands</mark>, all"),
        ('<p><a href="https://example.org">here</a></p>', "example", "[here](https://<mark>example</mark>.org)"),
        (f"<p>{'a ' * 200}warp {'b ' * 200}</p>", "warp", f"… {'a ' * 34}<mark>warp</mark>{' b' * 93} …"),
    ],
)
def test_a_snippet_marks_what_matched_and_stays_text(html, words, expected):
    assert snippet(html, "[here](https://example.org)", read_terms(words)) == expected
