"""A prepared query answers as the queryset that it was built from would."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from battles.lib.prepared import prepared, prepared_subquery
from battles.models import Post
from tests.support.cast import post


def written(user_id, words, since, *, most):
    posts = Post.objects.filter(author_id=user_id, text__contains=words, created_at__gt=since)
    return posts.select_related("author", "action").order_by("place")[:most]


def described(posts):
    return [(post.key, post.created_at, post.free_rolls, post.author.username, post.action.events) for post in posts]


def test_each_call_gets_its_own_arguments_and_related_rows(cast, django_assert_num_queries):
    thread, quick, since = cast.duel(), prepared(written), timezone.now() - timedelta(hours=1)
    for user, text in ((cast.ada, "100% sure"), (cast.kor, "1000 sure"), (cast.ada, "a_b\n/roll 1d6")):
        post(user, thread, "hold", text)
    found = []
    for arguments in [(cast.ada.pk, "0%", since), (cast.kor.pk, "0%", since), (cast.ada.pk, "", since)] * 2:
        for most in (1, 5):
            with django_assert_num_queries(1):
                found.append(described(quick(*arguments, most=most)))
            assert found[-1] == described(written(*arguments, most=most))
    assert [len(posts) for posts in found[:6]] == [1, 1, 0, 0, 1, 4]
    assert quick(cast.ada.pk, "", since + timedelta(days=1), most=5) == quick(10**30, "", since, most=5) == []


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_mix_their_answers(cast):
    cast.duel()
    quick, since = prepared(written), timezone.now() - timedelta(hours=1)

    def ask(user):
        try:
            return {item.author_id for _ in range(30) for item in quick(user.pk, "", since, most=5)}
        finally:
            connection.close()

    users = [cast.ada, cast.kor] * 2
    with ThreadPoolExecutor(len(users)) as pool:
        assert list(pool.map(ask, users)) == [{user.pk} for user in users]


def placed(thread_id, places):
    return Post.objects.filter(thread_id=thread_id, place__in=places).order_by("place").values_list("pk", flat=True)


def test_a_list_of_any_length_can_be_an_argument_also_of_a_subquery(cast):
    thread = cast.duel()
    quick, inner = prepared(placed), prepared_subquery(placed)
    for places in ([], [2], [3, 1], [1, 2, 3], [2, 2, 900, 3], list(range(2, 70))):
        wanted = list(placed(thread.pk, places))
        assert bool(wanted) == bool(places)
        assert quick(thread.pk, places) == wanted
        assert sorted(post.pk for post in Post.objects.filter(pk__in=inner(thread.pk, places))) == wanted


def test_postgresql_keeps_the_plan_and_other_queries_are_sent_as_before(cast):
    thread, quick = cast.duel(), prepared(placed)
    expected = list(placed(thread.pk, [1]))
    assert [quick(thread.pk, [1]) for _ in range(4)] == [expected] * 4
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # SET takes no value that is sent apart.
            cursor.execute("SET LOCAL application_name = %s", ["test"])
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            assert any('"battles_post"."place" IN ($' in statement for (statement,) in cursor)
