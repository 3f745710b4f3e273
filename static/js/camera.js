// Pinching, dragging and the wheel move a view over the board's picture. It outlasts each redrawing.
import { picture, toPicture } from "./places.js";

const DRAG_PIXELS = 8;
const CLOSEST = 3; // times the picture's own largest scale
const MARGIN = 6;
const FOR_A_MOUSE = 0.72; // of the scale that a finger needs
const frame = document.getElementById("plot");
const pointers = new Map();
let view = null; // the middle, in the picture's units, and pixels to a unit
let isMoved = false; // by the reader, whose choice then stands
let dragged = false;

const boxOf = (text) => {
  const [x, y, width, height] = text.split(" ").map(Number);
  return { x, y, width, height };
};
const whole = () => boxOf((picture().dataset.whole ??= picture().getAttribute("viewBox")));
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const scales = () => (picture().dataset.scales ?? "0 2").split(" ").map(Number);

// What is not under the chips or a note.
function room() {
  const { top, width, height } = frame.getBoundingClientRect();
  const covers = [...document.querySelectorAll("#chips > *, #plot > .board-note")];
  const covered = Math.max(0, ...covers.map((cover) => cover.getBoundingClientRect().bottom - top));
  return { width, height, covered };
}

function fit(box) {
  const { width, height, covered } = room();
  return Math.min((width - 2 * MARGIN) / box.width, (height - covered - 2 * MARGIN) / box.height);
}

function lookAt(box, scale) {
  view = { x: box.x + box.width / 2, y: box.y + box.height / 2 - room().covered / 2 / scale, scale };
  keepInBounds();
}

// The picture's edges can be pulled clear of what floats over them.
function keepInBounds() {
  const [box, { width, height, covered }] = [whole(), room()];
  const within = (middle, start, end, span) =>
    end - start < span ? (start + end) / 2 : clamp(middle, start + span / 2, end - span / 2);
  const slack = isMoved ? 60 / view.scale : 0;
  view.x = within(view.x, box.x, box.x + box.width, width / view.scale);
  view.y = within(view.y, box.y - covered / view.scale, box.y + box.height + slack, height / view.scale);
}

function show() {
  const { width, height } = room();
  const [across, down] = [width / view.scale, height / view.scale];
  picture().setAttribute("viewBox", `${view.x - across / 2} ${view.y - down / 2} ${across} ${down}`);
  frame.dispatchEvent(new Event("viewed"));
}

export function lookAtTheAction() {
  if (!picture()) return;
  const action = picture().dataset.action ? boxOf(picture().dataset.action) : whole();
  const [least, most] = scales();
  const share = matchMedia("(any-pointer: coarse)").matches ? 1 : FOR_A_MOUSE;
  const wanted = clamp(fit(action), least * share, most * share);
  isMoved = false;
  lookAt(action, Math.max(wanted, Math.min(fit(whole()), most)));
  show();
}

// After the picture has been replaced. A map keeps its squares where they were.
export function keepView() {
  if (!picture()) return;
  whole();
  if (view && (isMoved || picture().dataset.square)) show();
  else lookAtTheAction();
}

// Only if it is out of sight, since nothing should move under a thumb.
export function reveal(point) {
  const { width, height, covered } = room();
  const [across, down] = [(point.x - view.x) * view.scale, (point.y - view.y) * view.scale];
  const edge = 12;
  if (Math.abs(across) < width / 2 - edge && down < height / 2 - edge && down > covered - height / 2 + edge) return;
  Object.assign(view, { x: point.x, y: point.y - covered / 2 / view.scale });
  keepInBounds();
  show();
}

function zoom(by, x, y) {
  const [point, before] = [toPicture(x, y), view.scale];
  view.scale = clamp(before * by, Math.min(before, fit(whole())), CLOSEST * scales()[1]);
  view.x = point.x - ((point.x - view.x) * before) / view.scale;
  view.y = point.y - ((point.y - view.y) * before) / view.scale;
  pan(0, 0);
}

function pan(across, down) {
  isMoved = true;
  view.x -= across / view.scale;
  view.y -= down / view.scale;
  keepInBounds();
  show();
}

function toggleZoom() {
  const all = fit(whole());
  if (view.scale > all * 1.05) {
    lookAt(whole(), all);
  } else {
    lookAtTheAction();
    if (view.scale < all * 1.05) view.scale = all * 1.8;
  }
  pan(0, 0);
}

function spread() {
  const [first, second = first] = pointers.values();
  const apart = Math.hypot(first.x - second.x, first.y - second.y);
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, apart };
}

export const wasDragged = () => dragged;

frame.addEventListener("pointerdown", ({ pointerId, clientX: x, clientY: y, button }) => {
  if (!picture() || button) return;
  dragged = pointers.size > 0;
  pointers.set(pointerId, { x, y });
});
addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const last = pointers.get(pointerId);
  if (!last || (!dragged && Math.hypot(x - last.x, y - last.y) < DRAG_PIXELS)) return;
  dragged = true;
  const before = spread();
  pointers.set(pointerId, { x, y });
  const after = spread();
  pan(after.x - before.x, after.y - before.y);
  if (before.apart) zoom(after.apart / before.apart, after.x, after.y);
});
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
frame.addEventListener("wheel", (event) => {
  if (!picture()) return;
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event.clientX, event.clientY);
});
document.getElementById("zoom-toggle").addEventListener("click", toggleZoom);
new ResizeObserver(() => (isMoved ? keepView() : lookAtTheAction())).observe(frame);
