"""The composer: it never loses a word, and never posts one twice."""

from playwright.sync_api import expect

from battles.forum import editing
from battles.models import Action, Post
from battles.referee import muster
from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import (
    ANYWAY,
    button,
    drafted,
    press,
    send,
    show,
    story_box,
    type_orders,
)
from tests.support.cast import ENTERPRISE, RAPTOR, facts, post, viewer

STORY = "The deck shudders.\n\n“Hold her steady.”"


def write(page, orders="fire photon at Raptor"):
    story_box(page).fill(STORY)
    type_orders(page, orders)


def still_written(page, orders="fire photon at Raptor"):
    expect(story_box(page)).to_have_value(STORY)
    expect(page.locator("#orders")).to_have_value(orders)


def test_a_draft_survives_a_refusal_and_a_reload_and_goes_once_posted(cast, visit):
    page = visit(cast.ada, cast.duel({"power": 4}))
    write(page)
    expect(page.locator(".order.refused")).to_contain_text("Enterprise needs 5 power, has 4")
    press(page, "Post")
    expect(page.get_by_role("alert")).to_contain_text("needs 5 power, has 4. P1")
    still_written(page)
    page.reload()
    still_written(page)
    press(page, "Remove fire photon at Raptor")
    send(page)
    page.reload()
    expect(story_box(page)).to_have_value("")
    expect(page.locator(".post").last).to_contain_text("Hold her steady")


def test_a_double_click_posts_once(cast, visit):
    page = visit(cast.ada, cast.duel())
    write(page)
    page.get_by_role("button", name="Post", exact=True).dblclick()
    expect(page.locator(".post", has_text="Hold her steady")).to_have_count(1)
    assert Action.objects.filter(number__gt=4).count() == 1


def test_a_new_discussions_draft_survives_a_reload_and_goes_once_posted(cast, visit):
    form = cast.new_thread()
    page = visit(cast.ada, form)
    page.get_by_label("Title").fill("Plans")
    page.get_by_label("First post").fill(STORY)
    page.reload()
    expect(page.get_by_label("First post")).to_have_value(STORY)
    press(page, "Post")
    expect(page.get_by_role("heading", name="Plans")).to_be_visible()
    page.goto(form)
    expect(page.get_by_label("First post")).to_have_value("")


def test_news_arrives_without_disturbing_what_is_being_written(cast, visit):
    thread = cast.duel()
    page = visit(cast.ada, thread)
    write(page, "board Raptor")
    expect(page.locator(".order")).to_contain_text("a party of 625")
    story = story_box(page)
    story.focus()
    top = story.bounding_box()["y"]

    news = post(cast.kor, thread, "raise shields", "Not today.")
    expect(page.locator(".token", has_text="Raptor")).to_contain_text("shields 40")
    expect(page.locator(".order")).to_contain_text("Raptor’s shields are up")
    editing.edit(viewer(cast.kor, thread), news, "Never.")
    expect(page.locator(f"#post-{news.key}")).to_contain_text("Never.")
    still_written(page, "board Raptor")
    expect(story).to_be_focused()
    assert abs(story.bounding_box()["y"] - top) < 2


def test_quoting_a_whisper_adds_to_the_draft_and_keeps_the_reply_private(cast, visit):
    thread = cast.discussion()
    post(cast.kor, thread, text="Meet me at the nebula.", to=str(cast.ada.pk))
    page = visit(cast.ada, thread)
    page.get_by_label("Reply").fill("Well now.")
    page.get_by_role("link", name="Quote").last.click()
    expect(page.get_by_label("Read by")).to_have_value(str(cast.kor.pk))
    press(page, "Preview")
    expect(page.locator(".preview blockquote")).to_contain_text("Meet me at the nebula.")
    send(page)
    expect(page.locator(".post").last).to_contain_text("Whisper to kor")
    assert Post.objects.latest("place").text.startswith("Well now.\n\n[quote")


def test_typed_posting_works_without_javascript(cast, visit):
    page = visit(cast.ada, cast.duel(), java_script_enabled=False)
    write(page, "fire photon at Raptor x3")
    press(page, "Post")
    expect(page.get_by_role("alert")).to_contain_text("needs 3 forward tubes")
    still_written(page, "fire photon at Raptor x3")
    write(page)
    press(page, "Post")
    expect(page.locator(".post").last).to_contain_text("hull 100 → 75")


