// The menu over the board: where it stands, and where the keyboard goes as it opens and closes.
const holder = document.getElementById("menu");
let openerId = "plot";

export const menuIsOpen = () => Boolean(holder.querySelector(".popup"));

const focus = (element) => element?.focus({ preventScroll: true });
const opener = () => document.getElementById(openerId) ?? document.getElementById("plot");

export function closeMenu() {
  if (!menuIsOpen()) return;
  if (holder.contains(document.activeElement)) focus(opener());
  holder.replaceChildren();
}

// A tap's menu keeps to the other half of the board, so that a second tap cannot land on it.
export function showMenu(tap, { gesture, wasFocused }) {
  const title = holder.querySelector("#menu-title");
  if (title && tap) title.textContent ||= tap.name || "Here";
  holder.classList.toggle("above", Boolean(tap?.isLow && menuIsOpen()));
  if (!gesture) return;
  if (wasFocused.id && !wasFocused.id.startsWith("aim-")) openerId = wasFocused.id;
  const isAiming = gesture.gesture !== "tap" && !holder.contains(document.activeElement);
  const first = holder.querySelector(`.item:enabled, .amount button${isAiming ? ", .aim" : ""}`);
  const wantsASquare = holder.querySelector(".aiming-bar p") && gesture.gesture !== "toggle";
  if (first) focus(first);
  else if (wantsASquare) focus(document.getElementById("plot"));
  else if (document.activeElement === document.body) focus(opener());
}

holder.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && closeMenu());
holder.addEventListener("input", ({ target }) => {
  for (const twin of holder.querySelectorAll("input")) if (twin !== target) twin.value = target.value;
});
holder.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("input")) holder.querySelector(".amount button").click();
});
