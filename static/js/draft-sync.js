// Copies drafts between this browser and the site, so that they follow their writer. The browser's are the originals:
// with no connection nothing is lost, and a draft goes only when its latest words have been seen.
import * as store from "./draft-store.js";
import { csrfToken, getJson, postForm } from "./requests.js";

const PAUSE_MS = 1500;
const LONGEST_MS = 10_000; // for someone who never pauses
const KEEPALIVE_BYTES = 60_000; // a browser sends no more from a page that is closing
const address = `/drafts/sync/?user=${document.body.dataset.user}`;
let timer;
let unsentSince = null;
let queue = Promise.resolve();

async function push() {
  clearTimeout(timer);
  unsentSince = null;
  const [copied, dropped] = [store.copiedVersions(), store.droppedVersions()];
  const kept = store.allDrafts().filter((draft) => draft.savedAt > (copied[draft.id] ?? -1)).slice(0, 100);
  if (!(kept.length || Object.keys(dropped).length) || !csrfToken()) return;
  const changes = JSON.stringify({ kept, dropped }, (_, value) => (value?.toWellFormed?.() ?? value));
  const keepalive = encodeURIComponent(changes).length < KEEPALIVE_BYTES;
  const response = await postForm(address, { changes }, { keepalive });
  const answer = response?.ok && (await response.json().catch(() => null));
  if (!answer) return;
  Object.keys(dropped).forEach(store.noteDropped);
  kept.filter((draft) => answer.kept.includes(draft.id)).forEach(store.noteCopied);
}

// Returns the ids of those that were finished or taken up elsewhere, and not changed here since.
async function pull(forms) {
  const [copied, droppedBefore] = [store.copiedVersions(), store.droppedVersions()];
  const answer = await getJson(`${address}&${new URLSearchParams(forms.map((form) => ["form", form]))}`);
  if (!answer) return [];
  const here = store.allDrafts().filter((draft) => forms.includes(draft.form));
  const dropped = { ...droppedBefore, ...store.droppedVersions() };
  for (const draft of answer.drafts) {
    const known = here.find(({ id }) => id === draft.id)?.savedAt ?? dropped[draft.id] ?? copied[draft.id] ?? -1;
    if (draft.savedAt <= known) continue;
    store.putDraft({ ...draft, open: false, isForeign: true });
    store.noteCopied(draft);
  }
  const gone = here.filter(({ id, savedAt }) => copied[id] === savedAt && !answer.drafts.some((one) => one.id === id));
  for (const { id } of gone) store.forgetDraft(id);
  return gone.map(({ id }) => id);
}

const inTurn = (step) => (queue = queue.then(step).catch(() => {}));

export function syncDrafts(forms, onPulled) {
  const exchange = () => inTurn(async () => {
    await push();
    if (forms.length) onPulled(await pull(forms));
  });
  addEventListener("draft-kept", () => {
    clearTimeout(timer);
    unsentSince ??= Date.now();
    timer = setTimeout(inTurn, Date.now() - unsentSince > LONGEST_MS ? 0 : PAUSE_MS, push);
  });
  // At once, or another device would offer what has just been posted.
  addEventListener("draft-dropped", () => setTimeout(inTurn, 0, push));
  document.addEventListener("visibilitychange", () => (document.hidden ? push() : exchange()));
  addEventListener("online", exchange);
  exchange();
}
