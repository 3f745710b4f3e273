// Steps through a replay without reloading. Every moment is a page of its own, which this fetches and copies from.
import { animate } from "./animation.js";

const replay = document.querySelector(".replay");
const scrub = document.getElementById("scrub");
const play = document.getElementById("step-play");
const trouble = document.getElementById("trouble");
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const LETTERS_A_SECOND = 25;
const LONGEST_SECONDS = 20;

let waiting = []; // each gives an address once its turn comes, so that quick presses all count
let busy = false;
let timer;

const isPlaying = () => play.hasAttribute("data-playing");
const step = (name) => () => document.getElementById(`step-${name}`).href;

async function go(where, { jump = false } = {}) {
  waiting = jump ? [where] : [...waiting.slice(-2), where];
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  try {
    while (waiting.length) {
      const address = waiting.shift()();
      if (address) await show(address);
    }
    trouble.hidden = true;
  } catch {
    waiting = [];
    trouble.hidden = false;
    setPlaying(false);
  }
  busy = false;
  setPlaying(isPlaying());
}

async function show(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const restore = keepBoardAsSet();
  for (const part of page.querySelectorAll("[data-moment]")) {
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  restore();
  animate(document.querySelector("#plot > svg"));
  // The buttons themselves stay, so that the focus does.
  for (const fresh of page.querySelectorAll(".transport a:not(#step-play)")) {
    const button = document.getElementById(fresh.id);
    for (const name of ["href", "role", "aria-disabled"]) {
      fresh.hasAttribute(name) ? button.setAttribute(name, fresh.getAttribute(name)) : button.removeAttribute(name);
    }
  }
  const { max, value } = page.getElementById("scrub").elements.n;
  if (!waiting.length) Object.assign(scrub.elements.n, { max, value });
  document.title = page.title;
  history.replaceState(null, "", document.getElementById("permalink").href);
}

// Zoom, scrolling and unfolded sheets outlast a step.
function keepBoardAsSet() {
  const board = document.getElementById("board");
  const set = [...board.querySelectorAll("details[id], input[id]")].map(({ id, open, checked }) => [id, { open, checked }]);
  const { scrollLeft = 0, scrollTop = 0 } = board.querySelector(".scroller") ?? {};
  return () => {
    for (const [id, state] of set) Object.assign(document.getElementById(id) ?? {}, state);
    board.querySelector(".scroller")?.scrollTo(scrollLeft, scrollTop);
  };
}

function setPlaying(wanted) {
  clearTimeout(timer);
  play.toggleAttribute("data-playing", wanted && (busy || Boolean(step("next")())));
  if (!isPlaying() || busy) return;
  const reading = (document.querySelector("#telling .prose")?.textContent.length ?? 0) / LETTERS_A_SECOND;
  timer = setTimeout(() => go(step("next")), 1000 * Math.min(LONGEST_SECONDS, replay.dataset.seconds / 2 + reading));
}

function togglePlay() {
  if (isPlaying()) return setPlaying(false);
  go(() => step("next")() || step("first")());
  setPlaying(true);
}

replay.addEventListener("click", (event) => {
  const link = event.target.closest(".transport a[href], a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link === play ? togglePlay() : go(() => link.href);
});

scrub.addEventListener("input", () => {
  const address = `${scrub.action}?${new URLSearchParams(new FormData(scrub))}`;
  go(() => address, { jump: true });
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // The slider, and a zoomed board, have their own use for these keys.
  if (event.key in KEYS && !event.target.closest("input[type=range], .scroller")) {
    go(step(KEYS[event.key]));
  } else if (event.key === " " && !event.target.closest("summary, button, input[type=checkbox]")) {
    togglePlay();
  } else {
    return;
  }
  event.preventDefault();
});
