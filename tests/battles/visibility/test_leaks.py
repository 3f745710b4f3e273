"""The contract's leak test: change what a viewer may not know, and every page of theirs stays the same.

Each registered game joins it in `secrecy`, with a battle and its own kinds of secret.
"""

import re

import pytest
from django.db.models import F

from battles.models import Membership, Post, Seat
from battles.referee import gm
from tests.support.cast import post, signed_in, viewer
from tests.support.leaks import SECRECY, forum_secrets
from tests.support.secrecy import Told

pytestmark = pytest.mark.usefixtures("ambush_is_registered")

ambush_battle = SECRECY["ambush"].begin

VIEWERS = {"stranger": None, "spectator": "sam", "enemy": "ada", "gm who plays": "amy"}
# Each game meets a viewer with a side and one with none. Who counts as which is the forum's affair, whatever the game.
WALKS = [
    pytest.param(rules, who, id=f"{rules}-{name}")
    for rules in SECRECY
    for name, who in VIEWERS.items()
    if rules == "ambush" or name in ("spectator", "enemy") or (rules, name) == ("initiative", "gm who plays")
]


def everything_seen(client, cast, thread, cursor):
    base = thread.get_absolute_url()
    pages = ["/", cast.campaign.get_absolute_url(), f"/players/{cast.kor.pk}/", base, f"{base}poll/?cursor={cursor}"]
    keys = Post.objects.filter(listed=True).values_list("key", flat=True)
    pages += [f"/posts/{key}/report/" for key in keys] + [f"/campaigns/{cast.campaign.pk}/officers/"]
    pages += ["/gm/", "/search/?q=mean"]
    answers = {page: client.get(page) for page in pages}
    answers["preview"] = client.post(f"{base}check/", {"orders": "fire photon at Ghost"})
    answers["refusal"] = client.post(f"{base}post/", {"orders": "nonsense", "cursor": cursor}, HTTP_HX_REQUEST="true")
    per_request = r'name="(csrfmiddlewaretoken|token)" value="[^"]*"'
    return {page: (answer.status_code, re.sub(per_request, "", answer.text)) for page, answer in answers.items()}


def look_afresh(client, cast, thread):
    cursor = str(client.get(thread.get_absolute_url()).context["cursor"])
    everything_seen(client, cast, thread, cursor)  # once first, for a stranger's "sign in" message
    return cursor, everything_seen(client, cast, thread, cursor)


@pytest.mark.parametrize(("rules", "who"), WALKS)
def test_what_a_viewer_may_not_know_changes_none_of_their_pages(cast, rules, who):
    thread = SECRECY[rules].begin(cast)
    if who == "amy":
        Membership.objects.filter(user=cast.amy).update(is_gm=True)  # of Earth, with no seat
    client = signed_in(who and getattr(cast, who))
    cursor, before = look_afresh(client, cast, thread)
    for changes in (SECRECY[rules].secrets, forum_secrets):
        for secret in changes(cast, thread):
            if isinstance(secret, Told):
                cursor, before = look_afresh(client, cast, thread)
                assert secret.but_not not in "".join(page for _, page in before.values())
            else:
                assert everything_seen(client, cast, thread, cursor) == before, secret

    post(cast.amy, thread, text="Out loud.")
    assert everything_seen(client, cast, thread, cursor) != before
    listed = Post.objects.filter(listed=True).order_by("place")
    assert [other.number for other in listed] == list(range(1, len(listed) + 1))
    assert listed.filter(place__gt=F("number")).exists()


def page(user, thread):
    return signed_in(user).get(thread.get_absolute_url()).text


def test_sealed_orders_and_hidden_units_reach_their_own_side_the_gm_and_at_last_the_archive(cast):
    thread = ambush_battle(cast)
    post(cast.ada, thread, "dive shallow", "We go down.")
    post(cast.kor, thread, "dive deep")
    gm.correct(viewer(cast.gwen, thread), {"Ghost": 9}, "A current.")
    secrets = ("Ghost", "dive deep", "dive shallow")

    def known(user):
        return [secret for secret in secrets if secret in page(user, thread)]

    assert (known(None), known(cast.ada)) == ([], ["dive shallow"])
    assert (known(cast.kor), known(cast.gwen)) == (["Ghost", "dive deep"], list(secrets))
    assert "Round 1 resolves" in page(None, thread)
    assert "Harrier dives to" in page(None, thread)

    post(cast.kor, thread, text="Between us.", to="gm")
    gm.end(viewer(cast.gwen, thread), "", "Time.")
    assert known(None) == []
    gm.archive(viewer(cast.gwen, thread), "Done.")
    assert known(None) == list(secrets)
    assert "Between us." not in page(cast.ada, thread)


def test_a_hidden_units_player_can_write_without_naming_it(cast):
    thread = ambush_battle(cast)
    post(cast.kor, thread, "dive deep", "Nothing to see.")
    assert "Nothing to see." in page(cast.ada, thread)
    assert "Ghost" not in page(cast.ada, thread)


def test_a_competing_gm_sees_as_their_seat_until_they_say_otherwise_in_the_thread(cast):
    thread = ambush_battle(cast)
    gm.replace_player(viewer(cast.gwen, thread), Seat.objects.filter(player=cast.ada).first().key, cast.gwen.pk, "Me.")
    assert "Ghost" not in page(cast.gwen, thread)
    gm.open_gm_view(viewer(cast.gwen, thread), "A dispute.")
    assert "Ghost" in page(cast.gwen, thread)
    assert "opens the GM’s view" in page(cast.kor, thread)


def test_a_newcomer_sees_and_can_replace_the_seats_sealed_orders(cast):
    thread = ambush_battle(cast)
    post(cast.ada, thread, "dive shallow")
    for seat in Seat.objects.filter(player=cast.ada):
        gm.replace_player(viewer(cast.gwen, thread), seat.key, cast.amy.pk, "Ada is away.")
    assert "dive shallow" in page(cast.amy, thread)
    assert "dive shallow" not in page(cast.ada, thread)
    post(cast.amy, thread, "hold")
    post(cast.kor, thread, "hold")
    assert "Harrier at 0" in page(cast.amy, thread)
