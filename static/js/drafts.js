// Each form marked data-draft keeps what its writer changes, until the site accepts it or they discard it.
// data-draft-from says that the server has filled the form in: "sent" with what was just sent, "link" from its address.
// data-draft-offered is for a form in which a forgotten change would do harm: it comes back only when asked for.
import { pageTitle } from "./bell.js";
import { draftsOf, newId, putDraft, quietly, removeDraft } from "./draft-store.js";
import { syncDrafts } from "./draft-sync.js";
import { defaultsOf, labelOf, named, same, setHidden, setValues, valuesOf, writtenNames } from "./form-fields.js";

const SHOWN_CHARACTERS = 70;
const ORDER_FIELDS = ["orders", "unit", "speaker"];
const keepers = new WeakMap();

export const keeperOf = (form) => keepers.get(form);
export const saveDraft = (form) => keeperOf(form)?.save();

export function keepDrafts() {
  if (!document.body.dataset.user) return;
  const forms = [...document.querySelectorAll("form[data-draft]")];
  for (const form of forms) keepers.set(form, new Keeper(form));
  syncDrafts(forms.map((form) => form.dataset.draft), (gone) => forms.forEach((form) => keeperOf(form).catchUp(gone)));
}

class Keeper {
  constructor(form) {
    this.form = form;
    this.name = form.dataset.draft;
    this.from = form.dataset.draftFrom;
    this.basis = this.readBasis();
    this.notes = form.querySelector(".draft-notes") ?? element("div", "draft-notes");
    if (!this.notes.isConnected) form.before(this.notes);
    // The browser's own restoring knows nothing of what has changed since, and tells no script.
    form.autocomplete = "off";
    this.draft = this.blank();
    this.resume();
    form.addEventListener("input", () => this.save());
    addEventListener("pagehide", () => this.store(false));
    addEventListener("pageshow", ({ persisted }) => persisted && this.store(true));
  }

  // A form that edits something carries what it was drawn with: see battles/lib/edit_forms.py.
  readBasis() {
    const drawn = [...this.form.querySelectorAll("[name^=initial-]")].map((field) => field.value).join("\n");
    return drawn && [...drawn].reduce((hash, letter) => (Math.imul(hash, 31) + letter.codePointAt(0)) | 0, 7).toString(36);
  }

  blank() {
    const title = pageTitle.replace(/ · Space Wars$/, "");
    return { id: newId(), form: this.name, title, basis: this.basis, fields: {}, drawn: {} };
  }

  // Two forms on one page share its name, and neither may take up or drop the other's.
  get drafts() {
    const isHere = (name) => named(this.form, name).length > 0;
    return draftsOf(this.name).filter((draft) => Object.keys(draft.fields).some(isHere));
  }

  get isEmpty() {
    return !Object.keys(this.draft.fields).length;
  }

  // A tab takes up its own draft, or else one whose tab has gone. Any other is only offered.
  resume() {
    const drafts = this.drafts;
    const ownId = quietly(() => sessionStorage.getItem(this.name));
    // A duplicated tab has a copy of the first one's session, while that one is still writing.
    const wasHere = document.wasDiscarded || performance.getEntriesByType("navigation")[0]?.type === "reload";
    const own = drafts.find((draft) => draft.id === ownId && (!draft.open || wasHere));
    if (this.from === "sent") {
      // Until a clash is settled, the draft is still one of the older version, and meets the clash again.
      if (own) this.draft = this.form.querySelector(".other-version") ? own : { ...own, basis: this.basis, drawn: {} };
      this.save();
    } else {
      const isOnlyOffered = this.from === "link" || "draftOffered" in this.form.dataset;
      const orphan = drafts.find((draft) => !draft.open && !this.isOutdated(draft));
      const found = isOnlyOffered ? wasHere && own : (own ?? orphan);
      if (found && found.basis === this.basis) this.restore(found);
    }
    this.drawNotes();
  }

  // With what other devices have written. An empty form takes up their draft; beside one of its own, it is offered.
  catchUp(gone) {
    if (gone.includes(this.draft.id)) this.discard();
    const applies = (draft) => draft.basis === this.basis && !this.isOutdated(draft);
    const found = this.drafts.find((draft) => draft.isForeign && applies(draft));
    if (found && this.isEmpty && !this.from && !("draftOffered" in this.form.dataset)) this.restore(found);
    this.drawNotes();
  }

  save() {
    if (this.applying) return;
    const { form, draft } = this;
    for (const name of writtenNames(form)) {
      const values = valuesOf(form, name);
      const isEdit = named(form, `initial-${name}`).length > 0;
      // What the server filled in is the writer's too, and a quoted whisper must stay one.
      const isFilledIn = this.from && (isEdit ? name in draft.fields : true);
      if (isFilledIn || !same(values, defaultsOf(form, name))) {
        draft.fields[name] = values;
        if (isEdit) draft.drawn[name] ??= valuesOf(form, `initial-${name}`);
      } else {
        delete draft.fields[name];
        delete draft.drawn[name];
      }
    }
    const content = JSON.stringify([draft.id, draft.fields, draft.note]);
    if (content !== this.saved) {
      draft.savedAt = Math.max(Date.now(), (draft.savedAt ?? 0) + 1);
      // Orders that are written out of turn are for a round to come.
      draft.round = document.querySelector(".banner.my-move")?.dataset.round;
    }
    this.saved = content;
    this.store(true);
  }

