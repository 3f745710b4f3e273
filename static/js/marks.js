// Draws on the board what the server says of the draft: its orders, its target and what can be aimed at.
import { centreOf, draw, picture } from "./places.js";

const BADGE = 8;

export const turnState = () => JSON.parse(document.querySelector("#turn-state > i").dataset.state);

export function markBoard() {
  const [svg, state] = [picture(), turnState()];
  if (!svg) return;
  svg.classList.toggle("aiming", Boolean(state.selection.armed));
  svg.classList.toggle("drafting", state.arrows.length > 0);
  for (const spot of svg.querySelectorAll("[data-place]")) {
    const { place } = spot.dataset;
    spot.classList.toggle("targeted", place === state.target);
    spot.classList.toggle("commanded", place === state.commanded);
    spot.classList.toggle("ready", state.ready.includes(place));
    spot.classList.toggle("armed", state.armed.includes(place));
    spot.classList.toggle("aimable", place in state.odds);
    const odds = spot.querySelector(":scope > .odds, .token > .odds");
    if (odds) odds.textContent = state.odds[place] ?? "";
  }
  drawSealed(svg, state.sealed);
  drawOrders(svg, state.arrows);
}

// What the viewer's side has ordered already.
function drawSealed(svg, arrows) {
  svg.querySelector(".sealed-orders")?.remove();
  const placed = arrows.map((places) => places.map(centreOf)).filter(([from, to]) => from && to);
  if (!placed.length) return;
  const layer = draw(svg, "g", { class: "sealed-orders" });
  for (const [from, to] of placed) {
    draw(layer, "path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
    draw(layer, "circle", { cx: to.x, cy: to.y, r: 3.5 });
  }
}

// Each has the number of its card.
function drawOrders(svg, arrows) {
  svg.querySelector(".drafted")?.remove();
  const placed = arrows.map(([source, target, number]) => [source && centreOf(source), centreOf(target), number]);
  const layer = draw(svg, "g", { class: "drafted" });
  const taken = [];
  for (const [from, to] of placed) {
    if (from && to) draw(layer, "path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
  }
  for (const [from, to, number] of placed) {
    if (!to) continue;
    const isApart = from && Math.hypot(from.x - to.x, from.y - to.y) > 3 * BADGE;
    const along = (start, end) => start + (end - start) * Number(svg.dataset.badgesAt ?? 0.5);
    const spot = isApart ? { x: along(from.x, to.x), y: along(from.y, to.y) } : { x: to.x - 15, y: to.y - 15 };
    while (taken.some(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) < 2 * BADGE)) spot.x += BADGE;
    taken.push(spot);
    draw(layer, "circle", { cx: spot.x, cy: spot.y, r: BADGE });
    draw(layer, "text", spot).textContent = number;
  }
}
