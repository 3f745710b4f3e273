"""A turn on a phone: one screen, a few taps, and nothing moves under the thumb."""

import pytest
from playwright.sync_api import expect

from battles.referee import muster
from tests.support import fights
from tests.support.browser.access import faults
from tests.support.browser.steps import button, drafted, settled, show, spot, type_orders
from tests.support.cast import ENTERPRISE, RAPTOR, battle, facts, post, viewer

LARGE = {"viewport": {"width": 390, "height": 844}, "color_scheme": "dark", "has_touch": True, "is_mobile": True}
SMALL = LARGE | {"viewport": {"width": 360, "height": 740}, "color_scheme": "light"}
FIXED_CONTROLS = "#buttons button, #undo, .cost, #post, #zoom-toggle, .chip, #unit-choice, .tab-bar label"
BOXES = """(all) => all.map((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + (control.closest(".strip")?.scrollLeft ?? 0), y, width, height].map(Math.round);
})"""
TOO_SMALL = """() => [...document.querySelectorAll("#battle :is(button, select, summary, label, a)")]
  .filter((control) => !control.closest(".pane, .write, .banner, .typed, .rule, .trail, .dropdown nav"))
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""
ON_TOP = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  return control.contains(top) ? [x + width / 2, y + height / 2] : null;
}"""


