// What the shipyard and the map editor share. A text box is what is saved and kept as a draft; painting writes it,
// and the server reads it.
import { saveDraft } from "./drafts.js";

export const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const UNDO_DEPTH = 200;
const PAUSE_MS = 90;
const RETRY_MS = 3000;

export const byId = (id) => document.getElementById(id);

// `now` is any state that has a `text`. `draw` shows it, and `surveyed` takes the server's answer about it.
export class Easel {
  past = [];
  future = [];
  gesture = null; // a drag, or a run of typing, is undone as one
  asking = { timer: 0, number: 0 };

  constructor(form, now, { draw, surveyed }) {
    Object.assign(this, { form, now, draw, surveyed, text: form.elements.text });
    byId("undo").addEventListener("click", () => this.travel(this.past, this.future));
    byId("redo").addEventListener("click", () => this.travel(this.future, this.past));
    form.addEventListener("focusout", (event) => event.target === this.gesture && (this.gesture = null));
    // Text fields keep the browser's own undo.
    document.addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("textarea, [type=text]")) return;
      event.preventDefault();
      byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
    });
  }

  start() {
    this.show();
    this.askSoon(0);
  }

  show() {
    this.draw(this.now);
    byId("brush").replaceChildren(this.form.querySelector("[name=brush]:checked ~ span").cloneNode(true));
    byId("undo").setAttribute("aria-disabled", !this.past.length);
    byId("redo").setAttribute("aria-disabled", !this.future.length);
  }

  change(state, partOf = null) {
    if (!partOf || partOf !== this.gesture) this.past.push(this.now);
    if (this.past.length > UNDO_DEPTH) this.past.shift();
    this.gesture = partOf;
    this.future.length = 0;
    this.become(state);
  }

  travel(from, to) {
    if (!from.length) return;
    this.gesture = null;
    to.push(this.now);
    this.become(from.pop());
  }

  become(state) {
    this.now = state;
    if (this.text.value !== state.text) this.text.value = state.text;
    saveDraft(this.form);
    this.show();
    this.askSoon(PAUSE_MS);
  }

  askSoon(delay) {
    clearTimeout(this.asking.timer);
    this.asking = { timer: setTimeout(() => this.ask(), delay), number: this.asking.number + 1 };
    byId("survey").setAttribute("aria-busy", true);
  }

  async ask() {
    const { number } = this.asking;
    const answer = await fetch(this.form.dataset.survey, { method: "POST", body: new URLSearchParams({ text: this.now.text }) })
      .then((response) => response.json())
      .catch(() => null);
    if (number !== this.asking.number) return; // it describes an older text
    if (!answer) {
      byId("trouble").textContent = "The survey cannot be reached, so it is out of date. Your work is kept in this browser.";
      this.askSoon(RETRY_MS);
      return;
    }
    byId("survey").setAttribute("aria-busy", false);
    byId("id_text_error")?.remove();
    byId("trouble").textContent = answer.refusal ?? "";
    this.text.setAttribute("aria-invalid", Boolean(answer.refusal));
    if (answer.refusal) {
      byId("vitals").textContent = `The text cannot be read. ${answer.refusal}`;
      return;
    }
    this.now = this.surveyed(answer, this.now);
    byId("vitals").innerHTML = answer.summary;
    byId("survey").innerHTML = answer.survey;
    this.show();
  }
}

// Cells that a pointer, the keyboard and a screen reader can walk. Each has its row and column in `data-at`.
export class Grid {
  cells = [];
  cursor = null;

  constructor() {
    // "scroll" does not bubble.
    byId("callout").parentElement.addEventListener("scroll", () => this.explainFault(this.inspected), true);
  }

  placeOf(target) {
    return target?.closest?.("[data-at]")?.dataset.at.split(",").map(Number);
  }

  cellAt([row, column]) {
    return this.cells[row]?.[column];
  }

  // The grid is one stop for Tab, at the cursor.
  moveTo(place, focus = true) {
    const [from, to] = [this.cursor && this.cellAt(this.cursor), this.cellAt(place)];
    if (!to) return;
    this.cursor = place;
    to.tabIndex = 0;
    if (focus) to.focus({ preventScroll: true });
    if (from !== to) from?.removeAttribute("tabindex");
  }

  // On a phone the survey is far below, so a fault's reason stands beside its cell: this one's, or else the nearest's.
  explainFault(place) {
    const [row, column] = place ?? this.cursor ?? [0, 0];
    const distance = (cell) => Math.hypot(this.placeOf(cell)[0] - row, this.placeOf(cell)[1] - column);
    const [cell] = this.cells.flat().filter((each) => each.dataset.fault).sort((a, b) => distance(a) - distance(b));
    const callout = byId("callout");
    callout.hidden = !cell;
    if (!cell) return;
    callout.textContent = cell.dataset.fault;
    const [box, card] = [cell.getBoundingClientRect(), callout.parentElement.getBoundingClientRect()];
    const middle = box.left + box.width / 2 - card.left;
    const left = Math.max(4, Math.min(middle - callout.offsetWidth / 2, card.width - callout.offsetWidth - 4));
    callout.style.left = `${left}px`;
    callout.style.top = `${box.bottom - card.top + 7}px`;
    callout.style.setProperty("--tip", `${Math.max(8, Math.min(middle - left, callout.offsetWidth - 8))}px`);
  }

  // Whether the key is one that moves the cursor.
  walk(key) {
    const [row, column] = this.cursor;
    const step = { ...STEPS, Home: [0, -column], End: [0, this.cells[0].length - 1 - column] }[key];
    if (!step) return false;
    this.moveTo([row + step[0], column + step[1]]);
    this.cellAt(this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }
}

// The cells from one to another, so that a quick drag leaves no gaps.
export function between([fromRow, fromColumn], [toRow, toColumn]) {
  const steps = Math.max(Math.abs(toRow - fromRow), Math.abs(toColumn - fromColumn), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(fromRow, toRow, step), along(fromColumn, toColumn, step)]);
}
