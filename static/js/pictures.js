// Attaches a picture without leaving the page: chosen, pasted or dropped, it is written in where the cursor was.
import { csrfToken } from "./requests.js";

const panel = document.querySelector("[data-upload]");
const form = panel.closest("form");
const { text, picture, alt, attach, csrfmiddlewaretoken } = form.elements;
const status = panel.querySelector("[role=status]");
const hint = status.textContent;

function tell(words, wrong = false) {
  status.textContent = words;
  status.classList.toggle("errorlist", wrong);
}

function clear() {
  picture.value = alt.value = "";
  alt.dispatchEvent(new Event("input", { bubbles: true })); // so that the draft is kept as it now is
}

function writeIn(markup) {
  const at = text.selectionEnd || text.value.length;
  const before = /(^|\n)$/.test(text.value.slice(0, at)) ? "" : "\n\n";
  text.setRangeText(`${before}${markup}\n`, at, at, "end");
  text.focus();
}

// The site can turn an upload away before it looks at the picture.
async function answerIn(response) {
  if (response.status === 401) return { refusal: "Sign in again, in another tab, to attach a picture. Your draft is kept." };
  return response.headers.get("Content-Type")?.startsWith("text/plain") ? { refusal: await response.text() } : response.json();
}

// Until the picture is in the text, posting would send it a second time.
let busy = false;
form.addEventListener("submit", (event) => busy && (event.preventDefault(), event.stopImmediatePropagation()), true);

attach.addEventListener("click", async (event) => {
  event.preventDefault();
  if (busy) return;
  const body = new FormData();
  body.set("attach", "");
  body.set("alt", alt.value);
  if (picture.files.length) body.set("picture", picture.files[0]);
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() ?? csrfmiddlewaretoken.value };
  busy = true;
  tell("Attaching…");
  const answer = await fetch(panel.dataset.upload, { method: "POST", body, headers, signal: AbortSignal.timeout(300_000) })
    .then(answerIn)
    .catch(() => ({ refusal: "The picture did not reach the site. Your draft is kept: try again." }));
  busy = false;
  if (answer.refusal) return tell(answer.refusal, true);
  writeIn(answer.text);
  clear();
  tell("Attached. Move its line to wherever the picture should stand.");
});

alt.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  attach.click();
});

function offer(event, { files, types }) {
  // Words copied from a word processor come with a picture of themselves.
  if (!files[0]?.type.startsWith("image/") || (event.type === "paste" && types.includes("text/plain"))) return;
  event.preventDefault();
  picture.files = files;
  panel.open = true;
  tell("Say what it shows, then attach it.");
  alt.focus();
}
text.addEventListener("paste", (event) => offer(event, event.clipboardData));
text.addEventListener("drop", (event) => offer(event, event.dataTransfer));

form.addEventListener("cleared", () => {
  picture.value = alt.value = "";
  panel.open = false;
  tell(hint);
});
