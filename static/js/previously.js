// Plays earlier moves over the board, one picture after another, and then says what came of them.
import { PLAY_MS, animate, prefersStillness } from "./animation.js";
import { tell } from "./messages.js";
import { picture, toPicture } from "./places.js";

const IN_ALL_MS = 6000;
const HOLD_MS = 500;
const MARGIN = 24; // pixels
const CAPTION = 90;
const recap = document.getElementById("recap");
const address = document.getElementById("battle").dataset.previously;
let timer;

async function load(query) {
  const response = await fetch(`${address}?${new URLSearchParams(query)}`).catch(() => null);
  if (response?.status !== 200) return null;
  const holder = document.createElement("template");
  holder.innerHTML = await response.text();
  return holder.content;
}

export function stopPlaying() {
  clearTimeout(timer);
  recap.querySelector(".frame")?.remove();
}

export function closeRecap() {
  clearTimeout(timer);
  recap.replaceChildren();
}

// A map is larger than the screen, and the move may be anywhere on it.
function bringIntoView(svg) {
  const drawn = [...svg.querySelectorAll(".trace, .blast, .damage, [data-from]")];
  const boxes = drawn.map((element) => element.getBoundingClientRect());
  if (!boxes.length) return;
  const edge = (side, pick) => pick(...boxes.map((box) => box[side]));
  const start = toPicture(edge("left", Math.min) - MARGIN, edge("top", Math.min) - MARGIN, svg);
  const end = toPicture(edge("right", Math.max) + MARGIN, edge("bottom", Math.max) + CAPTION, svg);
  const { x, y, width, height } = svg.viewBox.baseVal;
  if (start.x >= x && start.y >= y && end.x <= x + width && end.y <= y + height) return;
  const [across, down] = [Math.max(width, end.x - start.x), Math.max(height, end.y - start.y)];
  svg.setAttribute("viewBox", `${(start.x + end.x - across) / 2} ${(start.y + end.y - down) / 2} ${across} ${down}`);
}

// Over the live board, which stays as it is beneath.
function play(frames, each = Math.min(PLAY_MS + HOLD_MS, IN_ALL_MS / frames.length)) {
  stopPlaying();
  const [first, ...rest] = frames;
  if (!first || !picture()) return;
  const frame = Object.assign(document.createElement("div"), { className: "frame" });
  const svg = document.importNode(first.content.querySelector("svg.plot"), true);
  const isSameShape = svg.dataset.square || svg.getAttribute("viewBox") === picture().dataset.whole;
  if (isSameShape) svg.setAttribute("viewBox", picture().getAttribute("viewBox"));
  frame.append(svg, Object.assign(document.createElement("p"), { textContent: first.dataset.caption }));
  frame.addEventListener("click", stopPlaying);
  recap.append(frame);
  if (svg.dataset.square) bringIntoView(svg);
  animate(svg, Math.min(PLAY_MS, each * 0.8));
  timer = setTimeout(() => play(rest, each), each);
}

export async function showPreviously() {
  const content = await load({});
  if (!content) return tell("That could not be fetched. Check your connection, and try again.", { briefly: true });
  closeRecap();
  recap.append(content);
  recap.querySelector("button").focus({ preventScroll: true });
  if (!prefersStillness()) play([...recap.querySelectorAll("template")]);
}

// Several moves have come at once, and the live board draws only the last.
export async function playPosts(keys, isWanted) {
  const content = await load(keys.map((key) => ["post", key]));
  if (content && isWanted()) play([...content.querySelectorAll("template")]);
}

recap.addEventListener("click", ({ target }) => {
  if (target.closest("[data-play]")) play([...recap.querySelectorAll("template")]);
  else if (target.closest("[data-dismiss], a")) closeRecap();
});
