"""Whether a page can be used by everyone: axe finds nothing at WCAG 2.2 AA, and nothing overflows."""

from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN = """async (runOnly) => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  const found = violations.map((one) => [one.id, one.nodes[0].html]);
  return document.documentElement.scrollWidth > innerWidth ? [...found, "too wide"] : found;
}"""
SCRIPT = Axe().axe_script


def faults(page, rules=WCAG_22_AA):
    if not page.evaluate("'axe' in window"):
        page.evaluate(SCRIPT)
    return page.evaluate(RUN, rules)