class Thumb:
    """Taps only what is on the screen as it stands, counts its taps, and sees that no control has moved."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self.layout = self.controls()

    def controls(self):
        return self.page.locator(FIXED_CONTROLS).evaluate_all(BOXES)

    def tap_at(self, x, y):
        self.taps += 1
        self.page.touchscreen.tap(x, y)

    def press(self, control):
        at = control.evaluate(ON_TOP)
        assert at, f"{control} is off the screen, or covered"
        self.tap_at(*at)

    def order(self, control):
        self.press(button(self.page, control) if isinstance(control, str) else control)
        self.look()

    def point(self, place):
        at = spot(self.page, place)
        assert at["isClear"], f"{place} is off the screen, or covered"
        self.tap_at(at["x"], at["y"])
        self.look()
        assert spot(self.page, place) == at or self.page.locator(".popup").count()

    def look(self):
        settled(self.page)
        assert self.controls() == self.layout
        assert self.page.evaluate(TOO_SMALL) == []
        assert self.page.evaluate("[scrollY, document.documentElement.scrollHeight - innerHeight]") == [0, 0]


def power_turn(thumb):
    thumb.point(thumb.page.locator(".token.targeted").get_attribute("data-place"))
    thumb.order(thumb.page.locator(".item", has_text="Fire everything"))
    expect(thumb.page.locator(".drafted text")).to_have_text(["1", "2"])


def tile_turn(thumb):
    thumb.order("Lock on")
    thumb.order("Fire all")
    thumb.point(thumb.page.locator(".lane.aimable").nth(2).get_attribute("data-place"))
    thumb.order("Repair")


def initiative_turn(thumb):
    helm = thumb.page.locator("#plot > svg").get_attribute("data-helm")
    for column in (-1, 1):  # a change of mind
        thumb.point(f"{chr(ord(helm[0]) + column)}{helm[1:]}")
    thumb.order("Fire all")
    expect(thumb.page.locator(".order", has_text="Move to")).to_have_count(1)


def ground_turn(thumb):
    thumb.order("Advance")
    thumb.point("G8")
    expect(thumb.page.locator(".order")).to_have_count(4)
    thumb.order("Done")


def deck_turn(thumb):
    thumb.order("Fire all")
    if thumb.page.locator(".aim").count():
        thumb.order(thumb.page.locator(".aim").first)
    thumb.order("Advance")
    thumb.point("K8")
    thumb.order("Done")


GAMES = {
    "power": (power_turn, 2, 4),
    "tiles": (tile_turn, 2, 7),
    "initiative": (initiative_turn, 3, 5),
    "ground": (ground_turn, 2, 8),
    "deck": (deck_turn, 7, 8),
}


@pytest.mark.parametrize("screen", [LARGE, SMALL], ids=["390x844", "360x740"])
@pytest.mark.parametrize("rules", GAMES)
def test_a_sensible_turn_takes_a_few_taps_on_the_first_screen(cast, visit, rules, screen):
    take_turn, moves, most_taps = GAMES[rules]
    thread = fights.fight(fights.begin(cast, rules), moves)
    page = visit(cast.ada, thread, **screen)
    expect(page.locator("#banner")).to_contain_text("Your move")
    assert page.locator("#plot > svg").bounding_box()["height"] > screen["viewport"]["height"] / 2
    thumb = Thumb(page)
    take_turn(thumb)

    view = page.locator("#plot > svg").get_attribute("viewBox")
    with page.expect_response("**/check/"):
        post(cast.kor, thread, text="Do your worst.")
        page.evaluate("htmx.trigger('#poll', 'poll')")
    thumb.look()
    assert page.locator("#plot > svg").get_attribute("viewBox") == view
    assert faults(page) == []

    orders = page.locator("#orders").input_value()
    page.evaluate("document.querySelector('.dropdown').open = false")  # axe was shown everything
    thumb.press(page.locator("#post"))
    drafted(page)
    assert battle(thread).actions.filter(side=viewer(cast.ada, thread).seats[0].side).latest("number").orders == orders
    assert thumb.taps <= most_taps


def test_seven_taps_on_one_spot_do_no_harm_and_surrender_asks(cast, visit):
    thread = cast.duel()
    page = visit(cast.ada, thread, **SMALL)
    thumb, beam = Thumb(page), button(page, "Beam").evaluate(ON_TOP)
    for _ in range(7):
        thumb.tap_at(*beam)
    drafted(page, "fire beam 4 at Raptor x3")
    expect(page.get_by_role("alert")).to_contain_text("used up")

    thumb.order("More")
    assert faults(page) == []
    page.get_by_role("button", name="Surrender").click()
    drafted(page, "fire beam 4 at Raptor x3", "surrender")
    where = page.locator("#post").evaluate(ON_TOP)
    thumb.tap_at(*where)
    expect(page.get_by_role("dialog")).to_contain_text("cannot be undone")
    for _ in range(6):
        thumb.tap_at(*where)
    assert faults(page) == []
    page.get_by_role("button", name="Go back").tap()
    assert facts(thread)["winner"] == ""
    page.get_by_role("button", name="Undo").tap()
    drafted(page, "fire beam 4 at Raptor x3")


def test_offline_a_tap_is_refused_and_what_is_typed_is_shown_as_unchecked(cast, visit):
    page = visit(cast.ada, cast.duel(), **LARGE)
    button(page, "Torpedo").tap()
    drafted(page, "fire photon at Raptor")
    page.context.set_offline(True)
    for control in (button(page, "Beam"), page.get_by_role("button", name="Undo")):
        control.tap()
        expect(page.get_by_role("alert")).to_contain_text("Nothing has changed")
        drafted(page, "fire photon at Raptor")

    type_orders(page, "raise shields")
    expect(page.get_by_text("is not checked yet")).to_be_visible()
    expect(page.locator(".order")).to_be_hidden()
    expect(page.locator(".drafted")).to_be_hidden()
    page.context.set_offline(False)
    drafted(page, "raise shields")


def test_a_map_pinches_and_pans_with_no_order_given_and_stays_as_it_was_put(cast, visit):
    thread = fights.fight(fights.begin(cast, "ground"), 2)
    page = visit(cast.ada, thread, **LARGE)
    touch = page.context.new_cdp_session(page)

    def drag(*paths):
        for kind, step in (("touchStart", 0), ("touchMove", 1), ("touchMove", 2)):
            points = [{"x": path[step], "y": 400, "id": finger} for finger, path in enumerate(paths)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def square():
        return spot(page, "D8")["x"] - spot(page, "C8")["x"]

    at_first = square()
    assert at_first >= 35
    drag((150, 120, 100), (250, 280, 300))
    assert square() > 1.4 * at_first
    left = spot(page, "D8")["x"]
    drag((300, 250, 200))
    assert spot(page, "D8")["x"] == pytest.approx(left - 100, abs=2)

    with page.expect_response("**/check/"):
        post(cast.kor, thread, text="We see you.")
    drafted(page)
    assert spot(page, "D8")["x"] == pytest.approx(left - 100, abs=2)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_returning_player_sees_what_befell_them_and_can_play_it(cast, visit, motion):
    thread = cast.muster(accuracy="always")
    for user, ship in ((cast.ada, ENTERPRISE), (cast.amy, ENTERPRISE | {"name": "Columbia"}), (cast.kor, RAPTOR)):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    post(cast.ada, thread, "raise shields", "A long speech. " * 200)
    post(cast.kor, thread, "fire photon at Enterprise\nfire beam 4 at Enterprise")
    post(cast.amy, thread, "fire beam 4 at Raptor")
    page = visit(cast.ada, thread, reduced_motion=motion, **SMALL)
    expect(page.get_by_text("Enterprise: shields 40 → 7")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Previously").tap()
    if motion != "reduce":
        expect(page.locator(".frame")).to_contain_text("Raptor hits Enterprise")
        expect(page.locator(".frame")).to_contain_text("Columbia hits Raptor")
    expect(page.locator(".changes")).to_be_visible()
    expect(page.locator(".frame")).to_have_count(0)
    assert page.evaluate(TOO_SMALL) == []
    page.get_by_role("button", name="Close").tap()

    page.evaluate("""() => {
      const { animate } = Element.prototype;
      window.animated = 0;
      Element.prototype.animate = function (...how) { return (window.animated += 1), animate.apply(this, how); };
    }""")
    post(cast.kor, thread, "fire photon at Columbia")
    expect(page.locator(".token", has_text="Columbia")).to_contain_text("hull 75")
    settled(page)
    assert bool(page.evaluate("window.animated")) == (motion != "reduce")

    page.reload()
    show(page, "story")
    expect(page.locator(".post").last).to_be_in_viewport()
    expect(page.locator(".run summary")).to_contain_text("Raptor musters")


def test_the_list_of_ships_names_the_one_that_is_ordered_and_a_double_tap_removes_one_card(cast, visit):
    thread = cast.muster()
    for user, ship in ((cast.ada, ENTERPRISE), (cast.ada, ENTERPRISE | {"name": "Columbia"}), (cast.kor, RAPTOR)):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    page = visit(cast.ada, thread, **SMALL)
    for name in ("Beam", "Torpedo"):
        button(page, name).tap()
    drafted(page, "fire beam 4 at Raptor", "fire photon at Raptor")
    page.locator("#unit-choice").select_option(index=1)
    expect(page.locator("#cost")).to_contain_text("Columbia: 0 of 52 power")
    expect(page.locator("#unit-choice :checked")).to_contain_text("Columbia")

    second_tap = "(cross) => cross.dispatchEvent(Object.defineProperty(new UIEvent('click', TAP), 'timeStamp', AT))"
    page.evaluate("window.TAP = { bubbles: true, detail: 1 }; window.AT = { value: 1000 }")
    for _ in range(2):
        page.locator(".order button").last.evaluate(second_tap)
        expect(page.locator("#orders")).to_have_value("Enterprise:\nfire beam 4 at Raptor")
