// Each gesture goes to the server in its turn, and only its answer changes the draft. So the board and the draft
// cannot disagree, and no rule is known here.
import { saveDraft } from "./drafts.js";
import { turnState } from "./marks.js";
import { forgetMessage, tell } from "./messages.js";
import { csrfToken } from "./requests.js";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 3000;
const battle = document.getElementById("battle");
const form = battle.querySelector("form.composer");
const box = form?.elements.orders;
const unitField = form?.querySelector("input[name=unit]");
const earlier = []; // the selections that Undo goes back to
let selection = turnState().selection;
let queue = Promise.resolve(true);
let waiting = 0;
let retry;
let lifted = Promise.resolve();

export const isBusy = () => waiting > 0;
export const hasOrders = () => Boolean(box?.value.trim());
export const unit = () => selection.unit;

// Resolves to whether all that was asked for has been done.
export const settled = () => queue;

function inTurn(step) {
  waiting += 1;
  battle.ariaBusy = "true";
  queue = queue.then(step).catch(() => false).finally(() => {
    waiting -= 1;
    battle.ariaBusy = String(isBusy());
    showWhetherChecked();
  });
  return queue;
}

export function showWhetherChecked() {
  battle.classList.toggle("unchecked", Boolean(box) && box.value.trim() !== turnState().selection.orders.trim());
  document.getElementById("undo")?.setAttribute("aria-disabled", !earlier.length);
}

async function ask(fields) {
  const body = new URLSearchParams(fields);
  const token = csrfToken() ?? form.elements.csrfmiddlewaretoken.value;
  const headers = { "HX-Request": "true", "X-CSRFToken": token };
  const options = { method: "POST", body, headers, signal: AbortSignal.timeout(TIMEOUT_MS) };
  try {
    const response = await fetch(battle.dataset.check, options);
    return { status: response.status, html: await response.text() };
  } catch {
    return { status: 0 };
  }
}

function fieldsOf({ orders, unit, focus, armed, left_out: leftOut, suggested, standing }) {
  const fields = [...Object.entries({ orders, unit, focus, armed }), ...suggested.map((seal) => ["suggested", seal])];
  return [...fields, ...leftOut.map((member) => ["left_out", member]), ...(standing ? [["standing", "1"]] : [])];
}

function whyNot(status) {
  if ([401, 403, 404].includes(status)) return "You are no longer signed in: sign in again in another tab.";
  return status ? `The site is busy (error ${status}).` : "The site cannot be reached.";
}

// `asked` is the selection to start from. With no gesture, it is only checked.
async function exchange(asked, gesture, { keepsMenu = false } = {}) {
  const typed = box.value;
  const { status, html } = await ask([...fieldsOf(asked), ...Object.entries(gesture ?? {})]);
  if (status !== 200) {
    const isChange = gesture || asked.orders !== typed;
    if (isChange) tell(`Nothing has changed. ${whyNot(status)} Your draft is kept.`, { briefly: true });
    else if (status !== 204) retry = setTimeout(check, RETRY_MS, { keepsMenu });
    return false;
  }
  await lifted;
  if (box.value !== typed || box.readOnly) return false; // typed over, or being posted
  const page = new DOMParser().parseFromString(html, "text/html");
  const state = JSON.parse(page.querySelector("#turn-state > i").dataset.state);
  selection = state.selection;
  if (unitField) {
    unitField.value = state.hasUnits && selection.orders ? selection.unit : "";
    form.elements.answered.value = state.answered;
  }
  if (box.value !== selection.orders) box.value = selection.orders;
  saveDraft(form);
  battle.dispatchEvent(new CustomEvent("answered", { detail: { page, gesture, keepsMenu } }));
  const said = page.getElementById("said");
  if (gesture) forgetMessage();
  if (said) tell(said.textContent, { wrong: "refused" in said.dataset, briefly: true });
  return !said || !("refused" in said.dataset);
}

const current = () => ({ ...selection, orders: box.value, unit: unitField?.value || selection.unit });

export function send(gesture) {
  if (!box || box.readOnly) return queue;
  return inTurn(async () => {
    const before = current();
    const isDone = await exchange(before, gesture);
    if (isDone && box.value !== before.orders) earlier.push({ ...before, armed: "", left_out: [] });
    return isDone;
  });
}

export function check(options) {
  clearTimeout(retry);
  return box ? inTurn(() => exchange(current(), null, options).then(() => true)) : queue;
}

export function undo() {
  return inTurn(async () => {
    const isDone = earlier.length > 0 && (await exchange(earlier.at(-1), { gesture: "" }));
    if (isDone) earlier.pop();
    return isDone;
  });
}

// What is typed is undone as one gesture.
export function noteTyping() {
  const last = earlier.at(-1);
  if (!last?.isBeforeTyping) earlier.push({ ...selection, isBeforeTyping: true });
  showWhetherChecked();
}

export function startAfresh() {
  earlier.length = 0;
  selection = { ...selection, orders: "", unit: "", focus: "", armed: "", left_out: [], suggested: [] };
  unitField.value = "";
}

// A button that is replaced between a press and its release would lose the click.
battle.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("button")) return;
  lifted = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});
