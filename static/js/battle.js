// A battle's page: joins the board and its controls to the server's answers, and to the posts that arrive.
import { animate, prefersStillness } from "./animation.js";
import { keepView, lookAtTheAction, reveal } from "./camera.js";
import * as gestures from "./gestures.js";
import { placeHint } from "./hints.js";
import { markBoard, turnState } from "./marks.js";
import { closeMenu, menuIsOpen, showMenu } from "./menu.js";
import { forgetMessage } from "./messages.js";
import { keepPlace, replaceParts } from "./parts.js";
import { centreOf, picture } from "./places.js";
import { forgetPointing, watchPointing } from "./pointing.js";
import { closeRecap, playPosts, showPreviously, stopPlaying } from "./previously.js";
import { countNews, showTab } from "./tabs.js";

const TYPING_MS = 250;
const DOUBLE_TAP_MS = 350;
const battle = document.getElementById("battle");
const form = battle.querySelector("form.composer");
const commands = () => Boolean(form && battle.querySelector("[data-commands]"));
let helm = picture()?.dataset.helm;
let spokenFor = turnState().selection.unit;
let lastTap = null;
let isNewTurn = false;
let typing;
let removedAt = -Infinity;

function redrawn() {
  if (isNewTurn) lookAtTheAction();
  else keepView();
  const next = picture()?.dataset.helm;
  if (next && (next !== helm || isNewTurn)) reveal(centreOf(next));
  [helm, isNewTurn] = [next, false];
  followSeat();
  markBoard();
  placeHint();
  gestures.showWhetherChecked();
}

// Each seat remembers who speaks for it.
function followSeat() {
  const { selection: { unit }, speaker } = turnState();
  if (!form || !unit || unit === spokenFor) return;
  spokenFor = unit;
  const choices = [...form.querySelectorAll("[name=speaker]")];
  if (!choices.some(({ value }) => value === String(speaker))) return;
  for (const choice of choices) choice.checked = choice.defaultChecked = choice.value === String(speaker);
}

function act(gesture) {
  closeRecap();
  gestures.send(gesture);
}

battle.addEventListener("answered", ({ detail: { page, gesture, keepsMenu } }) => {
  const parts = [...page.querySelectorAll("[hx-swap-oob]")];
  const [cards, wasFocused] = [battle.querySelectorAll(".order").length, document.activeElement];
  const keeps = keepsMenu && menuIsOpen();
  replaceParts(battle, parts.filter((part) => part.id !== "menu" || !keeps));
  // A choice that was refused leaves the same markup, and so is not replaced.
  for (const option of battle.querySelectorAll("#unit-choice option")) option.selected = option.defaultSelected;
  if (!keeps) showMenu(gesture?.gesture === "tap" ? lastTap : null, { gesture, wasFocused });
  if (battle.querySelectorAll(".order").length > cards) scrollStrip(".order:last-child");
  if (gesture && gesture.gesture !== "toggle") scrollStrip(".chip[aria-pressed=true]");
  if (gesture && (gesture.gesture !== "tap" || menuIsOpen() || battle.querySelectorAll(".order").length !== cards)) {
    forgetPointing();
  }
  redrawn();
});

function scrollStrip(selector) {
  battle.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

watchPointing((places, tap) => {
  if (!commands()) return;
  const key = places.join("\n");
  if (gestures.isBusy() && key === lastTap?.key) return; // a double tap, which must not order the next group too
  lastTap = { ...tap, key };
  ripple(tap);
  act({ gesture: "tap", key });
});

function ripple({ x, y }) {
  const ring = battle.appendChild(Object.assign(document.createElement("i"), { className: "ripple" }));
  Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
  setTimeout(() => ring.remove(), 400);
}

// When a card goes, the next one's cross slides under the finger.
function isSecondTap({ timeStamp, detail }) {
  const isSecond = detail > 0 && timeStamp - removedAt < DOUBLE_TAP_MS;
  removedAt = timeStamp;
  return isSecond;
}

battle.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("[data-gesture]");
  if (button) {
    const amount = button.closest(".amount")?.querySelector("[type=number]");
    if (amount && !amount.reportValidity()) return;
    if (button.id === "button-more" && battle.querySelector("#menu .full")) return closeMenu();
    if (button.dataset.gesture === "remove" && isSecondTap(event)) return;
    const { gesture, key = "", value = amount?.valueAsNumber ?? "" } = button.dataset;
    act({ gesture, key, value });
  } else if (target.closest("#undo")) {
    gestures.undo();
  } else if (target.closest("#previously")) {
    event.preventDefault();
    showTab("board");
    showPreviously();
  } else if (target.closest("[data-look-at]") && commands()) {
    event.preventDefault();
    act({ gesture: "choose", key: target.closest("[data-look-at]").dataset.lookAt });
  } else if (target.closest("#answer .message") && !target.closest("a")) {
    forgetMessage();
  }
});
battle.addEventListener("change", ({ target }) => {
  if (target.id === "unit-choice") act({ gesture: "unit", key: target.value });
  if (target.name === "tab" && !battle.querySelector("#answer dialog")) forgetMessage();
  placeHint();
});
battle.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (turnState().selection.armed) act({ gesture: "cancel" });
  closeMenu();
  closeRecap();
});
document.getElementById("plot").addEventListener("viewed", placeHint);

// While there are no orders to give, the board comes with the posts.
let restorePlace;
document.addEventListener("polling", () => (restorePlace = keepPlace(battle)));
document.addEventListener("polled", async ({ detail: { arrived, others } }) => {
  restorePlace();
  countNews(others.length);
  if (commands()) await gestures.check({ keepsMenu: true });
  else redrawn();
  const moves = arrived.filter((post) => post.matches(".drawn")).map((post) => post.id.replace("post-", ""));
  const isIdle = () => !(gestures.hasOrders() || gestures.isBusy() || menuIsOpen() || prefersStillness());
  if (moves.length > 1 && isIdle()) playPosts(moves, isIdle);
  else if (moves.length) animate(picture());
});

if (form) {
  const box = form.elements.orders;
  form.elements.text?.addEventListener("input", forgetMessage); // it would cover the editor
  box.addEventListener("input", () => {
    stopPlaying();
    gestures.noteTyping();
    clearTimeout(typing);
    typing = setTimeout(gestures.check, TYPING_MS);
  });
  // A post carries out what the cards show, so it waits for the gestures before it.
  form.addEventListener("submit", async (event) => {
    if (!gestures.isBusy()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const submitter = event.submitter?.isConnected ? event.submitter : null;
    if (await gestures.settled()) setTimeout(() => (submitter ? submitter.click() : form.requestSubmit()));
  }, true);
  form.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.unit = gestures.unit()));
  form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (xhr.status === 422 && commands()) setTimeout(gestures.check);
  });
  form.addEventListener("cleared", () => {
    gestures.startAfresh();
    document.getElementById("show-orders").checked = false;
    isNewTurn = true;
    if (commands()) gestures.check();
  });
  // A draft that was restored as the page loaded has not been checked.
  if (box.value !== turnState().selection.orders) gestures.check();
}
redrawn();
if (helm) reveal(centreOf(helm));
