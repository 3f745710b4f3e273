// A large tile battle draws only a few ships. This fetches those that the reader chooses, without leaving the page.
const board = document.getElementById("board");
const controls = document.getElementById("controls");
const unfolded = new Set(); // ids, since a sheet is gone while its ship is not drawn
let lookedAt = "";
let request;

const isDrawn = (id) => Boolean(board.querySelector(`.figure[data-focus="${CSS.escape(id)}"]`));
const chosen = (name) => controls?.querySelector(`[name=${name}]:is(:checked, [type=hidden])`)?.value;

async function drawWanted() {
  request?.abort();
  const fleet = document.getElementById("tile-fleet");
  const wanted = [chosen("unit"), chosen("focus"), lookedAt].filter(Boolean);
  if (!fleet || wanted.every(isDrawn)) return;
  request = new AbortController();
  let page;
  try {
    const query = new URLSearchParams(wanted.map((id) => ["ship", id]));
    const response = await fetch(fleet.dataset.address + query, { signal: request.signal });
    if (!response.ok) throw new Error(response.statusText);
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch (error) {
    fleet.querySelector("[role=alert]").hidden = error.name === "AbortError";
    return;
  }
  for (const id of ["tile-plot", "tile-sheets"]) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const link of fleet.querySelectorAll("a")) link.ariaCurrent = isDrawn(link.dataset.focus) ? "true" : null;
  fleet.querySelector("[role=alert]").hidden = true;
  board.dispatchEvent(new Event("redrawn"));
}

// The controls hear this click too, and make an enemy the target.
board.addEventListener("click", (event) => {
  const link = event.target.closest("#tile-fleet a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  lookedAt = link.dataset.focus;
  drawWanted();
});

board.addEventListener("toggle", ({ target }) => {
  if (!target.closest("#tile-sheets")) return;
  if (target.open) unfolded.add(target.id);
  else unfolded.delete(target.id);
}, true);

controls?.addEventListener("change", ({ target }) => {
  if (!["unit", "focus"].includes(target.name)) return;
  lookedAt = "";
  drawWanted();
});

// A poll, or a step of the replay, brings a board with the usual ships. Fresh controls may have another ship or target.
const observer = new MutationObserver(drawWanted);
observer.observe(board, { childList: true });
if (controls) observer.observe(controls, { childList: true });
drawWanted();
