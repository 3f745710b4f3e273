"""No visitor can store without a bound. Every route is walked, so a new one that writes needs a budget."""

from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import RequestFactory
from django.urls import reverse

from battles import budgets
from battles.budgets import Budget
from battles.engine import limits
from battles.engine.errors import Refusal
from battles.forum import editing
from battles.models import Post, Revision, Seat, Spending
from battles.referee import gm, locking, posting
from battles.web import crowding
from spacewars.accounts.models import Invitation, User
from tests.support.api import address, bot
from tests.support.cast import PASSWORD, battle, post, signed_in, told, viewer
from tests.support.pages import HTMX, Page, all_rows, fill, read
from tests.support.pictures import upload
from tests.support.routes import ROUTES
from tests.support.routes.route import VISITORS
from tests.support.world import World, undone

EVERY_BUDGET = [var for var in vars(budgets).values() if isinstance(var, Budget)]
# A reader has one mark a thread, a battle one card in the archive, and an account one copy of its address.
ONE_ROW_EACH = ('"battles_readmark"', '"archive_card', '"account_emailaddress"', '"notices_notice" SET "read"')


def use_up(user, *spent):
    for budget in spent or EVERY_BUDGET:
        budgets.charge(budgets.account(user.pk), budget, budget.most)


def everything():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM cache WHERE cache_key LIKE '%%once:%%'")
        return all_rows(), Session.objects.count(), cursor.fetchone()


def test_with_its_budgets_spent_an_account_can_write_by_no_route(cast):
    world, writing, unbudgeted = World(cast), set(), []

    def writers(*methods):
        for name, route in ROUTES.items():
            url = reverse(name, args=world.targets[route.of][0][0]) + route.query
            for visitor, method in ((who, how) for who in ("owner", "gm") for how in methods):
                response, writes = world.ask(visitor, method, url, route.data)
                # What a refusal has written is rolled back.
                is_kept = method == "get" or response.status_code != 422
                if is_kept and any(not any(table in sql for table in ONE_ROW_EACH) for sql in writes):
                    yield name

    writing.update(writers("post"))
    for user in (cast.ada, cast.gwen):
        use_up(user)
    unbudgeted += writers("get", "post")
    assert len(writing) > 50
    assert set(unbudgeted) == {"notices-unsubscribe"}  # it turns mail off, in the one row of its reader's choices


def test_a_stranger_stores_nothing_by_any_route(cast):
    world = World(cast)
    stranger, before = world.clients[VISITORS[0]], everything()
    for name, route in ROUTES.items():
        if name in ("notices-unsubscribe", "invitation", "first-run"):
            continue  # the test above has the first, and the next the others
        url = reverse(name, args=world.targets[route.of][0][0]) + route.query
        for owner in ({}, {"form_owner": cast.ada.pk}):
            with undone():
                stranger.post(url, route.data | owner | {"text": "x" * 100_000, "csrfmiddlewaretoken": name})
                assert everything() == before, name


def test_strangers_at_one_address_share_their_budgets(cast, clock, monkeypatch):
    def sign_up(name, address):
        clock.wait(seconds=10, tick=False)
        return fill(signed_in(None, REMOTE_ADDR=address), "/accounts/signup/", username=name, password1=PASSWORD)

    assert sign_up("ada", "2001:db8::1").status_code == 200  # taken, and so not counted
    answers = [sign_up(f"spam{number}", f"2001:db8::{number + 1}").status_code for number in range(31)]
    assert answers == [302] * 30 + [429]
    assert sign_up("elsewhere", "2001:db8:1::1").status_code == 302
    assert not Spending.objects.filter(spender__contains=":").exists()

    link = Invitation.objects.create().link
    signed_in(None).get(link)
    Spending.objects.filter(budget="sign-ins").update(used=budgets.SIGN_INS.most)
    sessions = Session.objects.count()
    assert (signed_in(None).get(link).status_code, Session.objects.count()) == (429, sessions)


