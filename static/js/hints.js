// Stands a first battle's hint beside what it names. It takes no taps, so it is never in the way.
import { centreOf, picture, toScreen } from "./places.js";

const EDGE = 8;
const OFF = 10;

function boxOf({ places, for: beside }) {
  if (beside) return document.querySelector(`[data-beside="${CSS.escape(beside)}"]`)?.getBoundingClientRect();
  if (!picture()) return null;
  const { left, right, top, bottom } = document.getElementById("plot").getBoundingClientRect();
  const distance = ({ x, y }) => Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2);
  const points = JSON.parse(places).map(centreOf).filter(Boolean).map(toScreen);
  const inSight = points.filter(({ x, y }) => x > left && x < right && y > top && y < bottom);
  const [point] = inSight.sort((one, other) => distance(one) - distance(other));
  return point && new DOMRect(point.x - 12, point.y - 12, 24, 24);
}

export function placeHint() {
  const hint = document.querySelector(".hint");
  if (!hint) return;
  const box = boxOf(hint.dataset);
  hint.classList.toggle("placed", Boolean(box));
  if (!box) return;
  const middle = box.left + box.width / 2;
  const left = Math.max(EDGE, Math.min(middle - hint.offsetWidth / 2, innerWidth - hint.offsetWidth - EDGE));
  // Under a button it hides neither the board nor a card.
  const hidesCards = hint.dataset.for !== "post" && document.querySelector(".order");
  const hasRoom = box.bottom + OFF + hint.offsetHeight < innerHeight;
  const isBelow = hint.dataset.for ? hasRoom && !hidesCards : box.top < innerHeight / 4;
  hint.classList.toggle("below", isBelow);
  hint.style.left = `${left}px`;
  hint.style.top = `${isBelow ? box.bottom + OFF : box.top - hint.offsetHeight - OFF}px`;
  hint.style.setProperty("--tip", `${middle - left}px`);
}
