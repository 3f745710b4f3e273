import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.conf import settings

from battles.api.models import Token
from battles.engine import limits
from battles.models import Action, Membership, Post
from battles.referee import gm
from tests.support.api import address, bot, failure, preview, send
from tests.support.cast import ENTERPRISE, Cast, facts, post, viewer


def test_a_preview_reads_the_orders_and_changes_nothing(cast):
    thread, client = cast.duel(), bot(cast.ada)
    before = Action.objects.count()
    checked = preview(client, thread, orders="Fire beam 4 at rap\n\nfire beam 4000 at Raptor").json()
    assert [(line["line"], line["order"]) for line in checked["lines"]] == [(1, "fire beam 4 at Raptor")]
    refused = send(client, thread, orders="Fire beam 4 at rap\n\nfire beam 4000 at Raptor")
    assert (refused.status_code, refused.json()["error"]) == (422, checked["refusal"])
    assert (checked["refusal"]["code"], checked["refusal"]["rule"][0], checked["refusal"]["line"]) == (
        "refused",
        "P",
        3,
    )
    assert Action.objects.count() == before


def test_a_preview_and_a_post_are_turned_away_for_the_same_reasons(cast):
    thread, ada = cast.duel(), bot(cast.ada)

    def both(client, **body):
        answers = preview(client, thread, orders="hold", **body), send(client, thread, orders="hold", **body)
        assert answers[0].json() == answers[1].json()
        return failure(answers[0])

    assert both(bot(cast.sam)) == both(ada, unit="nothing") == (422, "refused", "C2", None)
    gm.reinforce(viewer(cast.gwen, thread), ENTERPRISE | {"name": "Columbia"}, "Late.", cast.ada.pk)
    assert both(ada) == (422, "refused", "C2", None)
    gm.pause(viewer(cast.gwen, thread), "Dinner.")
    assert both(ada) == (422, "refused", "C9", None)


def test_a_key_makes_one_post_however_often_and_whatever_it_is_sent_with(cast):
    thread, client = cast.duel(), bot(cast.ada)
    assert send(client, thread, "k1", orders="nonsense").status_code == 422  # which does not use the key up
    first = send(client, thread, "k1", orders="fire beam 4 at Raptor", text="Fire!")
    Membership.objects.filter(user=cast.ada).update(banned=True)
    again = send(bot(cast.ada), thread, "k1", text="Fire!", orders="fire beam 4 at Raptor", unit="")
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert failure(send(client, thread, "k1", orders="raise shields")) == (409, "key_reused", None, None)
    assert facts(thread)["Raptor.hull"] == 92
    assert send(bot(cast.kor), thread, "k1", orders="raise shields").status_code == 201


def test_the_limits_are_the_pages_limits_and_shared_with_them(cast, clock):
    thread, client = cast.duel(), bot(cast.kor)
    assert failure(send(client, thread, text="a" * (limits.PROSE_CHARACTERS + 1)))[:3] == (422, "refused", "C10")
    assert failure(preview(client, thread, orders="hold\n" * 40_000))[:3] == (422, "refused", "C1")
    assert failure(send(client, thread, text="a" * 3_000_000))[:2] == (413, "too_large")
    clock.wait(minutes=2)
    for _ in range(limits.POSTS_A_MINUTE):
        post(cast.kor, thread, text="Qapla’!")
    assert failure(send(client, thread, text="One more."))[:3] == (422, "refused", "C10")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"orders=hold", "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"", "body"),
        (b"[]", "body"),
        (b'{"orders": ["hold"]}', "orders"),
        (b'{"order": "hold"}', "order"),
        (b'{"text": "Psst", "to": "gm"}', "to"),
    ],
    ids=range(8),
)
def test_a_malformed_body_is_named(cast, body, named):
    headers = {"Idempotency-Key": "k"}
    response = bot(cast.ada).post(address(cast.duel(), "/posts"), body, "application/json", headers=headers)
    assert failure(response)[:2] == (400, "invalid")
    assert named in response.json()["error"]["message"]


def test_a_post_needs_a_key_and_odd_characters_are_harmless(cast):
    thread, client = cast.duel(), bot(cast.ada)
    assert "Idempotency-Key" in client.post(address(thread, "/posts"), {"text": "Hi"}, "application/json").text
    odd = "a\x00\ud800b"
    assert send(client, thread, text=odd, character=odd).json()["story"]["text"] == "ab"
    for body in ({"orders": odd}, {"orders": "hold", "unit": odd}, {odd: ""}):
        assert send(client, thread, **body).status_code in (400, 422)
        assert preview(client, thread, **body).status_code < 500


def test_requests_that_race_with_one_key_make_one_post(live_server, transactional_db):
    cast = Cast.make()
    url = live_server.url + address(cast.duel(), "/posts")
    headers = {"Authorization": f"Bearer {Token.issue(cast.ada.pk, 'Bot', True)}", "Idempotency-Key": "k"}

    def fire(_):
        return httpx.post(url, json={"orders": "fire beam 4 at Raptor"}, headers=headers, timeout=60, trust_env=False)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(fire, range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert {answer.json()["key"] for answer in answers} == {Post.objects.get(action__kind="orders").key}


def test_the_bot_in_the_docs_takes_its_turn_on_a_live_server(live_server, transactional_db, tmp_path):
    cast = Cast.make()
    thread = cast.duel(pacing="rounds")
    script = tmp_path / "bot.py"
    script.write_text(re.search(r"```python\n(.*?)```", (settings.CHECKOUT / "docs/api.md").read_text(), re.DOTALL)[1])
    environment = {"SPACEWARS_URL": live_server.url, "SPACEWARS_TOKEN": Token.issue(cast.ada.pk, "Bot", True)}
    printed = [subprocess.check_output([sys.executable, script], env=environment, text=True) for _ in range(2)]
    (move,) = Post.objects.filter(action__kind="orders")
    assert (move.author, move.action.orders.split()[0]) == (cast.ada, "fire")
    assert facts(thread)["Raptor.hull"] < 100
    assert (printed[0].startswith("Battle of Altair: "), printed[1]) == (True, "")