def test_the_eleventh_campaign_is_handed_back_and_can_be_sent_tomorrow(cast, clock):
    sam = signed_in(cast.sam)
    assert fill(sam, "/campaigns/new/", name="").status_code == 200
    answers = [fill(sam, "/campaigns/new/", name=f"Spam {number}", about="Buy now.") for number in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
    page = Page(answers[-1])
    assert ("limit of 10 new campaigns in a day" in page.text, page.textareas["about"]) == (True, "Buy now.")
    assert read(None, "/").text.index("Altair War") < read(None, "/").text.index("Spam 0")
    clock.wait(hours=12)
    budgets.prune()
    assert (sam.post("/campaigns/new/", page.form()).status_code, Spending.objects.count()) == (302, 1)


def test_posts_edits_and_the_api_share_one_budget_by_size(cast, thread):
    first = post(cast.ada, thread, text="Short.")
    for number in range(3):
        editing.edit(viewer(cast.ada, thread), first, f"{number} {'я' * 49_000}")
    spending = Spending.objects.filter(spender=budgets.account(cast.ada.pk), budget="writing")
    assert 3 * 290_000 < spending.get().used < 3 * 310_000

    duel = cast.duel()
    use_up(cast.ada, budgets.WRITING)
    before = Post.objects.count(), Revision.objects.count()
    refused = signed_in(cast.ada).post(f"{thread.get_absolute_url()}post/", {"text": "More."})
    assert ("20 MB of posts" in refused.text, Page(refused).textareas["text"]) == (True, "More.")
    assert "20 MB of posts" in fill(signed_in(cast.ada), f"/posts/{first.key}/edit/", text="Less.").text
    assert (Post.objects.count(), Revision.objects.count()) == before
    options = {"content_type": "application/json", "headers": {"Idempotency-Key": "k"}}
    assert bot(cast.ada).post(address(duel, "/posts"), {"orders": "hold"}, **options).json()["error"]["rule"] == "C10"
    editing.delete(viewer(cast.ada, thread), first)
    assert post(cast.kor, thread, text="Mine is another budget.")


def test_a_picture_sent_with_a_post_is_an_upload(cast):
    use_up(cast.ada, budgets.UPLOADS)
    url = f"{cast.discussion().get_absolute_url()}post/"
    assert "300 uploads" in signed_in(cast.ada).post(url, {"text": "See.", "picture": upload()}, headers=HTMX).text


def endless_fight(cast):
    sturdy = {"hull": 1_000_000, "power": 5_000, "crew": 900_000, "system_hp": 900_000, "emitter_type": "bolt"}
    thread = cast.duel(sturdy, sturdy, pacing="rounds")
    Seat.objects.update(player=None, computer=True)
    locking.bring_up_to_date(thread.pk)
    return thread


@pytest.mark.parametrize("cause", ["spent", "deactivated", "full"])
def test_a_battle_that_plays_itself_is_paused(cast, clock, monkeypatch, cause):
    thread = endless_fight(cast)
    clock.wait(seconds=5)
    assert not battle(thread).paused
    if cause == "spent":
        monkeypatch.setattr(
            budgets, "AUTOMATIC", replace(budgets.AUTOMATIC, most=Spending.objects.get(budget="automatic").used + 1)
        )
    elif cause == "deactivated":
        User.objects.filter(pk=cast.ada.pk).update(is_active=False)
    else:
        monkeypatch.setattr(limits, "POSTS", thread.posts.count() + 1)
    before = Post.objects.count()
    for _ in range(3):
        clock.wait(seconds=5)
    assert (battle(thread).paused, Post.objects.count() - before) == (True, 1 if cause == "deactivated" else 2)
    assert told(cast.gwen, "gm")[-1].startswith("The referee pauses the battle")


def test_the_clock_runs_while_any_player_has_some_left_and_a_gm_resumes_it(cast, clock):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    posting.set_standing_orders(viewer(cast.ada, thread), Seat.objects.get(player=cast.ada).key, "hold")
    use_up(cast.ada, budgets.AUTOMATIC)
    clock.wait(hours=1)
    assert (battle(thread).label, battle(thread).paused) == ("round 2", False)
    use_up(cast.kor, budgets.AUTOMATIC)
    clock.wait(hours=1)
    assert (battle(thread).label, battle(thread).paused) == ("round 2", True)
    with pytest.raises(Refusal, match="paused"):
        post(cast.ada, thread, "hold")
    clock.wait(days=1)
    gm.resume(viewer(cast.gwen, thread), "A new day.")
    clock.wait(seconds=5)
    assert (battle(thread).label, battle(thread).paused) == ("round 3", False)


def test_one_account_has_four_forms_on_their_way_and_readers_keep_some_threads(cast, settings):
    settings.FORMS_AT_ONCE = 6
    door_keeper = crowding.CrowdingMiddleware(lambda request: None)

    def arrive(user):
        request = RequestFactory().post("/", headers=HTMX)
        request.user, request.htmx = user, True
        return request, getattr(door_keeper.process_view(request, print), "status_code", None)

    arrived = [arrive(user) for user in [cast.ada] * 5 + [cast.kor] * 3]
    assert [status for _, status in arrived] == [None] * 4 + [429, None, None, 503]
    door_keeper(arrived[0][0])
    assert arrive(cast.ada)[1] is None


def test_the_docs_list_every_budget(settings):
    manual = (settings.CHECKOUT / "docs/hosting.md").read_text()
    assert [str(budget) for budget in EVERY_BUDGET if str(budget) not in manual] == []
