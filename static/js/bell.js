// Keeps the bell, the tab's title and the app's badge up to date, in a tab that is out of sight too.
import { getJson } from "./requests.js";

const EVERY_MS = 30_000;
export const pageTitle = document.title;

function showCount(unread) {
  document.title = unread ? `(${unread}) ${pageTitle}` : pageTitle;
  navigator.setAppBadge?.(unread).catch(() => {});
}

export async function ring() {
  const bell = await getJson("/notices/bell/");
  if (!bell) return;
  const drawn = new DOMParser().parseFromString(bell.html, "text/html").querySelector(".bell");
  for (const old of document.querySelectorAll(".bell")) old.replaceChildren(...drawn.cloneNode(true).childNodes);
  showCount(bell.unread);
}

export function watchBell() {
  showCount(parseInt(document.querySelector(".bell .hot")?.textContent ?? "0", 10));
  setInterval(ring, EVERY_MS);
  document.addEventListener("visibilitychange", () => document.hidden || ring());
}
