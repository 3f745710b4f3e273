// An order in two clicks: pick a control, on the board or below it, then one of its aims.
// The server names each control's places and aims; this only joins them to the board.
let form;
let armed = ""; // the open control's id, which outlasts a fresh set of controls

const spots = () => [...document.querySelectorAll("#board [data-place]")];
const placesOf = (element, key) => element.dataset[key].split(" ").filter(Boolean);
const aimsOf = (offer) => new Map([...offer.querySelectorAll("[data-aim]")].map((button) => [button.dataset.aim, button]));

export function showAims() {
  const offer = document.getElementById(armed);
  if (offer) offer.open = true;
  const aims = offer ? aimsOf(offer) : new Map();
  const own = offer ? placesOf(offer, "places") : [];
  const ready = [...form.querySelectorAll(".aimed")].flatMap((one) => placesOf(one, "places"));
  document.getElementById("board").classList.toggle("aiming", aims.size > 0);
  // On a phone the draft is far below the board, so its last line is repeated there.
  const lines = [...form.querySelectorAll(".forecast li > span")].map((line) => line.textContent.trim());
  const echo = document.querySelector("[data-drafted]");
  if (echo) echo.textContent = lines.length ? `Order ${lines.length} in your draft: ${lines.at(-1)}` : "";
  for (const spot of spots()) {
    const [place] = placesOf(spot, "place");
    spot.classList.toggle("aimable", aims.has(place));
    spot.classList.toggle("armed", own.includes(place));
    spot.classList.toggle("ready", ready.includes(place));
    const odds = spot.querySelector(".odds");
    if (odds) odds.textContent = aims.get(place)?.dataset.odds ?? "";
  }
}

// Whether a click on the board was used.
export function pointAt(target) {
  const spot = target.closest("[data-place]");
  if (!spot) return false;
  const places = placesOf(spot, "place");
  const aimIn = (offer) => offer && places.map((place) => aimsOf(offer).get(place)).find(Boolean);
  const picked = [...form.querySelectorAll(".aimed")].find((offer) => placesOf(offer, "places").includes(places[0]));
  const aim = aimIn(document.getElementById(armed)) ?? aimIn(picked);
  if (aim) aim.click();
  else if (picked) picked.open = !picked.open;
  return Boolean(aim ?? picked);
}

export function watchAiming(composer) {
  form = composer;
  // "toggle" does not bubble, so it is caught on the way down.
  form.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".aimed")) return;
    if (target.open) armed = target.id;
    else if (armed === target.id) armed = "";
    showAims();
  }, true);
  document.getElementById("board").addEventListener("redrawn", showAims);
  form.addEventListener("posted", () => (armed = ""));
  showAims();
}
