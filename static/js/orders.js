// The controls only write order lines. What is legal, and what it costs, always comes from the server.
import { pointAt, showAims, watchAiming } from "./aiming.js";
import { saveDraft } from "./drafts.js";

const TYPING_MS = 250;
const checker = document.getElementById("check");
const amounts = new Map(); // sliders that the player has moved, by id
let form, box, timer, forgetUnit;

export function checkOrders({ nextUnit = false } = {}) {
  forgetUnit ||= nextUnit;
  if (checker) htmx.trigger(checker, "check");
}

const lines = () => (box.value.trim() ? box.value.trimEnd().split("\n") : []);

function write(written) {
  if (box.readOnly) return;
  box.value = written.join("\n");
  saveDraft(form);
  checkOrders();
}

export const undoOrder = () => write(lines().slice(0, -1));

export function addOrder(button) {
  const { order: shape, amount } = button.dataset;
  const order = amount === undefined ? shape : shape.replace(/ \{n\}(?!.* \{n\})/, () => ` ${amount}`);
  const written = lines();
  const last = written.at(-1) ?? "";
  const count = last.startsWith(order) && last.slice(order.length).match(/^(?: x(\d+))?$/);
  if (count && "repeats" in button.dataset) written[written.length - 1] = `${order} x${Number(count[1] ?? 1) + 1}`;
  else written.push(order);
  write(written);
}

// It goes straight into an empty draft, but never over the player's own orders unasked.
function useSuggestion() {
  const suggestion = form.querySelector("[data-suggestion]");
  write(suggestion.querySelector("pre").textContent.split("\n"));
  suggestion.remove();
}

function slide(slider) {
  const offer = slider.closest(".offer");
  offer.querySelector("button").dataset.amount = offer.querySelector("[data-shown]").textContent = slider.value;
  // The note gives the figures for the suggested amount, and would be wrong for any other.
  offer.classList.toggle("adjusted", slider.value !== slider.defaultValue);
}

function showTarget() {
  const chosen = form.querySelector("[name=focus]:checked")?.value;
  for (const ship of document.querySelectorAll("[data-focus]")) ship.classList.toggle("targeted", ship.dataset.focus === chosen);
}

// A control that has been used up is gone once the controls are redrawn, and the keyboard's place would go with it.
function keepFocus(controls) {
  const offers = () => [...controls.querySelectorAll(".offer > :is(button, summary)")];
  let place = null;
  controls.addEventListener("htmx:beforeSwap", () => {
    const used = document.activeElement.closest(".offer, .forecast");
    place = used && Math.max(0, offers().findIndex((offer) => used.contains(offer)));
  });
  controls.addEventListener("htmx:afterSettle", () => {
    if (place === null || document.activeElement !== document.body) return;
    (offers()[place] ?? offers().at(-1) ?? form.querySelector(".send .primary")).focus({ preventScroll: true });
  });
}

export function watchOrders(composer) {
  [form, box] = [composer, composer.elements.orders];
  form.addEventListener("click", ({ target }) => {
    const [offer, remove] = [target.closest("[data-order]"), target.closest("[data-remove-line]")];
    if (offer) addOrder(offer);
    if (target.closest("[data-use-suggestion]")) useSuggestion();
    if (remove) write(lines().filter((_, index) => index + 1 !== Number(remove.dataset.removeLine)));
  });
  form.addEventListener("htmx:afterRequest", () =>
    queueMicrotask(() => !lines().length && form.querySelector("[data-suggestion]") && useSuggestion()),
  );
  form.addEventListener("input", ({ target }) => {
    if (target.type === "range") {
      amounts.set(target.id, target.value);
      slide(target);
    } else if (["orders", "unit", "focus"].includes(target.name)) {
      clearTimeout(timer);
      timer = setTimeout(checkOrders, target === box ? TYPING_MS : 0);
    }
  });
  document.getElementById("board").addEventListener("click", ({ target }) => {
    if (pointAt(target)) return;
    const id = target.closest("[data-focus]")?.dataset.focus;
    (document.getElementById(`focus-${id}`) ?? document.getElementById(`unit-${id}`))?.click();
  });

  checker.addEventListener("htmx:configRequest", ({ detail }) => {
    if (forgetUnit && !box.value) delete detail.parameters.unit;
  });
  document.getElementById("controls").addEventListener("htmx:afterSwap", () => {
    forgetUnit = false;
    form.querySelector(".orders").classList.toggle("written", Boolean(box.value));
    for (const slider of form.querySelectorAll("[type=range]")) {
      if (!amounts.has(slider.id)) continue;
      slider.value = amounts.get(slider.id);
      slide(slider);
    }
    showTarget();
    showAims();
  });
  keepFocus(document.getElementById("controls"));
  watchAiming(form);
  form.addEventListener("cleared", () => amounts.clear());
  showTarget();
  // A restored draft has not been checked. htmx is ready only once the document has loaded.
  addEventListener("load", () => box.value && checkOrders());
}
