// An open thread: new posts arrive by polling.
import { ring } from "./bell.js";
import { quoteInto, watchComposer } from "./composer.js";
import { foldNotices, scrollToPost } from "./folding.js";
import { forgetMessage, tell } from "./messages.js";
import { csrfToken, getJson } from "./requests.js";

const POLL_MS = 3000;
const NEAR_END = 40; // pixels
const posts = document.getElementById("posts");
const poller = document.getElementById("poll");
const composer = document.getElementById("composer");
const pane = document.getElementById("story"); // a battle's posts scroll by themselves

const poll = (routine) => document.hidden || htmx.trigger(poller, "poll", { routine });
setInterval(() => poll(true), POLL_MS);
document.addEventListener("visibilitychange", () => poll(false));
// A busy site may put off a routine poll, but not one that the reader is waiting for.
poller.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.triggeringEvent.detail.routine) detail.parameters.routine = 1;
});
// At a random moment, or the same tabs would meet the same crowd each time.
let retry;
poller.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  clearTimeout(retry);
  const isPutOff = xhr.status === 204 && xhr.getResponseHeader("Retry-After");
  if (isPutOff) retry = setTimeout(poll, 500 + 500 * Math.random(), true);
});

foldNotices(posts);
openAtTheNews();

function openAtTheNews() {
  const linked = document.getElementById(location.hash.slice(1));
  const start = posts.contains(linked) ? linked : pane && document.getElementById("unread");
  if (start) scrollToPost(start, "start");
  else if (pane && "atEnd" in posts.dataset) pane.scrollTop = pane.scrollHeight;
}

// What the reader is working on stays still on the screen while posts arrive above it.
let before = null;
poller.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const wasAtEnd = pane && pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_END;
  before = { top: composer?.getBoundingClientRect().top, wasAtEnd };
  document.dispatchEvent(new Event("polling"));
});
poller.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== poller) return;
  const arrived = [...poller.querySelectorAll("article")].filter(place);
  foldNotices(posts);
  if (before.wasAtEnd) {
    pane.scrollTop = pane.scrollHeight;
  } else if (!pane && composer?.contains(document.activeElement) && before.top < innerHeight) {
    scrollBy({ top: composer.getBoundingClientRect().top - before.top, behavior: "instant" });
  }
  const others = arrived.filter((post) => post.id !== posted);
  showPosted();
  offerNewcomers();
  document.dispatchEvent(new CustomEvent("polled", { detail: { arrived, others } }));
});

// Whether the post is new.
function place(post) {
  const old = posts.querySelector(`#${post.id}`);
  const belongsHere = "atEnd" in posts.dataset && Number(post.dataset.page) >= Number(posts.dataset.page);
  if (old?.querySelector(".report[open]")) post.querySelector(".report")?.setAttribute("open", "");
  if (old) old.replaceWith(post);
  else if (belongsHere) posts.append(post);
  else post.remove();
  htmx.process(post);
  return !old;
}

// Whoever joins the cast can be named to post next.
function offerNewcomers() {
  const choice = document.getElementById("next-speaker");
  for (const { dataset: { character }, innerText } of choice ? document.querySelectorAll("#scene .faces li") : []) {
    if (!choice.querySelector(`[value="${character}"]`)) choice.add(new Option(innerText.trim(), character));
  }
}

let posted = null;
function showPosted() {
  const post = posted && document.getElementById(posted);
  if (!post) return;
  posted = null;
  scrollToPost(post, pane ? "start" : "center");
}

// Signing in from another tab changes the token, and this page's copy would then be refused.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = csrfToken();
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

async function offerNext() {
  const next = await getJson(`/next/?${new URLSearchParams({ after: composer.dataset.draft })}`);
  ring();
  if (!next?.url || document.getElementById("answer").firstChild) return;
  const link = { href: next.url, textContent: `Next: ${next.title}`, className: "button small primary" };
  tell(`Posted. ${next.left} more ${next.left === 1 ? "waits" : "wait"} for you.`, { wrong: false, link });
  composer.addEventListener("focusin", ({ target }) => target.closest("#answer") || forgetMessage(), { once: true });
}

if (composer) {
  // `stay` keeps the composer in view, since it has something to say.
  watchComposer(composer, (url, { stay }) => {
    if (!stay && !("atEnd" in posts.dataset)) return location.assign(url);
    if (!stay && !pane && composer.elements.speaker?.value === "new") {
      history.replaceState(null, "", url);
      return location.reload(); // to be offered the new character
    }
    posted = stay ? null : url.split("#")[1];
    showPosted();
    htmx.trigger(poller, "poll");
    if (!stay) offerNext();
  });

  posts.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    const quote = await getJson(link.dataset.quote);
    if (!quote) return tell("That post could not be fetched to quote. Try again.");
    document.dispatchEvent(new Event("quoted"));
    quoteInto(composer, quote);
  });
}
