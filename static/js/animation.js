// Plays the moves, shots and explosions that a picture already shows: each ends just as it was drawn.
import { draw, middleOf } from "./places.js";

export const PLAY_MS = 1100;
const MOST_SHOTS = 40;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function animate(svg, duration = PLAY_MS) {
  if (!svg || prefersStillness()) return;
  const during = (start, end) => ({ delay: start * duration, duration: (end - start) * duration, fill: "backwards" });
  const movers = [...svg.querySelectorAll("[data-from]")].map((mover) => [mover, middleOf(mover, svg)]);
  for (const [mover, to] of movers) {
    const [x, y] = mover.dataset.from.split(" ").map(Number);
    mover.animate({ translate: [`${x - to.x}px ${y - to.y}px`, "0 0"] }, { ...during(0, 0.4), easing: "ease-in-out" });
  }
  const traces = [...svg.querySelectorAll(".trace")];
  traces.forEach((trace, index) => {
    const start = 0.25 + (0.25 * index) / traces.length;
    trace.animate({ opacity: [0, 0, getComputedStyle(trace).opacity] }, during(start, start + 0.35));
    if (index >= MOST_SHOTS || trace.matches(".is-move")) return;
    const shot = draw(trace.parentElement, "circle", { class: "shot", r: 4 });
    shot.style.offsetPath = `path("${trace.getAttribute("d")}")`;
    const flight = { ...during(start, start + 0.3), fill: "none" };
    shot.animate({ offsetDistance: ["0%", "100%"], opacity: [1, 1] }, flight).onfinish = () => shot.remove();
  });
  for (const result of svg.querySelectorAll(".blast, .burst, .damage, .mended, .just-wreck")) {
    result.animate({ opacity: [0, 1, 0.3, 1, getComputedStyle(result).opacity] }, during(0.6, 1));
  }
}
