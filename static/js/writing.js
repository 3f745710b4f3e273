// The story's toolbar, and the completing of @names.
const MOST_NAMES = 8;
const text = document.getElementById("text");
const toolbar = document.querySelector(".toolbar");
const list = document.getElementById("mentions");
const preview = document.getElementById("preview");
const names = JSON.parse(text.dataset.names);

// By the browser's own command, which alone keeps its undo.
function replace(start, end, words) {
  text.focus();
  text.setSelectionRange(start, end);
  document.execCommand("insertText", false, words);
}

function format({ before, after, line }) {
  const chosen = text.value.slice(text.selectionStart, text.selectionEnd);
  const start = text.selectionStart + (chosen.length - chosen.trimStart().length);
  const words = chosen.trim(); // emphasis does not work with a space just inside it
  const opening = line !== undefined && start && text.value[start - 1] !== "\n" ? `\n${before}` : before;
  replace(start, start + words.length, opening + words + after);
  text.setSelectionRange(start + opening.length, start + opening.length + words.length);
}

toolbar.addEventListener("click", ({ target }) => {
  const tool = target.closest("[data-before]");
  const attach = text.form.querySelector(".attach");
  if (tool) format(tool.dataset);
  if (target.closest("[data-picture]")) attach.open = !attach.open;
});

const begun = () => text.value.slice(0, text.selectionStart).match(/(?<![\p{L}\p{N}@/])@([^\s@]*)$/u)?.[1];

function offerNames() {
  const typed = begun()?.toLowerCase();
  const found = typed === undefined ? [] : names.filter((name) => name.toLowerCase().startsWith(typed));
  list.replaceChildren(...found.slice(0, MOST_NAMES).map(option));
  list.hidden = !found.length;
  highlight(list.firstChild);
}

function option(name, index) {
  const properties = { className: "chip", id: `mention-${index}`, role: "option", textContent: name };
  return Object.assign(document.createElement("span"), properties);
}

function highlight(chosen) {
  for (const each of list.children) each.ariaSelected = String(each === chosen);
  if (chosen) text.setAttribute("aria-activedescendant", chosen.id);
  else text.removeAttribute("aria-activedescendant");
}

function mention(chosen) {
  replace(text.selectionStart - begun().length, text.selectionStart, `${chosen.textContent} `);
}

function closeNames() {
  list.hidden = true;
  highlight(null);
}

text.addEventListener("input", () => {
  preview.replaceChildren();
  offerNames();
});
text.addEventListener("click", offerNames);
text.addEventListener("blur", closeNames);
text.addEventListener("keydown", (event) => {
  const shortcut = (event.ctrlKey || event.metaKey) && { b: "Bold", i: "Italic" }[event.key];
  const chosen = !list.hidden && begun() !== undefined && list.querySelector("[aria-selected=true]");
  if (shortcut) toolbar.querySelector(`[aria-label=${shortcut}]`).click();
  else if (!chosen || event.isComposing) return;
  else if (["Enter", "Tab"].includes(event.key)) mention(chosen);
  else if (event.key === "ArrowDown") highlight(chosen.nextSibling ?? list.firstChild);
  else if (event.key === "ArrowUp") highlight(chosen.previousSibling ?? list.lastChild);
  else if (event.key === "Escape") closeNames();
  else return;
  event.preventDefault();
});
// The box keeps the focus, and a phone its keyboard.
for (const tools of [list, toolbar]) tools.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.matches(".chip") && mention(target));
preview.addEventListener("htmx:afterSettle", () => preview.scrollIntoView({ block: "nearest" }));
// The speaker who is chosen may be far along the strip.
const speakers = text.form.querySelector(".speakers .strip");
if (speakers) {
  speakers.scrollLeft = speakers.querySelector("label:has(:checked)")?.offsetLeft - speakers.offsetLeft - 40;
  speakers.addEventListener("click", ({ target }) => target.value === "new" && text.form.elements.character.focus());
}
text.form.addEventListener("cleared", () => preview.replaceChildren());
