// Small comforts for every page. Nothing here is needed to read or to post.
import { watchBell } from "./bell.js";
import { quietly } from "./draft-store.js";
import { keepDrafts } from "./drafts.js";
import { forgetAcceptedDraft } from "./sending.js";

forgetAcceptedDraft();
keepDrafts();
if (document.body.dataset.user) watchBell();

// Few pages need these, and each file delays a first visit.
if (document.querySelector(".errorlist")) import("./form-errors.js").then((errors) => errors.showFormErrors());
if (quietly(() => localStorage.getItem("push-for"))) import("./push.js").then((push) => push.keepPushTrue());

// A picture that this reader may not see, or that is gone, leaves its description rather than a hole.
function standIn(picture) {
  const words = `Picture not shown: ${picture.alt}`;
  picture.replaceWith(Object.assign(document.createElement("span"), { className: "no-picture", textContent: words }));
}

document.addEventListener("error", ({ target }) => target.matches?.(".prose img") && standIn(target), true);
for (const picture of document.querySelectorAll(".prose img")) {
  if (picture.complete && picture.currentSrc && !picture.naturalWidth) standIn(picture);
}

// A ship whose picture is gone goes back to its outline. One that failed before this ran is asked for again.
document.addEventListener("error", ({ target }) => target.closest?.(".token-art, .sheet-art")?.remove(), true);
for (const picture of document.querySelectorAll(".token-art image, .sheet-art")) {
  picture.replaceWith(picture.cloneNode());
}

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  event.target.closest("[data-select]")?.select();
});

// A countdown runs from when it arrived, so it does not matter what time this device thinks it is.
const endings = new WeakMap();
setInterval(() => {
  for (const timer of document.querySelectorAll("[data-countdown]")) {
    if (timer.closest("[data-stopped]")) continue;
    if (!endings.has(timer)) endings.set(timer, Date.now() + 1000 * timer.dataset.countdown);
    const left = Math.max(0, Math.round((endings.get(timer) - Date.now()) / 1000));
    const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    const two = (number) => String(number).padStart(2, "0");
    timer.textContent = hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
  }
}, 250);
