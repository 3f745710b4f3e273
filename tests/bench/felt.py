"""What a player feels on a slow phone: Chromium with its processor slowed four times, and 150 ms of latency."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.table import bench_site, heading, inside, row
from tests.support import services

VISITS = 5
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1_250_000, "uploadThroughput": 625_000}
WATCH = """
window.felt = { shift: 0 };
new PerformanceObserver((list) => {
  for (const shift of list.getEntries()) if (!shift.hadRecentInput) felt.shift += shift.value;
}).observe({ type: "layout-shift", buffered: true });
const oncePainted = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
addEventListener("DOMContentLoaded", () => oncePainted((now) => (felt.usable = now)));
addEventListener("pointerup", ({ timeStamp }) => {
  const battle = document.getElementById("battle");
  new MutationObserver(() => {
    const step = battle.ariaBusy === "true" ? "acknowledged" : "answered";
    oncePainted((now) => (felt[step] ??= now - timeStamp));
  }).observe(battle, { attributeFilter: ["aria-busy"] });
}, { capture: true, once: true });
"""


def first_visit(browser, site, backstage, session, thread):
    """With nothing in the browser's cache, and no draft from the visit before."""
    backstage("forget_drafts")
    with browser.new_context(**PHONE) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page = context.new_page()
        page.add_init_script(WATCH)
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        page.goto(f"{site.url}/threads/{thread}/", wait_until="networkidle")
        box = page.locator("#buttons button", has_text="Fire all").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(2000)  # looking sooner would take the processor from the page
        return page.evaluate("felt")


def measure(folder):
    chromium = services.find_chromium()
    if not chromium:
        print("Skipped for want of Chromium: what a player feels.")
        return
    site = bench_site(folder)
    seeded = inside(site, "seed", "games")
    with site.serving(), site.backstage("tests.bench.inside") as backstage, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        visits = [
            [first_visit(browser, site, backstage, seeded["session"], thread) for _ in range(VISITS)]
            for thread in seeded["games"].values()
        ]
    heading("On a slow phone, in each game")
    for work, step, most in (
        ("The board is usable, on a first visit", "usable", 1500),
        ("A tap is acknowledged", "acknowledged", 100),
        ("Its odds are shown", "answered", 400),
    ):
        took = [median(visit[step] for visit in of_game) for of_game in visits]
        row(work, f"{min(took):,.0f} to {max(took):,.0f} ms", f"{most:,} ms", max(took) <= most)
    shift = max(visit["shift"] for of_game in visits for visit in of_game)
    row("Layout shift", f"at most {shift:.4f}", 0, shift == 0)
