"""Who may read a post is asked in three ways, which must agree: of one thread, of all, and of a post in hand."""

from contextlib import suppress
from random import Random

import pytest

from battles.engine.errors import Refusal
from battles.forum import members
from battles.models import Membership, Post
from battles.referee import gm, handover
from battles.visibility import audience
from battles.visibility.post_queries import posts_for
from tests.support.cast import post, viewer
from tests.support.leaks import SECRECY

pytestmark = pytest.mark.usefixtures("ambush_is_registered")

STEPS = 30


def step(random, cast, thread):
    """One random thing that changes a post's audience, or what somebody is."""
    people = [cast.gwen, cast.ada, cast.amy, cast.kor]
    user, other = random.sample(people, 2)
    several = ",".join(str(one.pk) for one in people if one not in (user, other))
    seen_by_user = viewer(user, thread)
    match random.choice(["talk", "whisper", "whisper", "orders", "orders", "role", "view", "lend"]):
        case "talk":
            post(user, thread, text="Words.")
        case "whisper":
            post(user, thread, text="Hush.", to=random.choice(["gm", "side", str(other.pk), several]))
        case "orders":
            player = random.choice([cast.ada, cast.kor])
            post(player, thread, "hold", random.choice(["", "A story."]), to=random.choice(["", "gm"]))
        case "role":
            member = Membership.objects.get(user=user)
            members.assign(member, random.choice([None, *cast.campaign.factions.all()]), random.random() < 0.6)
        case "view" if seen_by_user.role.is_gm:
            gm.open_gm_view(seen_by_user, "To rule on it.")
        case "lend" if seen_by_user.seats:
            handover.hand_over(seen_by_user, seen_by_user.seats[0].key.partition("/")[0], other.pk)


def assert_all_ways_agree(user, thread):
    in_thread = viewer(user, thread)
    across_threads = audience.reader_of_all_threads(in_thread.user_id)
    seen = list(posts_for(in_thread))
    assert set(Post.objects.filter(audience.may_see(across_threads))) == set(seen)
    read = {shown for shown in seen if audience.reads_words(in_thread, shown)}
    assert set(Post.objects.filter(audience.may_read_words(across_threads))) == read


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["ambush", "initiative"])
def test_the_queries_and_the_check_agree(cast, rules, seed):
    random, thread = Random(seed), SECRECY[rules].begin(cast)
    readers = [cast.gwen, cast.ada, cast.amy, cast.kor, cast.sam, None]
    for number in range(STEPS):
        with suppress(Refusal):
            step(random, cast, thread)
        if number % 3 == 2:
            for user in readers:
                assert_all_ways_agree(user, thread)
    assert posts_for(viewer(None, thread)).count() < Post.objects.count(), "nothing was kept from anybody"

    referee = Membership.objects.filter(is_gm=True).first().user
    gm.end(viewer(referee, thread), "draw", "Time.")
    gm.archive(viewer(referee, thread), "Done.")
    for user in readers:
        assert_all_ways_agree(user, thread)
