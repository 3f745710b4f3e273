"""Keeping up: back after three days, on two devices."""

import re

from playwright.sync_api import expect

from battles.drafts.models import KeptDraft
from battles.models import Thread
from battles.notices.tasks import send_notices
from tests.browser.conftest import PHONE
from tests.support.browser.steps import button, drafted, press, send, show, story_box
from tests.support.cast import post
from tests.support.notices import nudge

RETURN_TO_TAB = "document.dispatchEvent(new Event('visibilitychange'))"


def kept(page, words):
    """Waits for the site to have them."""
    for _ in range(100):
        if any(words in str(draft.content) for draft in KeptDraft.objects.all()):
            return
        page.wait_for_timeout(100)
    raise AssertionError(words)


def go_to_next(page, title):
    page.get_by_role("link", name=f"Next: {title}").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    page.wait_for_load_state()


def test_two_battles_and_two_scenes_are_cleared_from_one_list_and_a_draft_changes_device(cast, visit, clock):
    reyes, talk = cast.character(cast.ada, "Reyes"), cast.discussion()
    for title, hours in (("Rigel", 120), ("Vega", 96)):
        duel = cast.duel(pacing="rounds", deadline_hours=hours)
        Thread.objects.filter(pk=duel.pk).update(title=title)
        post(cast.ada, duel, "hold")
        post(cast.kor, duel, "fire photon at Enterprise")
    for title in ("Parley", "Wake"):
        post(cast.kor, cast.scene(title=title, speaker=reyes), text="Well?", next_speaker=str(reyes.pk))
    for _ in range(3):
        post(cast.amy, talk, text="Any news?")
    send_notices()
    clock.wait(days=3)

    phone = visit(cast.ada, "/", **PHONE)
    expect(phone.locator("#waits .row-title")).to_have_text(["Vega", "Rigel", "Parley", "Wake"])
    expect(phone.locator("#waits li").first).to_contain_text("hull 100 → 75")
    expect(phone.locator("#new li")).to_have_text([re.compile("Mess hall.*3 new", re.DOTALL)])
    phone.locator("#waits .row-title").first.click()
    phone.wait_for_url("**/threads/*/")
    button(phone, "Fire all").click()
    send(phone)
    go_to_next(phone, "Rigel")
    button(phone, "Fire all").click()
    orders = ("fire photon at Raptor x2", "fire beam 4 at Raptor x3")
    drafted(phone, *orders)
    show(phone, "write")
    story_box(phone).fill("Begun on the train")
    kept(phone, "Begun on the train")

    laptop = visit(cast.ada, "/drafts/")
    laptop.get_by_role("link", name="Rigel").click()
    expect(story_box(laptop)).to_have_value("Begun on the train")
    drafted(laptop, *orders)
    story_box(laptop).fill("Begun on the train, and finished at home.")
    send(laptop)
    for title in ("Parley", "Wake"):
        go_to_next(laptop, title)
        laptop.locator("#text").fill("“We will see.”")
        send(laptop)
    laptop.goto("/")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Nothing waits for you")
    press(laptop, "Mark all as read")
    expect(laptop.get_by_text("You are up to date")).to_be_visible()

    # The phone's copy has gone, and its bell rings with no reload.
    nudge(cast.ada, talk)
    phone.evaluate(RETURN_TO_TAB)
    expect(story_box(phone)).to_have_value("")
    expect(phone).to_have_title(re.compile(r"^\(\d+\) Rigel"))


def test_words_written_on_two_devices_at_once_are_both_kept(cast, visit):
    talk = cast.discussion()
    phone = visit(cast.ada, talk, **PHONE)
    phone.locator("#text").fill("The start.")
    kept(phone, "The start.")
    phone.context.set_offline(True)
    phone.locator("#text").fill("The start. In a tunnel.")
    laptop = visit(cast.ada, talk)
    expect(laptop.locator("#text")).to_have_value("The start.")
    laptop.locator("#text").fill("The start. At a desk.")
    kept(laptop, "At a desk.")

    phone.context.set_offline(False)
    expect(phone.locator(".draft-note")).to_contain_text(re.compile("another device.*At a desk"))
    expect(phone.locator("#text")).to_have_value("The start. In a tunnel.")
    laptop.evaluate(RETURN_TO_TAB)
    expect(laptop.locator(".draft-note").last).to_contain_text("In a tunnel")
    expect(laptop.locator("#text")).to_have_value("The start. At a desk.")


def test_the_site_installs_and_its_worker_turns_an_empty_push_into_a_notification(cast, visit, live_server):
    nudge(cast.ada, cast.discussion())
    page = visit(cast.ada, "/notices/preferences/", permissions=["notifications"])
    expect(page.get_by_role("button", name="Turn on push")).to_be_visible()
    tools, registrations = page.context.new_cdp_session(page), []
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Space Wars")

    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready)")
    worker = started.value
    worker.evaluate("""() => {
      self.shown = new Promise((resolve) => {
        registration.showNotification = (title, { body }) => resolve([title, body]);
        setTimeout(resolve, 10_000);
      });
    }""")
    push = {"origin": live_server.url, "registrationId": registrations[-1]["registrationId"], "data": ""}
    tools.send("ServiceWorker.deliverPushMessage", push)
    assert worker.evaluate("self.shown") == ["Mess hall", "It is your turn."]