def test_the_toolbar_formats_and_a_name_is_completed(cast, visit):
    page = visit(cast.ada, cast.duel(), **PHONE)
    show(page, "write")
    story = story_box(page)
    assert story.bounding_box()["height"] > PHONE["viewport"]["height"] / 2.2
    story.fill("Fire ")
    story.select_text()
    press(page, "Bold")
    page.keyboard.press("End")
    page.keyboard.type("now, @k")
    page.get_by_role("option", name="kor", exact=True).tap()
    page.keyboard.type("and @")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(story).to_have_value("**Fire** now, @kor and @gwen ")
    press(page, "Preview")
    expect(page.locator(".preview strong")).to_have_text("Fire")
    assert faults(page) == []


def test_standing_orders_are_set_with_the_same_controls(cast, visit):
    thread = cast.duel(pacing="rounds")
    post(cast.ada, thread, "hold")
    page = visit(cast.ada, thread, **PHONE)
    show(page, "sheets")
    page.get_by_role("link", name="Standing orders for Enterprise").tap()
    button(page, "Torpedo").tap()
    expect(page.locator(".order")).to_contain_text("1 photon torpedo at Raptor")
    press(page, "Save")
    expect(page.locator("#tools")).to_contain_text("Standing orders are set")
    assert viewer(cast.ada, thread).seats[0].standing_orders == "fire photon at Raptor"


def test_in_a_fleet_a_click_on_the_board_picks_the_target_and_a_post_moves_on_to_the_next_ship(cast, visit):
    thread = cast.muster(pacing="rounds", accuracy="always")
    for ship in (ENTERPRISE, ENTERPRISE | {"name": "Columbia"}, RAPTOR, RAPTOR | {"name": "<b>Talon x2"}):
        muster.enlist(viewer(cast.ada if ship["side"] == "Earth" else cast.kor, thread), ship)
    muster.start(viewer(cast.ada, thread))
    page = visit(cast.ada, thread)
    page.locator(".token", has_text="Talon").click()
    page.locator("#menu .item", has_text="Fire photon").click()
    expect(page.locator(".order b")).to_have_text("1 photon torpedo at <b>Talon x2")
    send(page, ANYWAY)
    assert facts(thread)["<b>Talon x2.hull"] == 75
    expect(page.locator("#unit-choice :checked")).to_have_text("Columbia (to move)")


def test_a_restored_draft_is_still_for_the_ship_that_it_was_written_for(cast, visit):
    thread = cast.muster(pacing="rounds")
    for ship in (ENTERPRISE, ENTERPRISE | {"name": "Columbia"}, RAPTOR):
        muster.enlist(viewer(cast.ada if ship["side"] == "Earth" else cast.kor, thread), ship)
    muster.start(viewer(cast.ada, thread))
    page = visit(cast.ada, thread)
    page.locator("#unit-choice").select_option(index=1)
    button(page, "Torpedo").click()
    drafted(page, "fire photon at Raptor")
    page.reload()
    expect(page.locator(".order small")).to_contain_text("Columbia")


def test_a_half_filled_muster_form_outlasts_the_arrival_of_another_ship(cast, visit):
    thread = cast.muster()
    page = visit(cast.kor, thread)
    page.get_by_label("Ship’s name").fill("Rapt")
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE)
    expect(page.locator("#board")).to_contain_text("Enterprise")
    page.keyboard.type("or")
    expect(page.get_by_label("Ship’s name")).to_have_value("Raptor")


def test_only_the_timers_poll_may_be_put_off_and_not_the_one_that_fetches_my_post(cast, visit):
    page = visit(cast.ada, cast.duel())
    with page.expect_request("**/poll/*") as timed:
        write(page)
    with page.expect_request(lambda request: "/poll/" in request.url and "routine" not in request.url):
        send(page)
    assert "routine=1" in timed.value.url


def test_a_poll_that_was_put_off_asks_again_without_the_timer(cast, visit):
    thread = cast.discussion()
    page = visit(cast.ada, thread)
    page.add_init_script("window.setInterval = () => 0")
    page.reload()
    page.route("**/poll/*", lambda route: route.fulfill(status=204, headers={"Retry-After": "1"}), times=1)
    post(cast.kor, thread, text="News")
    page.evaluate("htmx.trigger('#poll', 'poll', { routine: true })")
    expect(page.locator("#posts")).to_contain_text("News")
