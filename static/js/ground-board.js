// Planning a turn on the map. Each tap writes an order that the server offered, and the server redraws the result.
import { markSquare, plot, reveal, squareUnder, stepFrom } from "./ground-map.js";
import { closeMenu, menuIsOpen, openMenu, ordersAt, piecesAt, summaryOf } from "./ground-menu.js";
import { addOrder, checkOrders, undoOrder } from "./orders.js";

const MOVE_ON = "+"; // asks for the next group, if this one has nothing left to do
const board = document.getElementById("board");
const checker = document.getElementById("check");
const composer = document.getElementById("composer");
let focus = "";
let cursor = "";
let checking = false; // the squares on show are about to be replaced
let waiting = null; // what was tapped meanwhile
let pressed = false; // a button under the map, which the next redrawing may remove
let scrolled = { left: 0, top: 0 };

const chosenSquare = () => document.querySelector(`[data-piece="${plot().dataset.chosen}"]`)?.dataset.at;

function point(square) {
  cursor = square;
  markSquare(square);
  if (square) document.getElementById("front-readout").textContent = summaryOf(square);
}

function choose(id) {
  focus = id;
  closeMenu();
  checkOrders();
}

function give(order) {
  focus = plot().dataset.chosen + MOVE_ON;
  closeMenu();
  addOrder(order);
}

// The one plain thing to do on a square is done at once. Anything else, and any strike, opens its menu.
function open(square) {
  point(square);
  waiting = checking ? () => open(square) : null;
  if (checking) return;
  const [orders, pieces] = [ordersAt(square), piecesAt(square)];
  if (orders.length === 1 && !pieces.length && !Number(plot().dataset.blast)) give(orders[0]);
  else if (!orders.length && pieces.length === 1 && pieces[0].choosable) choose(pieces[0].id);
  else if (orders.length || pieces.length) openMenu(square);
  else closeMenu();
}

board.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest(".front button")?.dataset ?? {};
  pressed = Boolean(target.closest("#front-orders"));
  if (target.closest("#front-map > svg") && squareUnder(event)) open(squareUnder(event));
  else if (button.choose) choose(button.choose);
  else if (button.order && !checking) give({ dataset: button });
  else if ("close" in button) closeMenu();
  else if ("undo" in button) undoOrder();
});
board.addEventListener("submit", (event) => {
  if (!event.target.matches(".front-split")) return;
  event.preventDefault();
  const split = { dataset: { order: event.target.dataset.order, amount: event.target.elements.size.valueAsNumber } };
  if (checking) waiting = () => give(split);
  else give(split);
});
board.addEventListener("pointermove", (event) => {
  if (!event.target.closest("#front-map > svg") || menuIsOpen()) return;
  if (squareUnder(event) !== cursor) point(squareUnder(event));
});
board.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && plot()) closeMenu();
  if (event.target.id !== "front-map") return;
  const from = cursor || chosenSquare() || "J10";
  const to = stepFrom(from, event.key);
  if (!to && !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  if (!to) return open(from);
  point(to);
  reveal(to);
});
board.addEventListener("change", ({ target, isTrusted }) => {
  if (target.id === "zoom" && target.checked && isTrusted) reveal(chosenSquare() || cursor || "J10");
});

// A new post redraws the whole board, and a zoomed map must not jump. "scroll" does not bubble.
board.addEventListener("scroll", ({ target }) => {
  if (target.id === "front-map") scrolled = { left: target.scrollLeft, top: target.scrollTop };
}, true);
document.getElementById("poll")?.addEventListener("htmx:afterSettle", () => plot()?.parentElement.scrollTo(scrolled));

if (checker) {
  composer.addEventListener("input", ({ target }) => target.name === "focus" && (focus = target.value));
  composer.addEventListener("click", ({ target }) => {
    if (target.closest("[data-order]")) focus = plot().dataset.chosen + MOVE_ON;
  }, true);
  composer.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => xhr.status === 422 && checkOrders());
  checker.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.focus = focus));
  checker.addEventListener("htmx:beforeSend", () => (checking = true));
  checker.addEventListener("htmx:afterRequest", () => (checking = false));
  document.getElementById("controls").addEventListener("htmx:afterSettle", () => {
    if (!plot()) return;
    const moved = focus.replace(MOVE_ON, "") !== plot().dataset.chosen;
    const chip = document.querySelector(".front-actors [aria-pressed=true]");
    [focus, checking] = [plot().dataset.chosen, false];
    chip?.parentElement.scrollTo({ left: chip.offsetLeft - 60 });
    if (pressed && document.activeElement === document.body) (document.getElementById("front-post") ?? plot().parentElement).focus({ preventScroll: true });
    pressed = false;
    if (moved && chosenSquare()) reveal(chosenSquare());
    point(cursor);
    // A tap was meant for the group that was then chosen, and must not move the next one.
    if (!moved) waiting?.();
    waiting = null;
  });
}
