from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Board, Follow
from battles.models.threads import id_mark
from battles.notices.tasks import send_notices
from battles.visibility.follows import followers_of, unread_threads
from spacewars.accounts.models import User
from tests.support.cast import post, signed_in
from tests.support.notices import confirm, listed
from tests.support.pages import fill, read


def follow(user, subject, level):
    assert fill(signed_in(user), f"{subject.get_absolute_url()}follow/", level=level).status_code == 302


def reply(user, thread, times=1, **more):
    for _ in range(times):
        post(user, thread, text="More.", **more)
        send_notices()


def news(user):
    return [(thread.title, thread.unread) for thread in signed_in(user).get("/").context["news"]]


def test_writing_follows_a_thread_and_three_replies_are_one_line(cast, talk):
    send_notices()
    reply(cast.kor, talk, 3)
    assert (listed(cast.ada), listed(cast.kor), listed(cast.amy)) == (["3 new posts."], [], [])
    assert news(cast.ada) == [("Mess hall", 3)]
    read(cast.ada, talk.get_absolute_url())
    reply(cast.kor, talk)
    assert listed(cast.ada) == ["1 new post.", "3 new posts."]


def test_a_watched_scene_is_one_mail_until_it_is_read_and_a_followed_one_waits_for_the_digest(cast, talk, smtp, clock):
    smtp.start()
    confirm(cast.ada, cast.amy)
    send_notices()
    follow(cast.amy, talk.board, "watch")
    for _ in range(3):
        reply(cast.kor, talk)
        clock.wait(minutes=2)
    assert [mail["To"] for mail in smtp.inbox] == ["amy@example.org"]
    clock.wait(days=1)
    send_notices()
    assert "3 new posts" in smtp.inbox[-1].get_content()
    assert [mail["To"] for mail in smtp.inbox] == ["amy@example.org", "ada@example.org"]


def test_a_muted_thread_stays_muted_when_written_in_but_a_mention_gets_through(cast, talk):
    follow(cast.amy, cast.campaign, "watch")
    follow(cast.amy, talk, "mute")
    reply(cast.amy, talk)
    reply(cast.kor, talk)
    post(cast.kor, talk, text="@amy?")
    send_notices()
    assert (listed(cast.amy), news(cast.amy)) == (["kor mentions you."], [])


def test_a_follower_hears_of_nothing_that_they_cannot_read(cast, talk):
    send_notices()
    follow(cast.kor, cast.campaign, "watch")
    read(cast.kor, talk.get_absolute_url())
    reply(cast.amy, cast.discussion(faction=cast.campaign.factions.first()))
    reply(cast.ada, talk, to=str(cast.amy.pk))
    assert (listed(cast.kor), news(cast.kor)) == ([], [])


def test_mark_all_read_leaves_what_came_after_the_page_was_drawn(cast, talk, clock):
    other = cast.scene()
    send_notices()
    reply(cast.kor, talk)
    reply(cast.kor, other)
    clock.wait(seconds=5)
    drawn_at = read(cast.ada, "/").find("button", name="drawn_at")[0]["value"]
    clock.wait(seconds=5)
    reply(cast.kor, other)
    signed_in(cast.ada).post("/following/read/", {"drawn_at": drawn_at})
    assert news(cast.ada) == [("Parley", 1)]


@pytest.mark.parametrize("seed", range(3))
def test_those_who_are_told_of_a_thread_are_those_whose_list_has_it(cast, seed):
    random, people = Random(seed), [cast.gwen, cast.amy, cast.kor, cast.sam]
    Board.objects.create(campaign=cast.campaign, name="Within", parent=cast.board("The story"))
    threads = [cast.scene(board=name) for name in ("The story", "Within", "Battles", "Earth’s war room")]
    subjects = [
        ("campaign", cast.campaign),
        *(("board", one.board) for one in threads),
        *(("thread", one) for one in threads),
    ]
    for user in people:
        for scope, subject in random.sample(subjects, 4):
            Follow.objects.create(user=user, level=random.choice(Follow.Level.values), **{scope: subject})
    for user in people:
        assert set(unread_threads(user.pk, id_mark(user.pk))) == {
            one for one in threads if user.pk in followers_of(one)
        }


def test_a_post_does_the_same_work_however_many_follow(cast, talk):
    def queries():
        with CaptureQueriesContext(connection) as run:
            post(cast.ada, talk, text="More.")
        return len(run)

    alone = queries()
    crowd = User.objects.bulk_create(User(username=str(number), folded_name=str(number)) for number in range(50))
    Follow.objects.bulk_create(Follow(user=user, thread=talk) for user in crowd)
    assert queries() == alone
    send_notices()
    assert listed(crowd[-1]) == ["3 new posts."]
