"""The composer: it never loses a word, and never posts one twice."""

from playwright.sync_api import expect

from battles.forum import editing
from battles.models import Action, Post
from battles.referee import muster
from tests.support.browser.steps import point, press, send
from tests.support.cast import ENTERPRISE, RAPTOR, facts, post, viewer

STORY = "The deck shudders.\n\n“Hold her steady.”"


def write(page, orders="fire photon at Raptor"):
    page.get_by_label("Story", exact=True).fill(STORY)
    page.get_by_label("Orders", exact=True).fill(orders)


def still_written(page, orders="fire photon at Raptor"):
    expect(page.get_by_label("Story", exact=True)).to_have_value(STORY)
    expect(page.get_by_label("Orders", exact=True)).to_have_value(orders)


def test_a_draft_survives_a_refusal_and_a_reload_and_goes_once_posted(cast, visit):
    page = visit(cast.ada, cast.duel({"power": 4}))
    write(page)
    expect(page.locator("#forecast")).to_contain_text("Line 1: Enterprise needs 5 power, has 4.")
    press(page, "Post")
    expect(page.get_by_role("alert")).to_contain_text("needs 5 power, has 4. P1")
    still_written(page)
    page.reload()
    still_written(page)
    press(page, "Remove line 1")
    send(page)
    page.reload()
    expect(page.get_by_label("Story", exact=True)).to_have_value("")
    expect(page.locator(".post").last).to_contain_text("Hold her steady")


def test_a_double_click_posts_once(cast, visit):
    page = visit(cast.ada, cast.duel())
    write(page)
    page.get_by_role("button", name="Post", exact=True).dblclick()
    expect(page.locator(".post", has_text="Hold her steady")).to_have_count(1)
    assert Action.objects.filter(number__gt=4).count() == 1


def test_a_new_discussions_draft_survives_a_reload_and_goes_once_posted(cast, visit):
    form = f"/campaigns/{cast.campaign.pk}/discussions/new/"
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
    expect(page.locator(".forecast")).to_contain_text("a party of 625")
    story = page.get_by_label("Story", exact=True)
    story.focus()
    top = story.bounding_box()["y"]

    news = post(cast.kor, thread, "raise shields", "Not today.")
    expect(page.get_by_role("region", name="Raptor")).to_contain_text("Shields up")
    expect(page.locator(".forecast")).to_contain_text("Raptor’s shields are up")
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


def test_a_turn_can_be_given_by_keyboard_alone(cast, visit):
    thread = cast.duel()
    page = visit(cast.ada, thread)

    def tab_to(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"{selector} cannot be reached")

    tab_to("#amount-weapons-fire-beam")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Shift+Tab")
    for count in ("", " x2"):
        page.keyboard.press("Enter")
        expect(page.locator(".forecast code")).to_have_text(f"fire beam 3 at Raptor{count}")
    tab_to(".send .primary")
    page.keyboard.press("Enter")
    expect(page.locator(".post").last).to_contain_text("hull 100 → 88")


def test_in_a_fleet_a_click_on_the_board_picks_the_target_and_a_post_moves_on_to_the_next_ship(cast, visit):
    thread = cast.muster(pacing="rounds", accuracy="always")
    for ship in (ENTERPRISE, ENTERPRISE | {"name": "Columbia"}, RAPTOR, RAPTOR | {"name": "<b>Talon x2"}):
        muster.enlist(viewer(cast.ada if ship["side"] == "Earth" else cast.kor, thread), ship)
    muster.start(viewer(cast.ada, thread))
    page = visit(cast.ada, thread)
    page.locator(".token", has_text="Talon").click()
    expect(page.locator(".offer", has_text="Board <b>Talon")).to_be_visible()
    point(page, "Fire photon", "fire photon at <b>Talon x2")
    send(page)
    assert facts(thread)["<b>Talon x2.hull"] == 75
    expect(page.locator("[name=unit]:checked")).to_have_accessible_name("Columbia (to move)")


def test_a_half_filled_muster_form_outlasts_the_arrival_of_another_ship(cast, visit):
    thread = cast.muster()
    page = visit(cast.kor, thread)
    page.get_by_label("Ship’s name").fill("Rapt")
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE)
    expect(page.locator("#board")).to_contain_text("Enterprise")
    page.keyboard.type("or")
    expect(page.get_by_label("Ship’s name")).to_have_value("Raptor")
