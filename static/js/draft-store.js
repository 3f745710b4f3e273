// Where drafts are kept: in this browser, apart for each account and form, and one entry for each tab's draft.
//
//   { id, form, savedAt, open, basis, fields: { name: [values] }, drawn: { name: [values] }, note }
//
// `fields` has only what the writer changed, and `drawn` what those fields held before. `basis` stands for all that
// the form was drawn with. `open` says that a tab is still writing it. `note` is for the form's own script.
const user = document.body.dataset.user;
const PREFIX = `drafts:${user}:`;

export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

// Storage can be full or forbidden, and the form must work regardless.
export function quietly(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function putDraft(draft) {
  quietly(() => localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft)));
}

export function removeDraft(id) {
  quietly(() => localStorage.removeItem(PREFIX + id));
}

// Newest first.
export function draftsOf(form) {
  upgrade(form);
  const keys = quietly(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => quietly(() => JSON.parse(localStorage.getItem(key))))
    .filter((draft) => draft?.form === form)
    .sort((one, other) => other.savedAt - one.savedAt);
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
