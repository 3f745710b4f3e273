// Each form that is sent has an id. The server acts once for each, and names in a cookie the one that it accepted.
import { newId, quietly, removeDraft } from "./draft-store.js";
import { keeperOf } from "./drafts.js";
import { setHidden } from "./form-fields.js";

const SECOND_TAP_MS = 5000;
const pageId = newId();
let lastSent = {};

export function forgetAcceptedDraft() {
  const id = document.cookie.match(/(?:^|; )accepted_form=(\w+)/)?.[1];
  if (!id) return;
  document.cookie = "accepted_form=; max-age=0; path=/";
  removeDraft(id);
  quietly(() => sessionStorage.setItem(`accepted:${id}`, "yes"));
}

// On the window, so that a form's own script has had its say.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (lastSent.form === form && Date.now() - lastSent.at < SECOND_TAP_MS) return event.preventDefault();
  lastSent = { form, at: Date.now() };
  const id = keeperOf(form)?.draft.id ?? form.elements.form_id?.value ?? pageId;
  setHidden(form, "form_id", [id]);
  history.replaceState({ sent: id }, "");
});

// Back, after a form was accepted, would show it as it stood before.
addEventListener("pageshow", () => {
  lastSent = {};
  const id = history.state?.sent;
  if (!id || !quietly(() => sessionStorage.getItem(`accepted:${id}`))) return;
  history.replaceState(null, "");
  for (const form of document.forms) if (keeperOf(form)?.draft.id === id) keeperOf(form).finish();
  if (document.body.dataset.method === "GET") location.reload();
});
