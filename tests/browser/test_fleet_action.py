"""Twelve a side, on a phone."""

from playwright.sync_api import expect

from battles.referee import muster
from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import button, press, send, settled, spot, tap
from tests.support.cast import battle, facts, post, viewer

EARTH = [f"Endeavour {letter}" for letter in "ABCDEFGHIJKL"]
KLINGON = [f"Bortas {letter}" for letter in "ABCDEFGHIJKL"]
LEAVE_DRAFTS = """(drafts) => drafts.forEach(([round, fields], id) => localStorage.setItem(
  `drafts:${document.body.dataset.user}:${id}`,
  JSON.stringify({ id: `${id}`, form: location.pathname, savedAt: 1, open: true, basis: "", fields, drawn: {}, round }),
))"""
OVERLAP = """(item) => {
  const [label, note] = item.querySelectorAll("b, small");
  label.textContent = "Aim 3 heavy phased polaron disruptor cannons at the shield generators";
  return label.getBoundingClientRect().bottom - note.getBoundingClientRect().top;
}"""


def test_an_admiral_sees_both_fleets_at_once_and_orders_them_in_one_post(cast, visit):
    thread = cast.muster(pacing="sealed", aimed_shots=True, accuracy="always")
    for user, side, names in ((cast.ada, "Earth", EARTH), (cast.kor, "Klingon", KLINGON)):
        for name in names:
            ship = {"name": name, "side": side, "class": "NX", "enter_raised": True}
            muster.enlist(viewer(cast.amy if name == EARTH[-1] else user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    place = {ship["name"]: ship["id"] for ship in battle(thread).setup["ship"]}
    post(cast.amy, thread, "fire spatial at Bortas K")
    post(cast.kor, thread, "\n".join(f"{name}: fire beam 3 at {EARTH[n % 5]} x3" for n, name in enumerate(KLINGON)))

    page = visit(cast.ada, thread, **PHONE | {"viewport": {"width": 390, "height": 844}})
    expect(page.locator(".sealed-orders path")).to_have_count(1)
    assert all(spot(page, key)["isClear"] for key in place.values())
    tap(page, place["Bortas C"], "Fire everything")
    press(page, "Next")
    tap(page, place["Bortas C"], "Aim 3 beams")
    assert page.locator("#menu .item", has_text="emitters").evaluate(OVERLAP) < 1
    page.locator("#menu .item", has_text="engines").click()
    tap(page, place["Endeavour E"])
    tap(page, place["Bortas H"], "Fire everything")
    button(page, "More").click()
    page.locator("#menu .item", has_text="All fire on the target").click()
    settled(page)
    expect(page.locator(".drafted path")).to_have_count(21)
    send(page, "Post it anyway")

    expect(page.locator(".token.is-destroyed")).to_have_count(1)
    assert (facts(thread)["round"], facts(thread)["Bortas H.status"]) == (2, "destroyed")
    assert faults(page) == []

    hold, question = {"orders": ["hold"]}, {"orders": ["ask gm is it a trap?"]}
    drafts = [("round 1", hold), ("round 1", hold | {"text": ["Steady."]}), ("round 1", question), ("round 2", hold)]
    page.evaluate(LEAVE_DRAFTS, drafts)
    page.reload()
    expect(page.locator(".other-drafts:not([open]) summary")).to_have_text("3 other unsent drafts")