  store(open) {
    if (this.isEmpty) return removeDraft(this.draft.id);
    putDraft({ ...this.draft, open });
    quietly(() => sessionStorage.setItem(this.name, this.draft.id));
  }

  restore(found) {
    const names = this.changesIn(found);
    if (!this.isEmpty) this.store(false); // what it replaces is offered in turn
    this.apply(Object.keys(this.draft.fields), (name) => defaultsOf(this.form, name));
    // The tab that is writing it keeps its own.
    const isAnothers = found.open || found.isForeign;
    const id = isAnothers ? newId() : found.id;
    this.draft = { ...found, id, isForeign: false, basis: this.basis, fields: {}, drawn: {} };
    this.saved = JSON.stringify([found.id, found.fields, found.note]);
    if (isAnothers) removeDraft(found.id);
    this.apply(names, (name) => found.fields[name]);
    // So that the server knows what these were written over, and shows a clash as one.
    for (const name of names) if (found.drawn[name]) setHidden(this.form, `initial-${name}`, found.drawn[name]);
    this.save();
    this.restored = names.length ? { names, savedAt: found.savedAt } : null;
    this.form.dispatchEvent(new Event("draft-restored"));
  }

  changesIn(draft) {
    const differs = (name) => name in draft.fields && !same(draft.fields[name], defaultsOf(this.form, name));
    return writtenNames(this.form).filter(differs);
  }

  // Editors that draw from a field hear of it as if it were typed.
  apply(names, values) {
    this.applying = true;
    for (const name of names) {
      setValues(this.form, name, values(name));
      named(this.form, name)[0]?.dispatchEvent(new Event("input", { bubbles: true }));
    }
    this.applying = false;
  }

  // The form is as the writer wants it, and holds no draft: it has been sent, or discarded.
  finish() {
    removeDraft(this.draft.id);
    this.draft = this.blank();
    this.restored = this.from = null;
    this.drawNotes();
  }

  discard() {
    this.apply(Object.keys(this.draft.fields), (name) => defaultsOf(this.form, name));
    this.finish();
  }

  drawNotes() {
    const notes = [];
    if (this.restored) {
      const fields = this.restored.names.map((name) => labelOf(this.form, name)).join("”, “");
      const changes = this.form.matches(".composer") ? "" : ` It changes “${fields}”.`; // a post starts out empty
      const words = `Your unsent draft${when(this.restored.savedAt)} is restored.${changes}`;
      notes.push(note(words, { Discard: () => this.discard() }));
    }
    const offers = [];
    for (const other of this.drafts) {
      if (other.id === this.draft.id) continue;
      if (this.isOutdated(other)) removeDraft(other.id);
      else if (this.changesIn(other).length) offers.push(this.offer(other));
      else if (!other.open && !this.from) removeDraft(other.id); // the site has all that it holds
    }
    notes.push(...(offers.length > 1 ? [folded(offers, this.notes.querySelector("details")?.open)] : offers));
    const said = JSON.stringify([notes.map((one) => one.textContent), this.drafts.map(({ id }) => id)]);
    if (said !== this.said) this.notes.replaceChildren(...notes); // or a button would go from under a finger
    this.said = said;
  }

  // It holds only orders, for a round that is over. A question for the GM is words, and is kept.
  isOutdated(draft) {
    const round = document.querySelector(".banner")?.dataset.round;
    if (!this.form.matches("#composer") || !round || !draft.round || draft.round === round) return false;
    const hasQuestion = /ask\s+gm/i.test(draft.fields.orders?.join("\n") ?? "");
    return !hasQuestion && this.changesIn(draft).every((name) => ORDER_FIELDS.includes(name));
  }

  offer(other) {
    const written = (name) => other.fields[name].join(", ");
    const [name] = this.changesIn(other).sort((one, next) => written(next).length - written(one).length);
    const longest = written(name);
    const words = longest.length > SHOWN_CHARACTERS ? `${longest.slice(0, SHOWN_CHARACTERS)}…` : longest;
    const elsewhere = other.isForeign ? "A draft from another device" : "An unsent draft";
    // A tab that was killed never said that it had closed.
    const which = other.open ? "A draft from another tab" : elsewhere;
    const since = other.basis === this.basis ? "" : " The original has been changed since.";
    // Its tab may have written more since this note was drawn.
    const latest = () => this.drafts.find((draft) => draft.id === other.id) ?? other;
    const then = (action) => () => {
      action();
      this.drawNotes();
    };
    return note(`${which}${when(other.savedAt, ", saved")}. ${labelOf(this.form, name)}: “${words}”.${since}`, {
      Restore: then(() => this.restore(latest())),
      Discard: then(() => removeDraft(other.id)),
    });
  }
}

function when(savedAt, lead = " from") {
  const parts = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  return savedAt ? `${lead} ${new Date(savedAt).toLocaleString("en-GB", parts)}` : "";
}

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function folded(offers, open = false) {
  const fold = Object.assign(element("details", "other-drafts"), { open });
  fold.append(element("summary", "", `${offers.length} other unsent drafts`), ...offers);
  return fold;
}

function note(words, actions) {
  const box = element("div", "message draft-note");
  box.role = "status";
  box.append(element("span", "", words));
  for (const [label, action] of Object.entries(actions)) {
    const button = element("button", "small", label);
    button.type = "button";
    button.addEventListener("click", action);
    box.append(button);
  }
  return box;
}
