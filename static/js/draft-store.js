// Where drafts are kept: in this browser, apart for each account and form, and one entry for each tab's draft.
// draft-sync.js copies them to and from the site.
//
//   { id, form, title, savedAt, open, isForeign, basis, fields: { name: [values] }, drawn: { name: [values] },
//     note, round }
//
// `fields` has only what the writer changed, and `drawn` what those fields held before. `basis` stands for all that
// the form was drawn with. `open` says that a tab is still writing it. `isForeign` says that it is a copy of
// another device's, and so must not be written under its id. `note` is for the form's own script. `round` is the
// battle's, if the draft was last changed on its writer's move.
const user = document.body.dataset.user;
const PREFIX = `drafts:${user}:`;
const COPIED = `drafts-copied:${user}:`;
const DROPPED = `drafts-dropped:${user}:`;

export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

// Storage can be full or forbidden, and the form must work regardless.
export function quietly(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const read = (key) => quietly(() => JSON.parse(localStorage.getItem(key)));
const keysUnder = (prefix) => (quietly(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
const announce = (what) => dispatchEvent(new Event(what));

export function putDraft(draft) {
  quietly(() => localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft)));
  announce("draft-kept");
}

// The site drops its copy only if that is no later than this one.
export function removeDraft(id) {
  const draft = read(PREFIX + id);
  if (!draft) return;
  quietly(() => localStorage.setItem(DROPPED + id, draft.savedAt));
  forgetDraft(id);
  announce("draft-dropped");
}

export function forgetDraft(id) {
  for (const prefix of [PREFIX, COPIED]) quietly(() => localStorage.removeItem(prefix + id));
}

export const allDrafts = () => keysUnder(PREFIX).map(read).filter(Boolean);

// Newest first.
export function draftsOf(form) {
  upgrade(form);
  return allDrafts().filter((draft) => draft.form === form).sort((one, other) => other.savedAt - one.savedAt);
}

// Each of these is a version, by a draft's id: what the site has a copy of, and what it is still to drop.
const versions = (prefix) => Object.fromEntries(keysUnder(prefix).map((key) => [key.slice(prefix.length), read(key)]));
export const copiedVersions = () => versions(COPIED);
export const droppedVersions = () => versions(DROPPED);
export const noteDropped = (id) => quietly(() => localStorage.removeItem(DROPPED + id));

export function noteCopied({ id, savedAt }) {
  if (read(PREFIX + id)) quietly(() => localStorage.setItem(COPIED + id, savedAt));
}

// The first release kept every field of a form as [name, value] pairs, and not what they were based on.
function upgrade(form) {
  const key = `draft:${user}:${form}`;
  const pairs = quietly(() => JSON.parse(localStorage.getItem(key)));
  if (!pairs) return;
  const fields = {};
  for (const [name, value] of pairs) (fields[name] ??= []).push(value);
  putDraft({ id: newId(), form, savedAt: 0, open: false, basis: "", fields, drawn: {} });
  localStorage.removeItem(key);
}
