"""What is kept in memory is never stale, and never reaches another viewer."""

from battles.models import Membership
from spacewars.accounts.models import User
from tests.support.cast import post
from tests.support.pages import read
from tests.support.turns import Hand


def test_a_page_that_was_drawn_follows_names_roles_and_zones(cast):
    thread = cast.duel()
    url = thread.get_absolute_url()
    post(cast.kor, thread, "raise shields", "A secret.", to="gm")
    assert ["A secret." in read(user, url).text for user in (cast.gwen, cast.amy, None)] == [True, False, False]

    Membership.objects.filter(user=cast.gwen).update(is_gm=False)
    User.objects.filter(pk=cast.kor.pk).update(username="kang")
    User.objects.filter(pk=cast.amy.pk).update(time_zone="Asia/Tokyo")
    assert "A secret." not in read(cast.gwen, url).text
    assert {"kor", "kang"} & set(read(None, url).text.split()) == {"kang"}
    assert "21:00" in read(cast.amy, url).text


def test_the_board_and_controls_follow_the_clock_with_no_post_and_no_tick(cast, clock):
    thread = cast.duel({"power": 8, "battery": 0})
    post(cast.ada, thread, "fire beam 4 at Raptor x2")
    seen = []
    for _ in range(2):
        page = read(cast.ada, thread.get_absolute_url()).text
        seen.append(("Torpedo" in Hand(cast.ada, thread).offered, "8 of 8 power" in page))
        clock.wait(hours=1, tick=False)
    assert seen == [(False, False), (True, True)]


def test_a_countdown_runs_on_between_posts(cast, clock):
    thread = cast.duel()
    post(cast.ada, thread, "fire beam 4 at Raptor x2")
    assert read(cast.ada, thread.get_absolute_url()).text.count("in 15:00") == 2
    clock.wait(seconds=61, tick=False)
    page = read(cast.ada, thread.get_absolute_url())
    assert page.text.count("in 13:59") == len(page.find("span", **{"data-countdown": "839"})) == 2


def test_a_post_is_drawn_apart_for_its_author(cast):
    thread = cast.duel()
    edit = f"/posts/{post(cast.amy, thread, text='Go, Earth.').key}/edit/"
    viewers = (cast.sam, cast.amy, cast.sam, None)
    assert [edit in read(user, thread.get_absolute_url()).html for user in viewers] == [False, True, False, False]
