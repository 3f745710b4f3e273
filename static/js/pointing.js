// Pointing at the board, by finger, mouse or arrow keys. It says what is there, and reports each tap.
import { reveal, wasDragged } from "./camera.js";
import { turnState } from "./marks.js";
import {
  centreOf, draw, elementAt, groundAt, picture, placesAt, position, squareSize, stepFrom, toScreen,
} from "./places.js";

const frame = document.getElementById("plot");
const readout = document.getElementById("readout");
let cursor = "";

const wordsOf = (element) => element?.textContent.replace(/\s+/g, " ").trim();

function describe(places) {
  const square = places.find(position);
  const { notes } = turnState();
  const pieces = square ? [...document.querySelectorAll(`#game-sheets [data-at="${square}"]`)].map(wordsOf) : [];
  const title = places.length ? wordsOf(elementAt(places[0])?.querySelector(":scope > title")) : "";
  const name = square && [square, groundAt(square)].filter(Boolean).join(", ");
  return { name: title || name || "", more: [...places.map((place) => notes[place]), ...pieces].filter(Boolean) };
}

// The cursor, and whatever the server drew for this square: a route, or the area of a strike.
function markSquare(square) {
  const [svg, size] = [picture(), squareSize()];
  svg.querySelector(".cursor")?.remove();
  for (const route of svg.querySelectorAll("[data-to]")) route.classList.toggle("shown", route.dataset.to === square);
  if (!square) return;
  const [[x, y], radius] = [position(square), Number(svg.dataset.blast ?? 0)];
  const side = (2 * radius + 1) * size;
  const corner = { x: (x - radius) * size, y: (y - radius) * size };
  draw(svg, "rect", { class: radius ? "cursor wide" : "cursor", ...corner, width: side, height: side });
}

function point(places) {
  const { name, more } = describe(places);
  readout.textContent = [name, ...more].filter(Boolean).join(" · ");
  if (squareSize()) markSquare(places.find(position));
  return name;
}

export function forgetPointing() {
  readout.textContent = "";
}

export function watchPointing(onTap) {
  function tap(x, y) {
    const places = placesAt(x, y);
    const { top, height } = frame.getBoundingClientRect();
    cursor = places.find(position) ?? cursor;
    onTap(places, { name: point(places), x, y, isLow: y > top + height / 2 });
  }

  frame.addEventListener("click", ({ clientX, clientY }) => picture() && !wasDragged() && tap(clientX, clientY));
  frame.addEventListener("pointermove", ({ pointerType, buttons, clientX, clientY }) => {
    if (picture() && pointerType === "mouse" && !buttons) point(placesAt(clientX, clientY));
  });
  frame.addEventListener("pointerleave", ({ pointerType }) => picture() && pointerType === "mouse" && point([]));
  frame.addEventListener("keydown", (event) => {
    if (event.target !== frame || !squareSize()) return;
    const from = cursor || picture().dataset.helm || "J10";
    const to = stepFrom(from, event.key);
    if (!to && !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    cursor = to || from;
    reveal(centreOf(cursor));
    const { x, y } = toScreen(centreOf(cursor));
    if (to) point(placesAt(x, y));
    else tap(x, y);
  });
}
