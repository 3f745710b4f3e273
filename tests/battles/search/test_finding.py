"""Names and reports, and the order of results."""

from battles.models import Character
from battles.search import reports
from tests.battles.search.test_search import ask, found
from tests.support.cast import post, signed_in
from tests.support.pages import fill
from tests.support.war import War


def named(words, user=None, **more):
    return [(one.name, one.kind) for one in ask(words, user, **more).context["named"]]


def test_titles_characters_lore_ships_and_troops_are_found_by_those_who_may_know_of_them(cast):
    war, home = War(cast), cast.campaign.get_absolute_url()
    fill(signed_in(cast.gwen), f"{cast.duel().get_absolute_url()}settings/", title="Battle of Rigel")
    fill(signed_in(cast.ada), f"{home}lore/new/", title="Rigel", text="A star.")
    cast.scene(title="Rigel plans", board="Earth’s war room")
    cast.character(cast.kor, "Korrd", biography="Born on Rígel.", gm_notes="A changeling.")
    cast.character(cast.ada, "Rigel’s spy", status=Character.Status.HIDDEN)
    war.ship("Pride of Rigel", war.earth)
    war.ship("Rigel’s Shadow", war.earth, secret=True)
    war.troops("Rigel Rifles", war.earth, 10, place=war.sol)

    open_to_all = {"Rigel", "Battle of Rigel", "Korrd", "Pride of Rigel", "Rigel Rifles"}
    assert {name for name, _ in named("rigel", cast.kor)} == open_to_all
    assert {name for name, _ in named("rigel", cast.ada)} - open_to_all == {
        "Rigel plans",
        "Rigel’s spy",
        "Rigel’s Shadow",
    }
    assert (named("rigel")[0], named("Battle of Rigel")) == (("Rigel", "Lore"), [("Battle of Rigel", "Battle")])
    assert named("changeling", cast.gwen) == []
    assert ("Droid Infantry", "Ground units") in named("droid", campaign=cast.campaign.pk)


def test_a_report_is_found_without_the_whisper_that_went_with_it(cast):
    shot = post(cast.ada, cast.duel(), "fire photon at Raptor", "Xyzzy.", to="gm")
    reports.catch_up()
    assert (found("enterprise hits raptor"), found("xyzzy")) == ([shot.key], [])
    assert "<mark>Enterprise</mark> <mark>hits</mark>" in ask("enterprise hits raptor").text
    assert "Xyzzy" not in ask("enterprise hits raptor").text


def test_the_best_match_is_first_and_hidden_posts_change_no_order(cast):
    thread, filler = cast.discussion(), " And so on." * 80
    texts = ["The warp core is failing.", f"Warp to the core worlds.{filler}", f"Warp{filler * 4} core.", "Core, warp."]
    keys = [post(cast.ada, thread, text=text).key for text in texts]
    before = found("warp core", cast.kor)
    assert before == [keys[0], keys[3], keys[1], keys[2]]
    plans = cast.discussion("Warp warp.", cast.campaign.factions.first())
    for _ in range(8):
        post(cast.amy, plans, text="Warp core, warp, warp.")
        post(cast.amy, thread, text="Core core warp.", to="gm")
    assert found("warp core", cast.kor) == before
