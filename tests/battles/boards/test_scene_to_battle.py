import pytest

from battles.models import Seat, Thread
from battles.models.threads import id_marks
from battles.referee import gm, muster, sweep
from tests.support.cast import battle, post, signed_in, told, viewer
from tests.support.pages import Page, fill, read


@pytest.fixture
def scene(cast):
    earth, klingon = cast.campaign.factions.all()
    scene = cast.scene(setting="Altair", episode=cast.campaign.episodes.create(title="One"))
    scene.cast.add(
        cast.character(cast.amy, "Vey", faction=earth, ship="Vigil", position="Chief engineer"),
        cast.character(cast.ada, "Reyes", faction=earth, ship="vigil", position="Captain"),
        cast.character(cast.kor, "Korrd", faction=klingon, ship="Somraw"),
        cast.character(None, "The Envoy"),
    )
    return scene


def start(user, scene, rules="power", **changes):
    url = f"{scene.campaign.get_absolute_url()}battles/new/?scene={scene.pk}&rules={rules}"
    return fill(signed_in(user), url, **changes)


@pytest.mark.parametrize("rules", ["power", "tiles", "initiative"])
def test_its_cast_sides_ships_and_place_are_carried_and_the_result_comes_back(cast, scene, rules):
    start(cast.ada, scene, rules)
    thread = scene.battles.get()
    assert (thread.title, thread.episode, thread.board) == ("Battle of Altair", scene.episode, scene.board)
    crews = {(seat.side, seat.character, seat.player) for seat in Seat.objects.all()}
    assert crews >= {("Earth", "Reyes", cast.ada), ("Klingon", "Korrd", cast.kor)}
    assert told(cast.kor, "story") == ["“Parley” has turned to battle, and its muster is open."]
    assert read(None, thread.get_absolute_url()).find("a", href=scene.get_absolute_url())

    muster.start(viewer(cast.ada, thread))
    gm.end(viewer(cast.gwen, thread), "Klingon", "Time.")
    sweep.run()
    sweep.run()
    page = read(None, scene.get_absolute_url())
    assert (page.text.count("is won by Klingon"), len(page.find("a", href=thread.get_absolute_url()))) == (1, 2)


def test_an_officer_takes_the_job_that_their_position_names(cast, scene):
    start(cast.ada, scene, "tiles")
    seat = Seat.objects.get(player=cast.amy)
    assert (seat.key.rpartition("/")[2], seat.character) == ("engineer", "Vey")


@pytest.mark.parametrize("rules", ["ground", "deck"])
def test_an_army_comes_only_if_it_is_counted_out(cast, scene, rules):
    assert start(cast.ada, scene, rules).status_code == 302
    assert ([side for side, _ in battle(scene.battles.get()).sides], Seat.objects.count()) == (["Earth", "Klingon"], 0)


def test_a_refusal_opens_nothing_and_says_nothing_in_the_scene(cast, scene):
    assert "Somraw would fight for Klingon" in Page(start(cast.ada, scene, sides="Earth\nBorg")).text
    assert "members write here" in Page(start(cast.sam, scene)).text
    assert (Thread.objects.count(), scene.posts.count()) == (1, 1)


def test_a_private_scenes_battle_is_as_private_and_seats_nobody_who_cannot_read_it(cast, scene):
    Thread.objects.update(board=None, readers=id_marks([cast.ada.pk, cast.amy.pk]))
    start(cast.ada, scene)
    assert signed_in(cast.kor).get(scene.battles.get().get_absolute_url()).status_code == 404
    assert (Seat.objects.filter(player=cast.kor).count(), told(cast.kor, "story")) == (0, [])


def test_an_episode_has_the_battle_where_its_scene_broke_off_and_no_asides(cast, scene):
    start(cast.ada, scene)
    post(cast.kor, scene, text="Afterwards.")
    post(cast.kor, scene, text="Off to lunch.", out_of_character=True)
    post(cast.ada, scene.battles.get(), text="Battle stations.")
    text = read(None, scene.episode.get_absolute_url()).text
    assert text.index("The doors open") < text.index("Battle stations") < text.index("Afterwards")
    assert "lunch" not in text
