// An open thread: new posts arrive by polling.
import { quoteInto, tell, watchComposer } from "./composer.js";
import { checkOrders, watchOrders } from "./orders.js";

const POLL_MS = 3000;
const posts = document.getElementById("posts");
const poller = document.getElementById("poll");
const composer = document.getElementById("composer");
const board = document.getElementById("board");

const poll = () => document.hidden || htmx.trigger(poller, "poll");
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

// What the reader is working on stays still on the screen while posts arrive above it.
let anchor = null;
poller.addEventListener("htmx:beforeSwap", () => {
  const ids = (selector) => [...(board?.querySelectorAll(selector) ?? [])].map((element) => element.id);
  anchor = { top: composer?.getBoundingClientRect().top, open: ids("details[open][id]"), ticked: ids(".zoom :checked") };
});
poller.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== poller) return;
  for (const post of poller.querySelectorAll("article")) {
    const old = posts.querySelector(`#${post.id}`);
    if (old) {
      if (old.querySelector(".report[open]")) post.querySelector(".report")?.setAttribute("open", "");
      old.replaceWith(post);
      htmx.process(post);
    } else if ("atEnd" in posts.dataset && Number(post.dataset.page) >= Number(posts.dataset.page)) {
      posts.append(post);
      htmx.process(post);
    } else {
      post.remove();
    }
  }
  for (const id of anchor.open) document.getElementById(id)?.setAttribute("open", "");
  for (const id of anchor.ticked) document.getElementById(id)?.click();
  if (composer?.contains(document.activeElement) && anchor.top < innerHeight) {
    scrollBy({ top: composer.getBoundingClientRect().top - anchor.top, behavior: "instant" });
  }
  showPosted();
  if (document.querySelector("[data-seated], #controls *")) checkOrders(); // a spectator has no controls to redraw
});

let posted = null;
function showPosted() {
  const post = posted && document.getElementById(posted);
  if (!post) return;
  posted = null;
  (post.offsetParent ? post : board).scrollIntoView({ block: post.offsetParent ? "center" : "start" });
}

// On a phone each tab opens where its news is.
document.getElementById("tab-board")?.addEventListener("change", () => board.scrollIntoView());
document.getElementById("tab-thread")?.addEventListener("change", () => posts.lastElementChild?.scrollIntoView({ block: "center" }));

// Signing in from another tab changes the token, and this page's copy would then be refused.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

if (composer) {
  if (composer.elements.orders) watchOrders(composer);

  // `stay` keeps the composer in view, since it has something to say.
  watchComposer(composer, (url, { stay }) => {
    if (!stay && !("atEnd" in posts.dataset)) return location.assign(url);
    posted = stay ? null : url.split("#")[1];
    showPosted();
    checkOrders({ nextUnit: true });
    htmx.trigger(poller, "poll");
  });

  posts.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    const quote = await fetch(link.dataset.quote).then((response) => response.json()).catch(() => null);
    if (!quote) return tell("That post could not be fetched to quote. Try again.");
    quoteInto(composer, quote);
  });
}
